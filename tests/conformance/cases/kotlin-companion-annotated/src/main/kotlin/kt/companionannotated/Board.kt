package kt.companionannotated

import godot.annotation.Export
import godot.annotation.Register
import godot.annotation.Script
import godot.api.Node

@Script
class Board : Node() {
    @Export var width = 8

    companion object {
        @Export var height = 8
        @Export @JvmField var depth = 1
        @Register fun reset() {}
    }
}
