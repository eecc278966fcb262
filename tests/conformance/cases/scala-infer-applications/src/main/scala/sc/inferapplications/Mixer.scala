package sc.inferapplications

import godot.annotation.{Register, Script}
import godot.api.Node
import scala.collection.mutable

@Script
class Mixer extends Node {
  private val loud = true
  private val levels = mutable.ArrayBuffer[Int]()
  private val double = (level: Int) => level * 2.0
  private def blend(a: Int)(b: Int) = "mixed"
  private def either[T](a: T, b: T) = a
  private def gain(level: Int) = 1f

  @Register def secondList() = blend(1)(2)
  @Register def element() = List(1L)(0)
  @Register def computedLiteral() = if (loud) 1 + 1 else 2L
  @Register def applied() = double(1)
  @Register def count() = levels.size
  @Register def notAdapted() = either(1, 2L)
  @Register def placeholder() = gain(_)
}
