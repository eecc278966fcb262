package sc.inferexpressions

import godot.annotation.Export
import godot.annotation.Script
import godot.api.Node2D
import godot.core.Vector2

object Tuning:
  val Gravity = 9.8
  final val Tile = 16
  def spawn = new Vector2(1, 1)

@Script
class Motor extends Node2D:
  private val hard = false
  @Export var mixed = 2 * 1.5f
  @Export var wide = 1 + 2L
  @Export var shifted = 1L << 4
  @Export var tile = Tuning.Tile
  @Export var fall = -Tuning.Gravity / 2
  @Export var start = Tuning.spawn
  @Export var lives = if hard then 1 else 3
  @Export var harmonised = if hard then 1 else 2.5
  @Export var title = lives match { case 1 => "one"; case _ => "many" }
  @Export var text = s"$lives lives".toUpperCase
  @Export var letters = text.length
  @Export var converted = lives.toFloat
  @Export var root = math.sqrt(2)
  @Export var larger = math.max(1L, 2L)
  @Export var infix = 3 max 4
  @Export var block = { val a = 2; a > 1 }
  @Export var ascribed = (1: Long)
  @Export var most = Int.MaxValue
  @Export var parsed = try "1".toInt catch { case _: Exception => 0 }
  @Export var total = List(1.0, 2.0).sum
  @Export var chosen = Option("a").getOrElse("b")
