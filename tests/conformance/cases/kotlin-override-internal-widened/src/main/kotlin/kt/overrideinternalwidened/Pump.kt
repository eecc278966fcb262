package kt.overrideinternalwidened

import godot.annotation.Export
import godot.annotation.Register
import godot.annotation.Script
import godot.api.Node

abstract class Machine : Node() {
    internal open fun service() {}
    internal open var wear = 0
}

@Script
class Pump : Machine() {
    @Register public override fun service() {}
    @Export public override var wear = 1
}
