package sc.enumprivatestate

import godot.annotation.Export
import godot.annotation.Register
import godot.annotation.Script
import godot.api.Node

enum State:
  case Idle
  case Chasing(target: Node)

case class Waypoint(x: Int, y: Int)

@Script
class Guard extends Node:
  private var state = State.Idle
  private var route = List.empty[Waypoint]
  @Export var near, far: Float = 1f
  @Export var `type` = 0
  @Register def alert(by: Node): Unit = state = State.Chasing(by)
