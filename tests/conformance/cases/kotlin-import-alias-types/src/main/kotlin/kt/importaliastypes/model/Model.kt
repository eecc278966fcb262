package kt.importaliastypes.model

import godot.annotation.Script
import godot.api.Node

enum class State { IDLE, BUSY }
@Script class Timer : Node()
const val LIMIT = 12L
fun defaultRate() = 0.5f
