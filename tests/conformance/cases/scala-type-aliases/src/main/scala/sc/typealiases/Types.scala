package sc.typealiases

import godot.api.RigidBody2D
import godot.core.VariantArray
import godot.core.Vector2i

type Seconds = Double
type Bag[T] = VariantArray[T]

object Types:
  type Cell = Vector2i
  type Body = RigidBody2D
  type Names = Bag[String]
