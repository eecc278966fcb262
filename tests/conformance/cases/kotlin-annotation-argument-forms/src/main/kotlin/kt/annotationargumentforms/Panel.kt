package kt.annotationargumentforms

import godot.annotation.Emit
import godot.annotation.ExpEasing
import godot.annotation.Export
import godot.annotation.File
import godot.annotation.FloatRange
import godot.annotation.IntFlag
import godot.annotation.IntRange
import godot.annotation.MultilineText
import godot.annotation.Notification
import godot.annotation.Range
import godot.annotation.Script
import godot.api.Node
import godot.core.signal1
import godot.core.signal2

@Script(className = "Console")
class Desk : Node() {
    @IntRange(max = 10, min = 1) var reordered = 1
    @IntRange(min = 0, 8, 2, Range.OR_LESSER, true) var positional = 0
    @FloatRange(0f, 1f, suffix = "", isExp = true, isDegrees = true,) var trailing = 0f
    @[Export MultilineText] var grouped = ""
    @Export() @ExpEasing(true, false) var easing = 1f
    @File(extensions = ["*.png"], global = true) var icon = ""
    @IntFlag(*["A", "B"]) var flags = 0
    @Emit(parameters = ["from", "to"]) val moved by signal2<Int, Int>()
    @Emit(*arrayOf("who")) val hit by signal1<Node>()
    @Emit(parameters = arrayOf("why")) val quit by signal1<String>()
    @Emit(parameters = []) val blank by signal1<Long>()
    @Notification(value = 0x0D) fun prepared() {}
}
