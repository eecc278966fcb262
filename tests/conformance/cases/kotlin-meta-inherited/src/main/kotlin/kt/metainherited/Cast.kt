package kt.metainherited

import godot.annotation.Export
import godot.annotation.Script
import godot.api.Node
import java.lang.annotation.Inherited

@Inherited @Script
annotation class Entity

@Script
annotation class NotPassedOn

@Entity open class Animal : Node()
open class Dog : Animal() { @Export var tricks = 0 }
class Puppy : Dog()

@NotPassedOn open class Plant : Node()
class Fern : Plant() { @Export var fronds = 0 }
