// Top-level declarations, in a class that only the module's list leads to.
@file:JvmName("Shortcuts")

package kit

import godot.annotation.Export
import godot.api.Node
import godot.core.Vector2

typealias Shown = Export
typealias Result = Int
typealias Timer = String
typealias Later<T> = Lazy<T>

const val MOST_LIVES = 7

val Node.anchor get() = Vector2()

fun listOf(first: Int, second: Int) = first + second

fun Int.spelled() = toString()

internal fun maxOf(first: Int, second: Int) = ""

@Deprecated("", level = DeprecationLevel.HIDDEN)
fun minOf(first: Int, second: Int) = ""
