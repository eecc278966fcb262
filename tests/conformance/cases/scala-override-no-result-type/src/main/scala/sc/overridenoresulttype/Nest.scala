package sc.overridenoresulttype

import godot.annotation.Register
import godot.annotation.Script
import godot.api.Area2D
import godot.api.InputEvent
import godot.api.Node

@Script
abstract class Nest extends Node:
  @Register def hatch(count: Int): Node
  @Register def weight(scale: Int): Double = 0
  @Register def note(id: Int): Any = id
  protected def warm(by: Int): Unit = ()

@Script
class Hive extends Nest:
  @Register override def hatch(count: Int) = new Area2D
  @Register override def weight(scale: Int) = 1
  @Register override def note(id: Int) = "bee"
  @Register override def warm(by: Int) = println(by)
  @Register override def _process(delta: Double) = getChildCount()
  override def _input(event: InputEvent) = ()
  override def _ready() = ()
