package kt.overridecovariant

import godot.annotation.Export
import godot.annotation.Register
import godot.annotation.Script
import godot.annotation.Visible
import godot.api.Area2D
import godot.api.Node
import godot.api.Sprite2D

@Script
open class Nest : Node() {
    @Visible open val occupant: Node? = null
    @Visible open val size: Long = 1
    @Register open fun hatch(): Node = Node()
    @Register open fun payload(): Any = 1
}

@Script
class Hive : Nest() {
    @Visible override val occupant = Sprite2D()
    @Export override var size = 2L
    @Register override fun hatch() = Area2D()
    @Register override fun payload() = 2
}
