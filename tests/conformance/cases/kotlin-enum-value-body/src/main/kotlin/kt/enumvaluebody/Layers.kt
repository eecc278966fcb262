package kt.enumvaluebody

import godot.annotation.Export
import godot.annotation.Script
import godot.api.Node
import godot.core.GodotEnum

enum class FromParameter(id: Int) : GodotEnum { A(3), B(5); override val value = id.toLong() }
enum class FromGetter(private val bit: Int) : GodotEnum { A(0), B(4); override val value get() = 1L shl bit }
enum class FromOrdinal : GodotEnum { A, B, C; override val value: Long get() = ordinal + 1L }
enum class FromInit(id: Long) : GodotEnum { A(1), B(2); override val value: Long; init { value = id * 10 } }
enum class FromEntry : GodotEnum { A { override val value = 11L }, B { override val value get() = 22L } }
enum class FromWhen : GodotEnum { A, B; override val value get() = when (this) { A -> 5L; B -> 6L } }

@Script
class Layers : Node() {
    @Export var parameter = FromParameter.A
    @Export var getter = FromGetter.A
    @Export var ordinal = FromOrdinal.A
    @Export var initialised = FromInit.A
    @Export var entry = FromEntry.A
    @Export var branch = FromWhen.A
}
