package kt.inferextensions.ext

import godot.api.Node
import godot.api.Node2D
import godot.core.Vector2
import godot.core.Vector2i
import godot.core.Vector3

val Int.tiles get() = this * 16f
val Double.tiles get() = Vector2(this, this)
fun Vector3.flat() = Vector2(x, z)
fun Node.depth(): Long = 0
fun Node2D.depth() = 0.5
fun String?.orDash() = this ?: "-"
infix fun Int.by(other: Int) = Vector2i(this, other)
operator fun Vector2i.not() = x == 0
fun <T> List<T>.middle() = this[size / 2]
