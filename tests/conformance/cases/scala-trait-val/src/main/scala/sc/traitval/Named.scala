package sc.traitval

import godot.annotation.Emit
import godot.annotation.Export
import godot.annotation.Script
import godot.api.Node
import godot.core.Signal0

trait Mortal:
  self: Node =>
  @Emit val died: Signal0 = Signal0.create(self, "died")
  val maxAge: Int = 80
  lazy val epitaph = "gone"
  private var age = 0

@Script
class Villager extends Node with Mortal:
  @Export var job = ""
