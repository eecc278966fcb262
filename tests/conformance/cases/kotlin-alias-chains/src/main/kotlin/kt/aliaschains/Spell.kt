package kt.aliaschains

import godot.annotation.Export
import godot.annotation.Register
import godot.annotation.Script
import godot.common.util.NaturalT
import godot.common.util.RealT
import kt.aliaschains.types.*

private typealias Mana = Long

@Script
class Spell : Body() {
    @Export var cooldown: Cooldown = 1.0
    @Export var target: MaybeNode = null
    @Export var cell = Cell(1, 2)
    @Export var origin = Cell.ZERO
    @Export var kind = Kind.FIRE
    @Export var cost: Mana = 3
    @Export var radius: RealT = 2.0
    @Export var charges: NaturalT = 2
    @Register fun cast(at: Cell, wait: Seconds): Cooldown = wait
}
