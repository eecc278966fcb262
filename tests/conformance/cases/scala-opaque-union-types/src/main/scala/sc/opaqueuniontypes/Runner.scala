package sc.opaqueuniontypes

import godot.annotation.Export
import godot.annotation.Register
import godot.annotation.Script
import godot.api.Area2D
import godot.api.Node
import godot.api.Node2D
import godot.api.Sprite2D

object Units:
  opaque type Metres = Double
  object Metres:
    def apply(value: Double): Metres = value

@Script
class Runner extends Node:
  @Export var distance: Units.Metres = Units.Metres(1)
  @Export var rival: Node2D | Null = null
  @Export var marker: Sprite2D | Area2D = null
  @Export var anything: AnyRef = null
  @Register def tag(id: Int | String): Any = id
