package kt.coroutinefunctions

import godot.annotation.Emit
import godot.annotation.Register
import godot.annotation.Script
import godot.api.Node
import godot.core.signal0
import godot.coroutines.await
import godot.coroutines.godotCoroutine

@Script
class Cutscene : Node() {
    @Emit val finished by signal0()
    @Register fun play() { godotCoroutine { pause() } }
    override fun _ready() = godotCoroutine { finished.await() }.let { }
    private suspend fun pause() { finished.await() }
}
