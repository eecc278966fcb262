package sc.importrenames

import godot.annotation.{Export as Inspector, Register, Script => GodotClass}
import godot.annotation.IntRange as Slider
import godot.api.{Node2D as Base, Timer => Clock}
import godot.core as gd
import godot.core.Vector2 as Vec, godot.core.Color

@GodotClass
class Oven extends Base:
  import godot.annotation.{Rpc, RpcMode}
  import RpcMode.ANY

  @Inspector var clock: Clock = null
  @Inspector var door = Vec(1, 0)
  @Inspector var tray: gd.Vector3 = gd.Vector3()
  @Inspector var glow = new Color()
  @Slider(min = 0, max = 250) var heat = 0
  @_root_.godot.annotation.Visible var used: _root_.scala.Long = 0
  @Register def push(by: Vec): Unit = ()
  @Rpc(rpcMode = ANY) def open(): Unit = ()
