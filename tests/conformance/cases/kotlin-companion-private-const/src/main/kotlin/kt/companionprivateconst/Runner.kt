package kt.companionprivateconst

import godot.annotation.Export
import godot.annotation.Script
import godot.api.Node

@Script
class Runner : Node() {
    @Export var pace = SPEED

    private companion object {
        const val SPEED = 300f
        @JvmField val GROUP = "runners"
    }
}
