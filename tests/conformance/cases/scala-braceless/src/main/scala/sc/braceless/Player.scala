package sc.braceless

import godot.annotation.Export
import godot.annotation.Register
import godot.annotation.Script
import godot.api.CharacterBody2D
import godot.api.Node2D

@Script
class Player extends CharacterBody2D:
  @Export
  var speed: Float =
    val base = 100f
    base * 2

  @Export var lives: Int = 3

  override def _physicsProcess(delta: Double): Unit =
    if lives > 0 then
      var local = 1
      moveAndSlide()
    else
      queueFree()
    end if
  end _physicsProcess

  @Register
  def rank(score: Int): String = score match
    case 0 => "none"
    case n if n < 10 =>
      def nested(x: Int) = x
      "low"
    case _ => "high"

  @Register def repeat(
      times: Int,
      pause: Double,
  ): Unit =
    (1 to times).foreach: i =>
      println(i)
end Player

@Script(className = "Foe")
class Enemy
    extends Node2D:
  @Export var angry: Boolean = false
