package kt.importstarpriority

@godot.annotation.Script("GameCamera")
class Camera2D : godot.api.Node2D()

enum class Color { RED, BLACK }

enum class Label { NEW, USED }
