package kt.importstarversusdefault.util

import godot.annotation.Script
import godot.api.Node

enum class Result { WIN, LOSS }
enum class Process { FAST, SLOW }
enum class Pair { LEFT, RIGHT }
@Script class Character : Node()
fun listOf(count: Int) = count.toLong()
