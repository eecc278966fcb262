package kt.overrideprotected

import godot.annotation.Export
import godot.annotation.Register
import godot.annotation.Script
import godot.annotation.Visible
import godot.api.Node

@Script
open class Weapon : Node() {
    protected open var spread = 1f
    protected open var recoil = 1f
    protected open fun reload() {}
    protected open fun aim() {}
    open var ammo = 1
        protected set
}

@Script
open class Rifle : Weapon() {
    @Export override var spread = 2f
    @Export public override var recoil = 2f
    @Register override fun reload() {}
    @Register public override fun aim() {}
    @Visible override var ammo = 5
}

@Script
class Sniper : Rifle() {
    @Register override fun reload() {}
    @Register override fun aim() {}
}
