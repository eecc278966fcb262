package mx.inferconstants

import godot.annotation.Export
import godot.annotation.IntRange
import godot.annotation.Script
import godot.api.Node

@Script
class Sail extends Node:
  @IntRange(min = Shared.BITS, max = SharedKt.TOP) var area = Shared.BITS
  @Export var drag = Limits.DRAG
  @Export var up = Limits.up()
