package kt.aliasgeneric

import godot.annotation.Emit
import godot.annotation.Export
import godot.annotation.Register
import godot.annotation.Script
import godot.api.Node
import godot.core.BitField
import godot.core.Dictionary
import godot.core.Signal2
import godot.core.VariantArray
import godot.core.signal2

typealias Bag<T> = VariantArray<T>
typealias ByName<V> = Dictionary<String, V>
typealias Flipped<V, K> = Dictionary<K, V>
typealias Grid<T> = Bag<Bag<T>>
typealias Prices = ByName<Int>
typealias Changed<T> = Signal2<T, T>
enum class Perk { CHEAP, FAST }
typealias Perks = BitField<Perk>

@Script
class Store : Node() {
    @Export var stock: Bag<String> = Bag()
    @Export var weights = Bag<Float>()
    @Export var prices: Prices = Prices()
    @Export var shelves: Flipped<Node, Long> = Dictionary()
    @Export var layout: Grid<Int> = VariantArray()
    @Export var perks: Perks = BitField.of(Perk.FAST)
    @Emit("old", "new") val repriced: Changed<Int> by signal2()
    @Register fun quote(items: Bag<String>): ByName<Double> = Dictionary()
}
