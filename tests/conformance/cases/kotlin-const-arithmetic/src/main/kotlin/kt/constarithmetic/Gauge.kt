package kt.constarithmetic

import godot.annotation.DoubleRange
import godot.annotation.FloatRange
import godot.annotation.IntRange
import godot.annotation.LongRange
import godot.annotation.Script
import godot.api.Node

const val BASE = 10
private const val SCALE = 2.5

@Script
class Gauge : Node() {
    @IntRange(-BASE, BASE * BASE + 1, BASE / 3) var a = 0
    @IntRange(-7 / 2, 17 % 5, +1) var b = 0
    @IntRange(Int.MIN_VALUE, Int.MAX_VALUE - 1) var c = 0
    @LongRange(0, 60 * 60 * 1000L) var d = 0L
    @LongRange(1 + 1, 3_000_000_000) var e = 0L
    @DoubleRange(-SCALE, BASE * SCALE, 1.0 / 3) var f = 0.0
    @DoubleRange(0.1 + 0.2, kotlin.math.PI * 2) var g = 0.0
    @FloatRange(0.1f + 0.2f, BASE / 3f, 1e-2f) var h = 0f
    @DoubleRange(0.1f * 1.0, Math.E) var i = 0.0
    @IntRange(0, (BASE - 2) * (BASE + 2), hideSlider = BASE > 5 && !false) var j = 0
}
