package game

import godot.annotation.Export
import godot.annotation.Script
import godot.api.Node

@Script
class Player : Node() {
    @Export var health = 100

    private fun strength(): Int {
        return Dice.roll() + health
    }
}
