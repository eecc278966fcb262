package kt.metahints

import godot.annotation.Script
import godot.api.Node

@Script
class Knight : Node() {
    @Percent var stamina = 100
    @Health var health = 100
    @Prose var story = ""
    @Unit01(max = 9.0) var luck = 0.5
    @Choice var side = "a"
}
