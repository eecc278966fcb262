package kt.inferscopefunctions

import godot.annotation.Register
import godot.annotation.Script
import godot.annotation.Visible
import godot.api.Label
import godot.api.Node
import godot.api.Node2D
import godot.api.Timer
import godot.core.Vector2
import godot.core.Vector2i

@Script
class Rig : Node() {
    private val target: Node2D? = null
    @Visible var clock = Timer().apply { waitTime = 2.0 }
    @Visible var caption = Label().also { it.text = "hi" }
    @Visible var reach = Vector2(3, 4).let { it.length() }
    @Visible var named = 4.let { side -> side * 2L }
    @Visible var across = Vector2(3, 4).run { x }
    @Visible var cell = with(Vector2i(1, 2)) { x + y }
    @Visible var block = run { val a = 2; val b = 1.5f; a * b }
    @Visible var aim = target?.let { it.position } ?: Vector2.ZERO
    @Visible var positive = 5.takeIf { it > 0 } ?: 1
    @Visible var safe = runCatching { "1".toLong() }.getOrDefault(0L)
    @Register fun restart() = clock.apply { start() }
    @Register fun hideTarget() = target?.run { hide() }
    @Register fun thrice() = repeat(3) { clock.start() }
}
