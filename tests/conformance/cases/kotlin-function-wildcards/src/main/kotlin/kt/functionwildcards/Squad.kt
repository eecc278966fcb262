package kt.functionwildcards

import godot.annotation.Register
import godot.annotation.Script
import godot.api.Node
import godot.core.Callable
import godot.core.Signal
import godot.core.VariantArray

@Script open class Soldier : Node()
enum class Order { HOLD, GO }

@Script
class Squad : Node() {
    @Register fun enlist(recruits: List<Soldier>) {}
    @Register fun command(orders: Map<String, Node>) {}
    @Register fun cover(units: VariantArray<out Node>) {}
    @Register fun fill(into: VariantArray<in Soldier>) {}
    @Register fun spare(units: VariantArray<Soldier?>, count: Int? = null): Long? = null
    @Register fun then(next: Callable, done: Signal) {}
    @Register infix fun follows(other: Squad) = true
    @Register operator fun contains(unit: Soldier) = true
    @Register tailrec fun countdown(n: Int): Int = if (n == 0) 0 else countdown(n - 1)
    @Register @Deprecated("old") fun legacy() {}
}
