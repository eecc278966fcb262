package kt.inferscopes

import godot.annotation.Register
import godot.annotation.Script
import godot.api.Label
import godot.api.Node
import godot.api.Node2D
import godot.core.Transform3D
import godot.core.Vector2

class Pack
val Pack.weight get() = "heavy"
fun Pack.count() = 1.5
open class Beast
class Hound : Beast() { val weight = false }
data class Loot(val name: String, val value: Long)

@Script
class Scout : Node2D() {
    private val weight = 3
    private val y = "outer"
    private val anything: Any = 1
    private fun count() = 2L
    private fun scaled(by: Int) = by

    @Register fun extensionProperty() = with(Pack()) { weight }
    @Register fun extensionFunction() = Pack().run { count() }
    @Register fun outerMember() = with(Beast()) { weight }
    @Register fun narrowedThis() = with(Hound() as Beast) { if (this is Hound) weight else true }
    @Register fun helperReceiver() = Transform3D().origin { y }
    @Register fun narrowedTwice(node: Node) = if (node is Node2D) { if (node is Scout) node else this } else this
    @Register fun safelyCast(value: Any) = run { value as? String ?: return@run ""; value }
    @Register fun subject() = when (val found = anything) { is Long -> found; else -> 0L }
    @Register fun destructured() = run { val (name, value) = Loot("a", 1); value }
    @Register fun destructuredParameter() = Loot("a", 1).let { (name, _) -> name }
    @Register fun earlyReturn() = run { if (visible) return@run null; Label() }
    @Register fun innerReturn() = run { listOf(1).forEach { if (it > 0) return@forEach }; 2.0 }
    @Register fun returnFromLoop() = run { for (place in listOf(Vector2())) { return@run place.x }; 0.0 }
    @Register fun returnFromLambda() = run { listOf(1).forEach { return@run Node() }; Label() }
    @Register fun delegatedLocal() = run { val size by lazy { 1L }; 2 }
    @Register fun afterLocalFunction() = run { fun log(text: String) { println(text) }; log("a"); 1f }
}
