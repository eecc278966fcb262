package sc.enumvalueforms

import godot.annotation.Export
import godot.annotation.Script
import godot.api.Node
import godot.core.BitField
import godot.core.GodotEnum
import scala.beans.BeanProperty

enum Bean(@BeanProperty val value: Long) extends Enum[Bean] with GodotEnum:
  case A extends Bean(3)
  case B extends Bean(value = 5)

enum Bit extends Enum[Bit] with GodotEnum:
  case A, B, C
  def getValue(): Long = 1L << ordinal

@Script
class Layers extends Node:
  @Export var bean: Bean = Bean.A
  @Export var bits: BitField[Bit] = BitField.of(Bit.A)
