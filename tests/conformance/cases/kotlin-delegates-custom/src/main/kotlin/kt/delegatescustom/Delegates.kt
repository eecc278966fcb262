package kt.delegatescustom

import godot.api.Node
import kotlin.properties.ReadOnlyProperty
import kotlin.properties.ReadWriteProperty
import kotlin.reflect.KProperty

class Clamped(private var value: Float) {
    operator fun getValue(owner: Any?, property: KProperty<*>) = value
    operator fun setValue(owner: Any?, property: KProperty<*>, next: Float) { value = next.coerceIn(0f, 1f) }
}

class Synced<T>(private var value: T) : ReadWriteProperty<Node, T> {
    override fun getValue(thisRef: Node, property: KProperty<*>) = value
    override fun setValue(thisRef: Node, property: KProperty<*>, value: T) { this.value = value }
}

class Setting(private val start: Long) {
    operator fun provideDelegate(owner: Node, property: KProperty<*>) = Synced(start)
}

inline fun <reified T : Node> child(path: String) = ReadOnlyProperty<Node, T> { owner, _ -> owner.getNode(path) as T }
