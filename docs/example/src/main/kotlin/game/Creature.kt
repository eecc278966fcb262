package game

import godot.annotation.Emit
import godot.annotation.IntRange
import godot.annotation.Register
import godot.api.CharacterBody2D
import godot.core.signal1

const val MAX_HEALTH = 100

abstract class Creature : CharacterBody2D() {
    @IntRange(0, MAX_HEALTH)
    var health = MAX_HEALTH

    @Emit("remaining")
    val hurt by signal1<Int>()

    @Register
    fun takeDamage(amount: Int) {
        health -= amount
        hurt.emit(health)
    }
}
