package mx.enumsacross

import godot.annotation.Export
import godot.annotation.Script
import godot.api.Node
import godot.core.BitField
import godot.core.GodotEnum

enum class School(override val value: Long) : GodotEnum { WHITE(10), BLACK(20) }

@Script
class Mage : Node() {
    @Export var element = Element.FIRE
    @Export var code = Element.ICE.value
    @Export var known = BitField.of(Element.ICE)
}
