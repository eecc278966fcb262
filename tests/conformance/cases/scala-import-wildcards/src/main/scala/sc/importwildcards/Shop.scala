package sc.importwildcards

import godot.annotation.*
import godot.api.{Script as _, Timer as _, Range as _, *}
import godot.core._
import model.{Label, given, *}

@Script
class Shop extends Node2D:
  @Export var egg: Timer = null
  @Export var price: Label = null
  @Export var sign: Sprite2D = null
  @Export var till: Vector2 = new Vector2()
  @Export var relative: model.Timer = null
  @IntRange(min = 0, max = 5, or = Range.OR_GREATER) var stock: Int = 0
  @Register def inspect(thing: Object): Unit = ()
