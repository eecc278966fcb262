package sc.defsetter

import godot.annotation.Export
import godot.annotation.IntRange
import godot.annotation.Script
import godot.api.Node

@Script
class Tank extends Node:
  private var _fuel = 0.0
  @Export def fuel: Double = _fuel
  def fuel_=(value: Double): Unit = _fuel = value.max(0)

  private var _armour = 0
  def armour = _armour
  @Export def armour_=(value: Int) = _armour = value

  @Export private var _crew = 1L
  def crew: Long = _crew
  def crew_=(value: Long): Unit = _crew = value

  @IntRange(min = 0, max = 9) def shells: Int = 0
  def shells_=(value: Int): Unit = ()
