package kt.nestedtypescopes

import godot.annotation.Export
import godot.annotation.Script
import godot.api.Node
import godot.core.VariantArray

enum class State { GLOBAL }

@Script
class Door : Node() {
    enum class State { OPEN, SHUT }

    companion object {
        enum class Lock { NONE, KEY }
    }

    @Export var state = State.OPEN
    @Export var lock: Lock = Lock.KEY
    @Export var outer: kt.nestedtypescopes.State = kt.nestedtypescopes.State.GLOBAL

    @Script
    class Hinge : Node() {
        @Export var parentState: State = State.SHUT
        @Export var parentLock = Lock.NONE
    }

    @Export var hinge: Hinge? = null
}

@Script
class Gate : Node() {
    @Export var state: State = State.GLOBAL
    @Export var doorState = Door.State.OPEN
    @Export var lock = Door.Companion.Lock.KEY
    @Export var hinges = VariantArray<Door.Hinge>()
}
