package kt.nestedtypeinherited

import godot.annotation.Export
import godot.annotation.IntRange
import godot.annotation.Register
import godot.annotation.Script

@Script
class Guard : Actor(), Fighter {
    @Export var mood: Mood = Mood.CALM
    @Export var stance: Stance? = null
    @Export var whenPaused: ProcessMode = ProcessMode.PAUSABLE
    @Export var movement = MotionMode.FLOATING
    @IntRange(0, TOP_SPEED) var pace = TOP_SPEED
    @Export var post = home
    @Register fun filter() = TextureFilter.NEAREST
}
