package game

import godot.annotation.Export
import godot.annotation.Register
import godot.annotation.Script
import godot.api.Input
import godot.core.signal0

enum class Stance { WALKING, SNEAKING }

@Script
class Player : Creature() {
    @Export
    var walkSpeed = 180.0

    @Export
    var stance = Stance.WALKING

    // Godot never sees this one: gdjls says why.
    @Export
    private var mana = 50

    var coins = 0

    val died by signal0()

    override fun _physicsProcess(delta: Double) {
        velocity = Input.getVector("left", "right", "up", "down") * walkSpeed
        moveAndSlide()
    }

    @Register
    fun canCast(cost: Int) = mana >= cost
}
