package game

import godot.annotation.Export
import godot.annotation.Script
import godot.api.Node2D

@Script
open class Enemy : Node2D() {
    /* é😀 */ @Export var hitPoints = 3

    fun flee() {}
}
