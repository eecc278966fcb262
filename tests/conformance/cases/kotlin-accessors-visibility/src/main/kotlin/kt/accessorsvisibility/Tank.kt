package kt.accessorsvisibility

import godot.annotation.Export
import godot.annotation.Script
import godot.annotation.Visible
import godot.api.Node

@Script
open class Boiler : Node() {
    @Visible var plainPrivate = 0
        private set
    @Visible var bodyPrivate = 0
        private set(value) { field = value.coerceAtLeast(0) }
    @Visible var bodyProtected = 0
        protected set(value) { field = value }
    @Visible var getterAndPrivate = 0
        get() = field + 1
        private set
    @Export var explicitPublic = 0
        public get
        public set
    @Export var computed
        get() = explicitPublic * 2f
        set(value) { explicitPublic = value.toInt() }
    @Visible var computedPrivate: Int
        get() = explicitPublic
        private set(value) { explicitPublic = value }
    @Visible lateinit var valve: Node
        private set
    @Export var isHot = false
        set(value) { field = value; updateConfigurationWarnings() }
    @Visible var isOpen = false
        private set
    @Visible inline val doubled get() = explicitPublic * 2
}
