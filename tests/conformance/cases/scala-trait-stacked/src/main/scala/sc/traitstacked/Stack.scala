package sc.traitstacked

import godot.annotation.Register
import godot.annotation.Rpc
import godot.annotation.Script
import godot.api.Node

trait Damageable:
  @Register def damage(amount: Int): Int = amount

trait Armoured extends Damageable:
  override def damage(amount: Int): Int = super.damage(amount) / 2

trait Shielded extends Damageable:
  @Register abstract override def damage(amount: Int): Int = super.damage(amount) - 1
  @Rpc def recharge(by: Float): Unit = ()

@Script
class Knight extends Node with Armoured with Shielded

@Script
class Squire extends Node, Damageable:
  override def damage(amount: Int) = 0

@Script
class Paladin extends Knight
