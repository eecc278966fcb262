package kt.inferstdlibmath

import godot.annotation.Export
import godot.annotation.Script
import godot.annotation.Visible
import godot.api.Node
import kotlin.math.*
import kotlin.random.Random

@Script
class Orbit : Node() {
    @Export var root = sqrt(2f)
    @Export var wave = sin(1.0) * 2
    @Export var distance = abs(-3L)
    @Export var larger = max(1, 2)
    @Export var smaller = minOf(1f, 2f, 3f)
    @Export var widest = maxOf(1, 2L)
    @Export var squared = 2f.pow(2)
    @Export var rounded = 2.6.roundToInt()
    @Export var roundedLong = 2.6f.roundToLong()
    @Export var floored = floor(2.6)
    @Export var magnitude = (-2).absoluteValue
    @Export var limited = 1.5f.coerceIn(0f, 1f)
    @Export var atLeast = 5L.coerceAtLeast(1)
    @Export var radians = Math.toRadians(90.0)
    @Export var javaRound = Math.round(1.5f)
    @Export var chance = Random.nextFloat()
    @Export var die = (1..6).random()
    @Visible var born = System.currentTimeMillis()
    @Visible var uid = java.util.UUID.randomUUID().toString()
}
