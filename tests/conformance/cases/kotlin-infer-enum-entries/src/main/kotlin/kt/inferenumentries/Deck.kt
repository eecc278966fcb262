package kt.inferenumentries

import godot.annotation.Export
import godot.annotation.Script
import godot.api.Node
import godot.api.Tween
import godot.core.BitField
import godot.core.MouseButton

enum class Suit(val weight: Float) {
    CLUBS(1f) { override fun beats() = HEARTS },
    HEARTS(2f);

    open fun beats(): Suit = CLUBS
    companion object { val DEFAULT = HEARTS; fun parse(text: String) = valueOf(text) }
}

@Script
class Deck : Node() {
    @Export var withBody = Suit.CLUBS
    @Export var standard = Suit.DEFAULT
    @Export var parsed = Suit.parse("CLUBS")
    @Export var top = Suit.entries.first()
    @Export var indexed = Suit.values()[1]
    @Export var generic = enumValueOf<Suit>("CLUBS")
    @Export var stronger = Suit.CLUBS.beats()
    @Export var rank = Suit.HEARTS.ordinal
    @Export var title = Suit.HEARTS.name
    @Export var weight = Suit.HEARTS.weight
    @Export var allowed = BitField.of(Suit.CLUBS, Suit.HEARTS)
    @Export var easing = Tween.EaseType.OUT
    @Export var easingValue = Tween.EaseType.OUT.value
    @Export var button = MouseButton.LEFT
}
