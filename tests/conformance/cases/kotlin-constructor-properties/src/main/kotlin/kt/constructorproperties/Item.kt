package kt.constructorproperties

import godot.annotation.Export
import godot.annotation.IntRange
import godot.annotation.Script
import godot.annotation.Visible
import godot.api.Resource
import godot.api.Texture2D

@Script
class Item(
    @Export var title: String = "",
    @IntRange(0, 99) var stack: Int = 1,
    @Visible val id: Long = 0,
    @property:Export var icon: Texture2D? = null,
    @field:Export var weight: Float = 0f,
    @Export private var secret: Int = 0,
    var plain: Boolean = false,
    bonus: Int = 2,
) : Resource() {
    @Export var power = bonus * 1.5
    @Export var copyOfStack = stack
}

@Script
class Recipe(@Export var result: Item?, count: Long) : Resource() {
    constructor() : this(null, 1)
    @Export var count = count
}

@Script
class Rune private constructor(@Export var glyph: String = "") : Resource()
