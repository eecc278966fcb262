package kt.rpcoverrides

import godot.annotation.Notification
import godot.annotation.Register
import godot.annotation.Rpc
import godot.annotation.RpcMode
import godot.annotation.Script
import godot.annotation.Sync
import godot.annotation.TransferMode
import godot.api.Node
import godot.core.Vector2

interface Chatty {
    @Rpc(RpcMode.ANY) fun say(text: String) {}
    @Rpc(sync = Sync.SYNC) fun wave()
}

@Script
abstract class Peer : Node() {
    @Rpc(RpcMode.ANY, Sync.SYNC) open fun hit(amount: Int) {}
    @Rpc(transferMode = TransferMode.UNRELIABLE) abstract fun move(to: Vector2)
    @Rpc open fun leave() {}
    @Notification(13) open fun prepared() {}
}

@Script
class Client : Peer(), Chatty {
    override fun hit(amount: Int) {}
    @Register override fun move(to: Vector2) {}
    @Rpc(RpcMode.ANY) override fun leave() {}
    override fun wave() {}
    override fun prepared() {}
}
