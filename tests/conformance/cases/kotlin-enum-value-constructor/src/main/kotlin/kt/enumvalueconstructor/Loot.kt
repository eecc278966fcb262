package kt.enumvalueconstructor

import godot.annotation.Export
import godot.annotation.Script
import godot.api.Node
import godot.core.BitField
import godot.core.GodotEnum

const val BASE = 100L

enum class Rarity(override val value: Long) : GodotEnum { COMMON(1), RARE(1L shl 3), CURSED(-1), EPIC(BASE * 2) }
enum class Slot(val label: String, override val value: Long = 7) : GodotEnum { HEAD("h", 2), HAND(value = 4, label = "x"), FEET("f") }
enum class Plain(val value: Long) { TEN(10), TWENTY(20) }
enum class Tier(override val value: Long) : GodotEnum {
    LOW, HIGH(9), TEXT("abc");
    constructor() : this(3)
    constructor(text: String) : this(text.length.toLong())
}

@Script
class Loot : Node() {
    @Export var rarity = Rarity.COMMON
    @Export var slot = Slot.HEAD
    @Export var plain = Plain.TEN
    @Export var tier = Tier.LOW
    @Export var slots = BitField.of(Slot.HEAD)
    @Export var drops = listOf(Rarity.RARE)
}
