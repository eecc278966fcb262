package kt.infercommonsupertype

import godot.annotation.Register
import godot.annotation.Script
import godot.annotation.Visible
import godot.api.CircleShape2D
import godot.api.Label
import godot.api.Node
import godot.api.Node2D
import godot.api.Node3D
import godot.api.RectangleShape2D
import godot.api.Sprite2D
import godot.core.variantArrayOf

@Script open class Mob : Node2D()
@Script class Bat : Mob()
@Script class Rat : Mob()

@Script
class Spawner : Node() {
    private val night = true
    private val bat: Bat? = null
    @Visible var mob = if (night) Bat() else Rat()
    @Visible var visual = if (night) Sprite2D() else Label()
    @Visible var anchor = bat ?: Node3D()
    @Visible var shape = when { night -> CircleShape2D(); else -> RectangleShape2D() }
    @Visible var pack = variantArrayOf(Bat(), Rat())
    @Register fun either(flag: Boolean) = if (flag) Bat() else Mob()
}
