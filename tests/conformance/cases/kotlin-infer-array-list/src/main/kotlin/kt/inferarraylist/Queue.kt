package kt.inferarraylist

import godot.annotation.Export
import godot.annotation.Script
import godot.api.Node

@Script
class Waiting : Node() {
    @Export var names = arrayListOf("a")
}
