package kt.enumvalueinterface

import godot.annotation.Export
import godot.annotation.Script
import godot.api.Node
import godot.core.GodotEnum
import godot.core.MouseButton

interface Coded : GodotEnum { val code: Int; override val value get() = code.toLong() }
interface Marked : GodotEnum
class Fixed(override val value: Long) : GodotEnum

enum class Reply(override val code: Int) : Coded { FINE(200), GONE(410) }
enum class Mark(override val value: Long) : Marked { TICK(2), CROSS(4) }
enum class Wrapped(n: Long) : GodotEnum by Fixed(n) { ONE(1), SIX(6) }
enum class Mirror(override val value: Long) : GodotEnum { LEFT(MouseButton.LEFT.value), BOTH(Mark.TICK.value or Mark.CROSS.value) }
enum class Odd { lower, `With Space`, Mixed_1; override fun toString() = "x" }
enum class Empty

@Script
class Codes : Node() {
    @Export var reply = Reply.FINE
    @Export var mark = Mark.TICK
    @Export var wrapped = Wrapped.ONE
    @Export var mirror = Mirror.LEFT
    @Export var odd = Odd.lower
    @Export var empty: Empty? = null
}
