// Both the library's and, as source, a game's: only its class file tells the type of `rate`.
package kit

import godot.annotation.*
import godot.api.Node

@Script
class Keeper : Node() {
    @Export var rate = spawnRate()
}
