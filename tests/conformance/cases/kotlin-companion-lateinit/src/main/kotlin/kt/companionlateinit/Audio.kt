package kt.companionlateinit

import godot.annotation.Export
import godot.annotation.Script
import godot.api.Node

@Script
class Audio : Node() {
    @Export var volume = 1f

    companion object { lateinit var instance: Audio }
}
