package kt.inferadaptation

import godot.annotation.Register
import godot.annotation.Script
import godot.api.Label
import godot.api.Node

fun <T> either(a: T, b: T) = a
fun widen(value: Long) = 1L
fun widen(value: Any) = "any"
fun describe(value: Int) = 1
fun describe(value: Any?) = "maybe"

@Script
class Dice : Node() {
    private val loaded = true
    private val last: Int? = null
    private val anything: Any = 1

    @Register fun computedLiteral() = if (loaded) (1 + 1) * 2 else 2L
    @Register fun shiftedLiteral() = either(1 shl 2, 2L)
    @Register fun literalPrefersLongToAny() = widen(1)
    @Register fun childNames() = getChildren().map { it.name }.first()
    @Register fun literalThroughGeneric() = if (loaded) run { 1 } else 2L
    @Register fun nullableArgument() = describe(last)
    @Register fun castByAssignment() = run { var node: Node? = null; node = Label(); node }
    @Register fun castByIdentity() = run { val text = "a"; if (anything === text) anything else "b" }
}
