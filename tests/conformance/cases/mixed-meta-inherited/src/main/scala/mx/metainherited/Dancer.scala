package mx.metainherited

import godot.annotation.Export

class Dancer extends Performer:
  @Export var steps: Int = 0
