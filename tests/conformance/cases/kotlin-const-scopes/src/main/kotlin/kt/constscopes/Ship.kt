package kt.constscopes

import godot.annotation.IntRange
import godot.annotation.Script

@Script(Ship.TITLE)
class Ship : Vessel(), Capped {
    @IntRange(0, MAX) var own = 0
    @IntRange(ONLY_TOP, HULL) var inherited = 2
    @IntRange(kt.constscopes.MAX, Vessel.MAX) var qualified = 1
    @IntRange(Limits.MAX, Limits.Deep.MAX) var objects = 3
    @IntRange(Capped.CAP, Companion.MAX) var companions = 4

    companion object {
        const val TITLE = "Frigate"
        private const val MAX = HULL + 10
    }
}

@Script
class Dinghy : Vessel() {
    @IntRange(0, MAX) var parentBeatsTopLevel = 0
}
