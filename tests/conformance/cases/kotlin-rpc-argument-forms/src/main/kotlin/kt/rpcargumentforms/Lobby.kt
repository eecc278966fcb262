package kt.rpcargumentforms

import godot.annotation.Register
import godot.annotation.Rpc
import godot.annotation.Script
import godot.api.Node
import godot.annotation.Sync.SYNC
import godot.annotation.TransferMode.*
import godot.annotation.RpcMode as Caller

const val CHAT = 2

@Script
class Lobby : Node() {
    @Rpc fun bare() {}
    @Rpc() fun empty() {}
    @Rpc(Caller.ANY, SYNC, UNRELIABLE_ORDERED, CHAT + 1) fun positional() {}
    @Rpc(transferMode = UNRELIABLE, rpcMode = Caller.DISABLED) fun named() {}
    @Rpc(Caller.ANY, transferChannel = 1 shl 2, transferMode = godot.annotation.TransferMode.UNRELIABLE_ORDERED) fun mixed() {}
    @Rpc(sync = (SYNC), transferChannel = CHAT) fun warned() {}
    @Register @Rpc(sync = SYNC) fun answer(id: Long) = id > 0
    @Rpc(Caller.ANY) override fun _ready() {}
}
