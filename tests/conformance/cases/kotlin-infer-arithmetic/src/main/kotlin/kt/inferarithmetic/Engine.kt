package kt.inferarithmetic

import godot.annotation.Export
import godot.annotation.Script
import godot.api.Node

@Script
class Motor : Node() {
    private val small: Byte = 2
    private val medium: Short = 3
    @Export var intLong = 2 * 3L
    @Export var intFloat = 2 * 1.5f
    @Export var longFloat = 2L + 1f
    @Export var floatDouble = 1f / 3.0
    @Export var quotient = 7 / 2
    @Export var remainder = 7L % 2
    @Export var modulo = 7L.mod(2)
    @Export var floored = 7.floorDiv(2L)
    @Export var bytes = small + small
    @Export var shorts = medium * small
    @Export var negated = -small
    @Export var sameByte = small
    @Export var incremented = small.inc()
    @Export var shifted = 1L shl 40
    @Export var masked = 0xFF and 0x0F or 1
    @Export var inverted = 5L.inv()
    @Export var bigHex = 0xFFFFFFFF
    @Export var lowest = -2147483648
    @Export var grouped = (1 + 2) * (3 - 0.5)
    @Export var compared = 3 > 2.5
    @Export var ordering = 3L.compareTo(4)
    @Export var letters = 'z' - 'a'
    @Export var inside = 3 in 1..5
    @Export var logic = !compared || inside xor true
}
