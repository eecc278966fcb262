package kt.infernullliteral

import godot.annotation.Export
import godot.annotation.Script
import godot.api.Node

@Script
class Blank : Node() {
    @Export var target = null
}
