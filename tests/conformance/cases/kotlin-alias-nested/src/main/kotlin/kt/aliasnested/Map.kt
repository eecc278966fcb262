package kt.aliasnested

import godot.annotation.Export
import godot.annotation.Script
import godot.api.Node
import godot.core.Rect2i
import godot.core.VariantArray

@Script
class Dungeon : Node() {
    typealias Room = Rect2i
    typealias Rooms = VariantArray<Room>

    @Export var entrance: Room = Room()
    @Export var rooms: Rooms = Rooms()
}

@Script
class Minimap : Node() {
    @Export var focus: Dungeon.Room = Rect2i()
}
