package kt.infergenerics

import godot.annotation.Export
import godot.annotation.Script
import godot.annotation.Visible
import godot.api.Area2D
import godot.api.Node
import godot.api.Sprite2D
import godot.core.Color

class Box<T>(val item: T) {
    fun <R> map(f: (T) -> R) = Box(f(item))
}
open class Holder<T>(val held: T)
class ColorHolder : Holder<Color>(Color())
fun <T> pick(a: T, b: T) = a
fun <T : Node> make(factory: () -> T): T = factory()
inline fun <reified T : Node> Node.firstChild(): T? = getChildren().filterIsInstance<T>().firstOrNull()

@Script
class Crate : Node() {
    @Export var plain = Box(2f).item
    @Export var mapped = Box(2).map { "$it" }.item
    @Export var inherited = ColorHolder().held
    @Export var picked = pick(1L, 2L)
    @Export var explicit = pick<Node?>(null, null)
    @Visible var made = make(::Sprite2D)
    @Visible var found = firstChild<Area2D>()
    @Export var second = Pair(1, 2.0).second
    @Export var third = Triple(1, 2, "c").third
}
