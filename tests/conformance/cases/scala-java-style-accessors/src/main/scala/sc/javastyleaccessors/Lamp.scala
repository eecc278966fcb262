package sc.javastyleaccessors

import godot.annotation.Export
import godot.annotation.Script
import godot.api.Node

@Script
class Lamp extends Node:
  private var level = 0
  @Export def getLevel(): Int = level
  def setLevel(value: Int): Unit = level = value
