package kt.constshiftsconversions

import godot.annotation.DoubleRange
import godot.annotation.FloatRange
import godot.annotation.IntRange
import godot.annotation.LongRange
import godot.annotation.Notification
import godot.annotation.Script
import godot.api.Node

const val BITS = 5
const val RATIO = 2.75

@Script
class Mask : Node() {
    @IntRange(0, (1 shl BITS) - 1) var a = 0
    @IntRange(-16 shr 2, -1 ushr 24) var b = 0
    @IntRange(0b1010 and 0x6, 0xF0 or 0x0F xor 1) var c = 0
    @IntRange(BITS.inv(), 1 shl 2 + 1) var d = 0
    @LongRange(BITS.toLong(), 1L shl 40) var e = 0L
    @IntRange((-RATIO).toInt(), 300.toByte().toInt()) var f = 0
    @FloatRange(BITS.toFloat(), (RATIO * 3.3).toFloat()) var g = 0f
    @DoubleRange(0.1f.toDouble(), BITS.toDouble()) var h = 0.0
    @IntRange('A'.code, "hundred".length * 20) var i = 70
    @IntRange(BITS.unaryMinus(), BITS.times(4).plus(1)) var j = 0
    @Notification(NOTIFICATION_READY.toInt()) fun prepared() {}
    @Notification(Node.NOTIFICATION_EXIT_TREE.toInt() + 1000) fun custom() {}
}
