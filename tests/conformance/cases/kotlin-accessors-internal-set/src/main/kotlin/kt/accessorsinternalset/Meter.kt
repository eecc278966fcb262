package kt.accessorsinternalset

import godot.annotation.Script
import godot.annotation.Visible
import godot.api.Node

@Script
class Meter : Node() {
    @Visible var reading = 0
        internal set
}
