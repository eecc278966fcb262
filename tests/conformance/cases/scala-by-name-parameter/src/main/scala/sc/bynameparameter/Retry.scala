package sc.bynameparameter

import godot.annotation.Register
import godot.annotation.Script
import godot.api.Node

@Script
class Retry extends Node:
  @Register def attempt(times: Int, action: => Unit): Unit = action
