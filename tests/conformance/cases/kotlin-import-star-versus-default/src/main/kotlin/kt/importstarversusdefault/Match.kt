package kt.importstarversusdefault

import godot.annotation.Export
import godot.annotation.Script
import godot.api.Node
import kt.importstarversusdefault.util.*

@Script
class Match : Node() {
    @Export var pace: Process = Process.FAST
    @Export var hero: Character? = null
    @Export var result = Result.WIN
    @Export var hand = Pair.LEFT
    @Export var rounds = listOf(3)
}
