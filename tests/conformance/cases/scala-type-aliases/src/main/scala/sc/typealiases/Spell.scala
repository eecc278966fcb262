package sc.typealiases

import godot.annotation.Export
import godot.annotation.Register
import godot.annotation.Script
import godot.api.Node
import Types.*

@Script
class Spell extends Body:
  type Mana = Long

  @Export var cooldown: Seconds = 1
  @Export var cell: Cell = new Cell(1, 2)
  @Export var words: Names = null
  @Export var targets: Bag[Node] = null
  @Export var delays: Bag[Seconds] = null
  @Export var cost: Mana = 0
  @Register def cast(at: Types.Cell, wait: Seconds): Mana = cost
