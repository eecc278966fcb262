package kt.inferbranches

import godot.annotation.Export
import godot.annotation.Register
import godot.annotation.Script
import godot.api.Node
import godot.core.Vector2

@Script
class Judge : Node() {
    private val hard = false
    private val saved: Float? = null
    private val level = 2
    @Export var lives = if (hard) 1 else 3
    @Export var wide = if (hard) 1 else 3L
    @Export var title = when (level) { 1 -> "one"; 2 -> "two"; else -> "many" }
    @Export var rate = when { hard -> 2.0; level > 1 -> { val bonus = 0.5; bonus + 1 } else -> 1.0 }
    @Export var volume = saved ?: 1f
    @Export var forced = saved ?: error("unset")
    @Export var maybe = if (hard) Vector2.ONE else null
    @Export var parsed = try { "12".toInt() } catch (e: NumberFormatException) { 0 }
    @Export var strict = if (!hard) 5L else throw IllegalStateException()
    @Export var fallback = "x".toDoubleOrNull() ?: 0.0
    @Register fun grade(score: Int) = when (score) { in 0..49 -> false; else -> true }
    @Register fun clamp(x: Float) = if (x < 0) 0f else if (x > 1) 1f else x
    @Register fun log(on: Boolean) = if (on) println("on") else Unit
    @Register fun bound(x: Any) = when (val v = x) { is Long -> v; else -> 0L }
}
