package kt.inferconstants

import godot.core.Color
import godot.core.Vector2i
import godot.core.asStringName

const val TILE = 16
const val HALF_TILE = TILE / 2f
val WORLD = Vector2i(TILE, TILE) * 4

object Tuning {
    const val JUMP = -400.0
    const val DOUBLE_JUMP = JUMP * 0.8f
    @JvmField val tint = Color(1, 1, 1)
    object Audio { val bus = "Master".asStringName() }
}
