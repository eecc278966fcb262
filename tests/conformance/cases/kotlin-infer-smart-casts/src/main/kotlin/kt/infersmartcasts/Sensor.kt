package kt.infersmartcasts

import godot.annotation.Register
import godot.annotation.Script
import godot.api.Control
import godot.api.Node
import godot.api.Node3D
import godot.api.Sprite2D
import godot.core.Vector3

@Script
class Sensor : Node() {
    private var last: Node? = null
    @Register fun asSprite(node: Node) = if (node is Sprite2D) node else null
    @Register fun where(node: Node) = if (node is Node3D) node.position else Vector3.ZERO
    @Register fun lengthOf(value: Any) = when (value) { is String -> value.length; is Int -> value; else -> 0 }
    @Register fun required() = requireNotNull(last)
    @Register fun checked(node: Node) = node is Control
    @Register fun me() = this
}
