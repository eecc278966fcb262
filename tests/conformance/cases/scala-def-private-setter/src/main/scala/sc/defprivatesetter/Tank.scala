package sc.defprivatesetter

import godot.annotation.Script
import godot.annotation.Visible
import godot.api.Node

@Script
class Tank extends Node:
  private var _fuel = 0.0
  @Visible def fuel: Double = _fuel
  private def fuel_=(value: Double): Unit = _fuel = value
