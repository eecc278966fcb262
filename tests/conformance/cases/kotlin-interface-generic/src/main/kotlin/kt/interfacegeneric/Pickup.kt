package kt.interfacegeneric

import godot.annotation.Register
import godot.annotation.Script
import godot.annotation.Visible
import godot.api.Node

fun interface Usable { @Register fun use(by: Node) }
interface Source<T> { fun next(): T; val current: T }
sealed interface Loot

@Script
class Chest : Node(), Usable, Source<String>, Loot {
    override fun use(by: Node) {}
    @Register override fun next() = "gold"
    @Visible override val current = "gold"
    @Register fun give(to: Usable): Loot = this
}
