package kt.inferenginecalls

import godot.annotation.Register
import godot.annotation.Script
import godot.annotation.Visible
import godot.api.Area3D
import godot.api.Camera3D
import godot.api.CharacterBody3D
import godot.api.Input
import godot.api.PackedScene
import godot.api.ProjectSettings
import godot.api.ResourceLoader
import godot.api.Texture2D
import godot.api.Time
import godot.core.asNodePath
import godot.extension.api.instantiateAs
import godot.extension.api.loadAs
import godot.global.GD

@Script
class Scout : CharacterBody3D() {
    @Visible var gravity = ProjectSettings.getSetting("physics/3d/default_gravity") as Double
    @Visible var setting = ProjectSettings.getSetting("x")
    @Visible var bullet = GD.load<PackedScene>("res://b.tscn")
    @Visible var icon = ResourceLoader.loadAs<Texture2D>("res://i.png")
    @Visible var spawned = bullet?.instantiateAs<Area3D>()
    @Visible var loose = getNodeOrNull("Eye".asNodePath()) as? Camera3D
    @Visible var started = Time.getTicksMsec()
    @Visible var roll = GD.randfRange(0f, 1f)
    @Visible var blend = GD.lerp(0.0, 1.0, 0.5)
    @Visible var clamped = GD.clamp(5f, 0f, 3f)
    @Visible val steer get() = Input.getVector("l", "r", "u", "d")
    @Visible val throttle get() = Input.getAxis("u", "d")
    @Visible val pace get() = velocity.length()
    @Visible val height get() = globalTransform.origin.y
    @Visible val label get() = name
    @Visible val grounded get() = isOnFloor()
    @Register fun kids() = getChildren()
    @Register fun world() = getTree()?.currentScene
    @Register fun slide() = moveAndSlide()
    @Register fun fade() = createTween()
    @Register fun vanish() = queueFree()
    override fun _ready() = GD.print("ready")
}
