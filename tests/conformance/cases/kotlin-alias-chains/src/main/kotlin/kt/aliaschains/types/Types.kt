package kt.aliaschains.types

import godot.api.Node3D
import godot.api.RigidBody3D
import godot.core.Vector2i

typealias Seconds = Double
typealias Cooldown = Seconds
typealias MaybeNode = Node3D?
typealias Cell = Vector2i
typealias Body = RigidBody3D
enum class Element { FIRE, ICE }
typealias Kind = Element
