package kt.metahintanddirecthint

import godot.annotation.IntRange
import godot.annotation.Script
import godot.api.Node

@IntRange(0, 100) annotation class Percent

@Script
class Knight : Node() {
    @Percent @IntRange(1, 5) var both = 1
}
