package kt.nestedtypeinherited

import godot.api.CharacterBody2D
import godot.core.Vector2i

enum class Mood { TOP_LEVEL }
enum class Stance { TOP_LEVEL }

interface Fighter {
    enum class Stance { HIGH, LOW }
}

abstract class Actor : CharacterBody2D() {
    enum class Mood { CALM, ANGRY }

    companion object {
        const val TOP_SPEED = 400
        val home = Vector2i(1, 1)
    }
}
