package kt.infercoreoperators

import godot.annotation.Export
import godot.annotation.Script
import godot.api.Node
import godot.core.Basis
import godot.core.Color
import godot.core.Rect2
import godot.core.Transform3D
import godot.core.Vector2
import godot.core.Vector2i
import godot.core.Vector3
import godot.core.times

@Script
class Probe : Node() {
    @Export var scaled = Vector2.UP * 200
    @Export var leftScaled = 2.0 * Vector3.ONE
    @Export var flipped = -Vector3.FORWARD
    @Export var halved = Vector2i(4, 4) / 2
    @Export var summed = Vector2.ONE + Vector2.LEFT * 0.5f
    @Export var axis = Vector3.ONE[1]
    @Export var across = Vector2.ONE.x
    @Export var cellX = Vector2i.ONE.x
    @Export var dot = Vector3.UP.dot(Vector3.ONE)
    @Export var cross2 = Vector2.UP.cross(Vector2.ONE)
    @Export var cross3 = Vector3.UP.cross(Vector3.ONE)
    @Export var unit = (Vector2.ONE - Vector2.UP).normalized()
    @Export var composed = Transform3D() * Transform3D()
    @Export var moved = Transform3D() * Vector3.ONE
    @Export var column = Basis().x
    @Export var dim = Color.red * 0.5
    @Export var alpha = Color.red.a
    @Export var corner = Rect2(0.0, 0.0, 1.0, 1.0).end
    @Export var shorter = Vector2.ZERO < Vector2.ONE
}
