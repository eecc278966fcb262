package game

import godot.annotation.{Export, Script}

@Script
class Boss extends Enemy:
  @Export var phases = 2
