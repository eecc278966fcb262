package sc.traitextendsnode

import godot.annotation.Export
import godot.annotation.Script
import godot.api.Node2D
import godot.api.Sprite2D

trait Spinner(rate: Double) extends Node2D:
  override def _process(delta: Double): Unit = rotate((rate * delta).toFloat)

@Script
class Coin extends Spinner(2.0):
  @Export var worth = 1

@Script
class Fan extends Sprite2D, Spinner(9.0)
