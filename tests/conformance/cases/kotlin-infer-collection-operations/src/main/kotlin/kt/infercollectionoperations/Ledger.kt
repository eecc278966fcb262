package kt.infercollectionoperations

import godot.annotation.Register
import godot.annotation.Script
import godot.annotation.Visible
import godot.api.Node
import godot.core.Vector2
import godot.core.variantArrayOf

@Script
class Ledger : Node() {
    private val entries = listOf(1.5, 2.5)
    private val stock = mapOf("nail" to 3L)
    private val path = arrayOf(Vector2.ZERO)
    private val slots = IntArray(4)
    private val gear = variantArrayOf("axe")
    @Visible val total get() = entries.sum()
    @Visible val count get() = entries.size
    @Visible val head get() = entries[0]
    @Visible val best get() = entries.maxOrNull() ?: 0.0
    @Visible val cents get() = entries.sumOf { (it * 100).toInt() }
    @Visible val nails get() = stock["nail"] ?: 0
    @Visible val start get() = path.first()
    @Visible val slot get() = slots[0]
    @Visible val tool get() = gear[0]
    @Register fun anyDebt() = entries.any { it < 0 }
    @Register fun labels() = entries.filter { it > 0 }.map { "$it" }
    @Register fun folded() = entries.fold(0f) { sum, x -> sum + x.toFloat() }
    @Register fun mean() = slots.average()
    @Register fun kinds() = stock.keys
}
