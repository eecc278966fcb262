// A library for the tests in ../libraries.c to depend on.
package kit

import godot.annotation.*
import godot.annotation.IntRange
import godot.api.Node
import godot.core.GodotEnum
import godot.core.Vector2
import godot.core.signal1

@Script
open class Actor : Node() {
    @Export var health = 10
    @Export var element = Element.FIRE
    @Emit val hurt by signal1<Int>()

    @Register open fun heal(amount: Int) {}

    companion object {
        const val LIMIT = 99

        fun origin() = Vector2()
    }
}

@Script
open class Faulty : Node() {
    @Export internal var secret = 1
}

enum class Element(override val value: Long) : GodotEnum { FIRE(4), ICE(1L shl 4) }

class Purse

@Target(AnnotationTarget.PROPERTY)
@IntRange(0, 5)
annotation class Rating

fun spawnRate() = 0.5
