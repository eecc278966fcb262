package kt.inferstrings

import godot.annotation.Export
import godot.annotation.MultilineText
import godot.annotation.Register
import godot.annotation.Script
import godot.api.Node
import godot.core.asNodePath
import godot.core.asStringName

@Script
class Sign : Node() {
    private val raw = " Hello "
    @Export var joined = raw + 1
    @Export var template = "$raw ${raw.length}"
    @MultilineText var block = """
        two
        lines
    """.trimIndent()
    @Export var loud = raw.trim().uppercase()
    @Export var size = raw.length
    @Export var blank = raw.isBlank()
    @Export var at = raw.indexOf('H')
    @Export var code = raw[1].code
    @Export var formatted = "%d".format(3)
    @Export var built = buildString { append(raw) }
    @Export var builder = StringBuilder().append(1).toString()
    @Export var padded = 7.toString().padStart(3, '0')
    @Export var firstWord = raw.split(" ").first()
    @Export var csv = listOf(1, 2).joinToString()
    @Export var orElse = raw.ifEmpty { "none" }
    @Export var id = raw.asStringName()
    @Export var route = "../$raw".asNodePath()
    @Register fun words() = raw.split(" ")
    @Register fun matches(text: String) = Regex("a+").matches(text)
}
