package kt.interfacedefaults

import godot.annotation.Export
import godot.annotation.Register
import godot.annotation.Script
import godot.api.Node

interface Damageable {
    var health: Int
    val alive get() = health > 0
    @Register fun damage(amount: Int) { health -= amount }
    @Register fun describe() = "hp $health"
    fun heal() {}
}

interface Armoured : Damageable {
    override fun damage(amount: Int) {}
    @Register fun armour(): Float
}

@Script
open class Barrel : Node(), Damageable {
    @Export override var health = 3
}

@Script
class Tank : Barrel(), Armoured {
    override fun armour() = 2f
}
