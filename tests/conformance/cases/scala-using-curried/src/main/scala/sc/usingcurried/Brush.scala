package sc.usingcurried

import godot.annotation.Register
import godot.annotation.Script
import godot.api.Node
import godot.api.Node2D
import godot.core.Color
import godot.core.Vector2

@Script
class Brush extends Node:
  @Register def stroke(width: Int)(tint: Color): Unit = ()
  @Register def attach(index: Int)(using parent: Node): Boolean = true
  @Register def legacy(text: String)(implicit scale: Double): Double = scale
  @Register def anonymous(using Node2D): Unit = ()
  @Register def dab(size: Float = 1f): Unit = ()
  inline def twice(x: Int): Int = x * 2
  private given Double = 2.0
  extension (v: Vector2) private def flipped: Vector2 = v
