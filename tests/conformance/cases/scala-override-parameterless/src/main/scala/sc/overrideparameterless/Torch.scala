package sc.overrideparameterless

import godot.annotation.Register
import godot.annotation.Script
import godot.api.Node

@Script
class Torch extends Node:
  override def _ready: Unit = ()
  @Register override def _exitTree: Unit = ()
