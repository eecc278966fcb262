package mx.metainherited

import godot.annotation.Export
import godot.annotation.Register
import godot.annotation.Script
import godot.api.Node

@Actor
abstract class Performer : Node() { @Export var fee = 1 }

open class Singer : Performer() { @Export var pitch = 1f }

class Tenor : Singer() { @Register fun sing() {} }

@Script("Lead") class Diva : Singer()

@Actor interface Extra

class Crowd : Node(), Extra
