package kt.metanames

import godot.annotation.Emit
import godot.annotation.Export
import godot.annotation.Notification
import godot.annotation.Rpc
import godot.annotation.RpcMode
import godot.annotation.Script
import godot.annotation.Sync
import godot.annotation.Tool
import godot.annotation.TransferMode

@Script("Boss") annotation class BossScript
@Script annotation class Entity(val className: String = "Ignored")
@Tool annotation class EditorOnly
@Emit("old", "new") annotation class Change
@Notification(13) annotation class OnReady
@Rpc(RpcMode.ANY, Sync.SYNC, TransferMode.UNRELIABLE_ORDERED, 3) annotation class Broadcast

object Tags { @Export annotation class Tunable }
