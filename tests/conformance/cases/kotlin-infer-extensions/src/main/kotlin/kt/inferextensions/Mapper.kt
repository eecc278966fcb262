package kt.inferextensions

import godot.annotation.Export
import godot.annotation.Script
import godot.api.Node
import godot.api.Node2D
import godot.core.Vector3
import kt.inferextensions.ext.*

@Script
class Mapper : Node2D() {
    private fun Float.percent() = (this * 100).toInt()
    @Export var span = 3.tiles
    @Export var area = 1.5.tiles
    @Export var ground = Vector3.ONE.flat()
    @Export var own = depth()
    @Export var asNode = (this as Node).depth()
    @Export var dash = null.orDash()
    @Export var grid = 3 by 4
    @Export var onAxis = !grid
    @Export var mid = listOf(1L, 2L).middle()
    @Export var share = 0.5f.percent()
}
