package kt.companionsingleton

import godot.annotation.Export
import godot.annotation.Script
import godot.api.Node

@Script
class Game : Node() {
    @Export var level = 1
    override fun _enterTree() { instance = this }

    companion object {
        lateinit var instance: Game
            private set
        private const val SECRET = 1
        var paused = false
        val startedAt by lazy { 0L }
        fun restart() {}
    }
}
