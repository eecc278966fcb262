package kt.metanames

import godot.annotation.Script
import godot.api.Node
import godot.core.signal2

@BossScript
class Dragon : Node() {
    @Change val healthChanged by signal2<Int, Int>()
    @OnReady fun wake() {}
    @Broadcast fun roar() {}
    @Tags.Tunable var wings = 2
}

@Entity("Goblin") class Minion : Node()
@EditorOnly class Gizmo : Node()
@Entity @Script("Named") class Both : Node()
