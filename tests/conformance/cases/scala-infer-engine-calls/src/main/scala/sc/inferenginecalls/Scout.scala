package sc.inferenginecalls

import godot.annotation.Register
import godot.annotation.Script
import godot.annotation.Visible
import godot.api.Camera2D
import godot.api.Label
import godot.api.Node
import godot.api.Node2D
import godot.api.Time
import godot.api.Timer
import godot.core.VariantArray
import godot.core.Vector2
import godot.global.GD
import scala.compiletime.uninitialized

@Script
class Scout extends Node2D:
  @Visible var eye: Camera2D = uninitialized
  @Visible var old: Long = _
  @Visible var caption = getNode("Label").asInstanceOf[Label]
  @Visible var clock = Timer()
  @Visible var up = Vector2.Companion.getUP
  @Visible var scaled = Vector2(1, 0).times(2)
  @Visible var across = Vector2(1, 0).getX
  @Visible var started = Time.getTicksMsec()
  @Visible var roll = GD.randf()
  @Visible var pause = Node.ProcessMode.ALWAYS
  @Visible var names = new VariantArray[String](classOf[String])
  @Register def where() = getGlobalPosition
  @Register def kids() = getChildren()
  @Register def vanish() = queueFree()
  @Register def assign(to: Long) = old = to
