package game

import godot.annotation.{DoubleRange, Export, Register, Script}
import godot.api.{Node2D, PackedScene}

@Script
class Spawner extends Node2D:
  @Export var coinScene: PackedScene = null

  @DoubleRange(min = 0.5, max = 10, suffix = "s") var interval = 2.0

  @Register def spawn(): Unit = addChild(coinScene.instantiate())
