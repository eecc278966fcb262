package sc.companionannotated

import godot.annotation.Export
import godot.annotation.Register
import godot.annotation.Script
import godot.api.Node

@Script
class Board extends Node:
  @Export var width = 8

object Board:
  @Register def reset(size: Int): Unit = ()
