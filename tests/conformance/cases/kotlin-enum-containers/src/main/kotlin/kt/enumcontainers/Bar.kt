package kt.enumcontainers

import godot.annotation.Export
import godot.annotation.Script
import godot.api.Node
import godot.core.Dictionary
import godot.core.VariantArray

enum class Drink { TEA, ALE }

@Script
class Bar : Node() {
    @Export var menu = VariantArray<Drink>()
    @Export var prices = Dictionary<Drink, Int>()
    @Export var orders = Dictionary<String, Drink>()
}
