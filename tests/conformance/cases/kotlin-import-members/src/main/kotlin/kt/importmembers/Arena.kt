package kt.importmembers

import godot.annotation.Export
import godot.annotation.IntRange
import godot.annotation.Rpc
import godot.annotation.Script
import godot.annotation.Visible
import godot.api.Node
import godot.annotation.RpcMode.ANY
import godot.api.Node.ProcessMode
import godot.global.GD.randi
import kt.importmembers.Config.Difficulty
import kt.importmembers.Config.LIVES
import kt.importmembers.Config.gravity
import kt.importmembers.Config.spawn
import kt.importmembers.Team.*

@Script
class Arena : Node() {
    @IntRange(1, LIVES) var lives = LIVES
    @Export var start = spawn
    @Export var fall = gravity()
    @Export var level = Difficulty.EASY
    @Export var side = BLUE
    @Export var whenPaused = ProcessMode.ALWAYS
    @Visible var roll = randi()
    @Rpc(ANY) fun join() {}
}
