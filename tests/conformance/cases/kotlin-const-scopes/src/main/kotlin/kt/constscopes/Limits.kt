package kt.constscopes

import godot.api.Node

const val MAX = 1
const val ONLY_TOP = 2
object Limits { const val MAX = 3; object Deep { const val MAX = Limits.MAX * 100 } }
interface Capped { companion object { const val CAP = 4 } }

abstract class Vessel : Node() {
    companion object { const val HULL = 50; const val MAX = 5 }
}
