package kt.accessorsbackingproperty

import godot.annotation.Emit
import godot.annotation.Export
import godot.annotation.Script
import godot.annotation.Visible
import godot.api.Node
import godot.core.signal0

@Script
class Bag : Node() {
    private var _gold = 0
    @Visible val gold get() = _gold
    @Export private var _gems = 0L
    var gems: Long
        get() = _gems
        set(value) { _gems = value }
    private val _opened by signal0()
    @Emit val opened get() = _opened
    @Export var _raw = 1f
    @Export @JvmField var direct = 1.0
    @Visible @JvmField val fixed = "x"
    @Export @Volatile var shared = false
    @Export @Transient var cached = 0
}
