package kt.companionstaticproperty

import godot.annotation.Export
import godot.annotation.Script
import godot.api.Node

@Script
class Score : Node() {
    @Export var points = 0

    companion object {
        @JvmStatic var best = 0
        @JvmStatic private fun hidden() {}
    }
}
