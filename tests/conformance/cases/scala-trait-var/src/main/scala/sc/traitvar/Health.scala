package sc.traitvar

import godot.annotation.Export
import godot.annotation.IntRange
import godot.annotation.Script
import godot.api.Node

trait Health:
  @Export var health: Int = 10
  @IntRange(min = 0, max = 5) var armour = 1

@Script
class Slime extends Node with Health:
  @Export var sticky = true
