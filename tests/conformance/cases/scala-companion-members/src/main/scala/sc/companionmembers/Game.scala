package sc.companionmembers

import godot.annotation.Export
import godot.annotation.Script
import godot.api.Node

@Script
class Game extends Node:
  import Game.*
  @Export var level = FirstLevel
  @Export var pace = defaultPace()
  @Export var child: Level = null
  override def _enterTree(): Unit = instance = this

object Game:
  private val FirstLevel = 1L
  private var instance: Game = null
  private def defaultPace() = 1.5f

  @Script
  class Level extends Node:
    @Export var index = 0
