package sc.enumjava

import godot.annotation.Export
import godot.annotation.Script
import godot.api.Node
import godot.core.GodotEnum

enum Suit extends java.lang.Enum[Suit]:
  case Clubs, Hearts

enum Rarity(value: Long) extends java.lang.Enum[Rarity], GodotEnum:
  case Common extends Rarity(1)
  case Rare extends Rarity(1 << 3)
  override def getValue: Long = value

@Script
class Loot extends Node:
  @Export var suit: Suit = Suit.Clubs
  @Export var rarity = Rarity.Common
