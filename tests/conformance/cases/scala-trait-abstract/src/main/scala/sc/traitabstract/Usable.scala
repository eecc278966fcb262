package sc.traitabstract

import godot.annotation.Export
import godot.annotation.Register
import godot.annotation.Script
import godot.api.Node

trait Usable:
  var charges: Int
  @Register def use(by: Node): Boolean
  def cost(times: Int): Long

@Script
class Wand extends Node with Usable:
  @Export var charges = 3
  def use(by: Node) = true
  @Register def cost(times: Int) = 2
