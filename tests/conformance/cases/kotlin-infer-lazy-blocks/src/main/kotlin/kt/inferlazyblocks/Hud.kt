package kt.inferlazyblocks

import godot.annotation.Script
import godot.annotation.Visible
import godot.api.Control
import godot.api.Label
import godot.api.Node
import godot.api.ProgressBar
import godot.api.Timer
import godot.core.Vector2
import godot.extension.api.getNodeAs

@Script
class Hud : Control() {
    @Visible val bar by lazy { getNode("Bar") as ProgressBar }
    @Visible val caption by lazy { getNodeAs<Label>("Caption")!! }
    @Visible val clock by lazy {
        val timer = Timer()
        timer.oneShot = true
        addChild(timer)
        timer
    }
    @Visible val ratio by lazy(LazyThreadSafetyMode.NONE) {
        var sum = 0f
        for (i in 1..3) sum += i
        sum / 3
    }
    @Visible val shadowed by lazy {
        val ratio = "local"
        ratio
    }
    @Visible val early by lazy {
        if (ratio > 1) return@lazy 1L
        2L
    }
    @Visible val widened by lazy<Node> { Label() }
    @Visible val second by lazy {
        val (_, b) = 1 to Vector2.ONE
        b
    }
    @Visible val helper by lazy {
        fun twice(x: Int) = x * 2.0
        twice(2)
    }
}
