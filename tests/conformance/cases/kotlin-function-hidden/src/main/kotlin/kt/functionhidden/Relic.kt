package kt.functionhidden

import godot.annotation.Export
import godot.annotation.Register
import godot.annotation.Script
import godot.api.Node

@Script
class Relic : Node() {
    @Register fun shown() {}
    @Register @JvmSynthetic fun synthetic() {}
    @Register inline fun inlined(x: Int) = x + 1
    @Register @Synchronized fun locked() {}
    @Register @Throws(IllegalStateException::class) fun risky() {}
    @Export @Deprecated("old") var dated = 0
    @Deprecated("gone", level = DeprecationLevel.HIDDEN) fun gone() {}
    inline fun <reified T : Node> find(): T? = null
}
