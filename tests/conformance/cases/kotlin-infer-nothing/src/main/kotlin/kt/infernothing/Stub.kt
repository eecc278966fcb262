package kt.infernothing

import godot.annotation.Register
import godot.annotation.Script
import godot.api.Node

@Script
class Stub : Node() {
    @Register fun later(): Nothing = TODO()
}
