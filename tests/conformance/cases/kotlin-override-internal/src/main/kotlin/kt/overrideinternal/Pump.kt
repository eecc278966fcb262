package kt.overrideinternal

import godot.annotation.Register
import godot.annotation.Script
import godot.api.Node

abstract class Machine : Node() {
    internal open fun service() {}
}

@Script
class Pump : Machine() {
    @Register override fun service() {}
}
