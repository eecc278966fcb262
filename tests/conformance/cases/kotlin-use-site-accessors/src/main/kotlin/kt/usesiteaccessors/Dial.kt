package kt.usesiteaccessors

import godot.annotation.Emit
import godot.annotation.Export
import godot.annotation.IntRange
import godot.annotation.Script
import godot.annotation.Visible
import godot.api.Node
import godot.core.Signal1
import godot.core.signal1

@Export
@Target(AnnotationTarget.PROPERTY_GETTER, AnnotationTarget.PROPERTY_SETTER, AnnotationTarget.VALUE_PARAMETER, AnnotationTarget.FIELD)
annotation class Knob

@Script
class Dial : Node() {
    @get:Knob var viaGetter = 0
    @set:Knob var viaSetter = 0
    @setparam:Knob var viaParameter = 0
    var onAccessor = 0
        @Knob get
    @delegate:Export val viaDelegate by lazy { 1L }
    @field:[Export IntRange(0, 5)] var grouped = 0
    @property:IntRange(0, 7) @field:Visible var split = 0
    @delegate:Emit("value") val turned by signal1<Int>()
    @field:Emit("value") val clicked = Signal1<Int>("clicked")
}
