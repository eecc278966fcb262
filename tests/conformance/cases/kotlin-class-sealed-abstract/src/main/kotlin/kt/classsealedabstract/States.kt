package kt.classsealedabstract

import godot.annotation.Emit
import godot.annotation.Export
import godot.annotation.Register
import godot.annotation.Script
import godot.api.Node
import godot.core.signal0

@Script
sealed class State : Node() {
    @Export var timeout = 1.0
    @Export abstract var priority2: Int
    @Emit val left by signal0()
    @Register abstract fun enter()
    @Register open fun cost(): Long = 1

    @Script
    class Idle : State() {
        override var priority2 = 0
        override fun enter() {}
    }
}

abstract class Moving(val pace: Float) : State() {
    @Export override var priority2 = 1
    override fun _process(delta: Double) {}
}

@Script
class Running : Moving(2f) {
    @Register override fun enter() {}
    @Register override fun cost() = 5L
    @Export var next: State? = null
}
