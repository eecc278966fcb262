package kt.importaliasannotations

import godot.annotation.Emit as GdSignal
import godot.annotation.Export as Inspector
import godot.annotation.IntRange as Slider
import godot.annotation.Range as Bound
import godot.annotation.Register as Script
import godot.annotation.Script as GodotClass
import godot.api.Node2D
import godot.core.signal1 as event

@GodotClass("AutoTurret")
class Turret : Node2D() {
    @Inspector var ammo = 30
    @Slider(0, 360, or = Bound.OR_GREATER) var arc = 90
    @GdSignal("left") val fired by event<Int>()
    @Script fun fire() {}
    @godot.annotation.Visible var heat = 0f
}
