package kt.infermixednumberbranch

import godot.annotation.Export
import godot.annotation.Script
import godot.api.Node

@Script
class Dial : Node() {
    private val fine = true
    @Export var step = if (fine) 0.5 else 1
}
