package sc.annotationargumentforms

import godot.annotation.Emit
import godot.annotation.Export
import godot.annotation.IntRange
import godot.annotation.Notification
import godot.annotation.Rpc
import godot.annotation.RpcMode
import godot.annotation.Script
import godot.annotation.Sync
import godot.api.Node
import godot.core.Signal1

@Script()
class Lobby extends Node:
  @IntRange(max = 10, min = 0) var seats = 0
  @(Export @scala.annotation.meta.getter) var viaGetter = 0
  @(Export @scala.annotation.meta.field) var viaField = 0
  @Emit(parameters = Array[String]("who")) val joined: Signal1[String] = Signal1.create(this, "joined")
  @Rpc(sync = Sync.SYNC, rpcMode = RpcMode.ANY) def greet(): Unit = ()
  @Rpc() def empty(): Unit = ()
  @Notification(value = 13) def prepared(): Unit = ()
