package kt.importstarpriority

import godot.annotation.*
import godot.annotation.Script
import godot.api.*
import godot.api.Label
import godot.core.*

@Script
class Table : Node2D() {
    @Export var eye: Camera2D? = null
    @Export var engineEye: godot.api.Camera2D? = null
    @Export var suit = Color.RED
    @Export var felt = godot.core.Color(0, 1, 0)
    @Export var caption: Label? = null
    @Export var wear = kt.importstarpriority.Label.NEW
    @Export var seat = Vector2.ZERO
    @Register fun inspect(thing: Object?) {}
}
