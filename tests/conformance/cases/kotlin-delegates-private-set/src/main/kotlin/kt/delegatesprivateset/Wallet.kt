package kt.delegatesprivateset

import godot.annotation.Export
import godot.annotation.Script
import godot.annotation.Visible
import godot.api.Node
import kotlin.properties.Delegates

@Script
open class Wallet : Node() {
    @Visible var coins by Delegates.observable(0) { _, _, _ -> }
        private set
    @Visible var gems: Long by Delegates.notNull()
        protected set
    @Export var keys by Delegates.observable(1f) { _, _, _ -> }
}
