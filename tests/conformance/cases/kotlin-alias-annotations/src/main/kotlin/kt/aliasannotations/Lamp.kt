package kt.aliasannotations

import godot.annotation.DoubleRange
import godot.annotation.Export
import godot.annotation.Rpc
import godot.annotation.RpcMode
import godot.annotation.Script
import godot.api.Node

typealias Scene = Script
typealias Tweak = Export
typealias Knob = Tweak
typealias Slider = DoubleRange
typealias Net = Rpc
typealias Who = RpcMode
typealias Action = () -> Unit

@Scene("DeskLamp")
class Lamp : Node() {
    @Knob var lit = false
    @Slider(0.0, 2.0, 0.25) var power = 1.0
    @Net(Who.ANY) fun toggle() {}
    private var onToggle: Action = {}
}
