package kt.delegatesmapreference

import godot.annotation.Export
import godot.annotation.Script
import godot.annotation.Visible
import godot.api.Node

var globalVolume = 0.5f
class Stats { var armour = 3L }

@Script
class Save : Node() {
    private val data = mutableMapOf<String, Any?>("coins" to 1)
    private val scores = mapOf("best" to 2.0)
    private val stats = Stats()
    @Export var coins: Int by data
    @Visible val best by scores
    @Export var health = 10
    @Export var hp by this::health
    @Export var life by ::health
    @Export var armour by stats::armour
    @Export var volume by ::globalVolume
    @Visible val frozen by ::health
}
