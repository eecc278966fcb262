package kt.inferoverloads

import godot.annotation.Export
import godot.annotation.Script
import godot.api.Node
import godot.api.Node2D
import godot.api.Sprite2D
import godot.core.Vector2

fun level(x: Int) = "int"
fun level(x: Long) = 1L
fun level(x: Double) = true
fun level(x: Node) = 1f
fun level(x: Node2D) = Vector2.ZERO
fun level(x: Int, scale: Float = 1f, vararg rest: Int) = 2.0
class Gain private constructor() { companion object { operator fun invoke(db: Int) = db * 1f } }
fun Vector2(both: String) = 7

@Script
class Mixer : Node() {
    private val curve = { x: Int -> x * 0.5 }
    @Export var a = level(1)
    @Export var b = level(1L)
    @Export var c = level(1.0)
    @Export var d = level(this)
    @Export var e = level(Sprite2D())
    @Export var f = level(scale = 2f, x = 1)
    @Export var gain = Gain(3)
    @Export var curved = curve(2)
    @Export var fake = Vector2("x")
    @Export var real = godot.core.Vector2(1, 1)
}
