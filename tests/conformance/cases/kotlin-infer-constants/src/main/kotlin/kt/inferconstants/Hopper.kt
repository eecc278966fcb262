package kt.inferconstants

import godot.annotation.Export
import godot.annotation.Script
import godot.api.Node
import kotlin.math.PI

@Script
class Hopper : Node() {
    @Export var stride = HALF_TILE
    @Export var world = WORLD
    @Export var jump = Tuning.DOUBLE_JUMP
    @Export var tint = Tuning.tint
    @Export var bus = Tuning.Audio.bus
    @Export var turn = PI / 2
    @Export var javaTurn = Math.PI.toFloat()
    @Export var most = Long.MAX_VALUE
    @Export var far = Float.POSITIVE_INFINITY
    @Export var bits = Int.SIZE_BITS
    @Export var boxed = Integer.MAX_VALUE
    @Export var later = LATE
    @Export var qualified = Hopper.Defaults.LATE + 1
    @Export var code = NOTIFICATION_READY

    companion object Defaults { private const val BASE = 2L; const val LATE = BASE * TILE }
}
