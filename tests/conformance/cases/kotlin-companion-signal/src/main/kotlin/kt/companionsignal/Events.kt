package kt.companionsignal

import godot.annotation.Emit
import godot.annotation.Script
import godot.api.Node
import godot.core.Signal0
import godot.core.Signal1
import godot.core.signal0

@Script
class Events : Node() {
    @Emit val started by signal0()

    companion object {
        private lateinit var bus: Events
        val ticked: Signal0 by lazy { bus.started }
        var lastFired: Signal1<Int>? = null
    }
}
