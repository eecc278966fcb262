package kt.infercollectionfactories

import godot.annotation.Export
import godot.annotation.Register
import godot.annotation.Script
import godot.api.Node
import godot.core.StringName
import godot.core.Vector2
import godot.core.dictionaryOf
import godot.core.toDictionary
import godot.core.toPackedInt32Array
import godot.core.toVariantArray
import godot.core.variantArrayOf

enum class Spice { SALT, MACE }

@Script
class Pantry : Node() {
    @Export var spices = listOf(Spice.SALT)
    @Export var wanted = mutableListOf<Spice>()
    @Export var unique = setOf(Spice.SALT, Spice.MACE)
    @Export var none = emptyList<Spice>()
    @Export var every = Spice.entries.toList()
    @Export var counts = variantArrayOf(1, 2, 3)
    @Export var longs = variantArrayOf(1, 2L)
    @Export var labels = listOf("a").toVariantArray()
    @Export var nested = variantArrayOf(variantArrayOf(1.0))
    @Export var prices = dictionaryOf("salt" to 1.5f)
    @Export var spots = mapOf(1 to Vector2.ZERO).toDictionary()
    @Export var empty = dictionaryOf<StringName, Node>()
    @Export var packed = intArrayOf(1).toPackedInt32Array()
    @Register fun sizes() = List(3) { it * 2L }
    @Register fun index() = mutableMapOf("a" to 1)
    @Register fun built() = buildList { add("x") }
}
