package mx.inferconstants

import godot.annotation.Export
import godot.annotation.FloatRange
import godot.annotation.HintString
import godot.annotation.LongRange
import godot.annotation.Script
import godot.api.Node

object Shared { const val BITS = 4 }
const val TOP = 99

@Script
class Raft : Node() {
    @Export var slots = Limits.SLOTS
    @Export var doubled = Limits.SLOTS * 2
    @FloatRange(0f, Limits.DRAG * 4) var drag = Limits.DRAG
    @HintString(Limits.TITLE) var title = Limits.TITLE
    @LongRange(0, Limits.MASK) var mask = Limits.MASK
    @Export var up = Limits.up()
    @Export var count = Limits.boxed()
}
