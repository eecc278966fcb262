package kt.importmembers

import godot.core.Vector3

object Config {
    const val LIVES = 3
    val spawn = Vector3(0, 1, 0)
    fun gravity() = 9.8
    enum class Difficulty { EASY, HARD }
}
enum class Team { RED, BLUE }
