package kt.consttemplates

import godot.annotation.DoubleRange
import godot.annotation.Emit
import godot.annotation.HintString
import godot.annotation.Script
import godot.api.Node
import godot.core.signal2

const val PREFIX = "Rpg"
const val UNIT = "m"
const val TIERS = 3
const val SEP = ','

@Script("${PREFIX}Hero$TIERS")
class Hero : Node() {
    @DoubleRange(0.0, 9.0, suffix = "$UNIT/s") var pace = 0.0
    @DoubleRange(0.0, 9.0, suffix = UNIT + "\u00B2") var area = 0.0
    @HintString("a" + SEP + TIERS + SEP + 1.50 + SEP + true + SEP + 2f + SEP + 3L) var mixed = ""
    @HintString("${TIERS * 2} \$x \"q\" \\ \t.") var escaped = ""
    @HintString("""raw\n$UNIT""") var raw = ""
    @HintString($$"$cost $$UNIT") var dollars = ""
    @Emit(OLD, "new${PREFIX}") val changed by signal2<Int, Int>()

    companion object { const val OLD = "old$PREFIX" }
}
