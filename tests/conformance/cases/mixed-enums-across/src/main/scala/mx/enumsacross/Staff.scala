package mx.enumsacross

import godot.annotation.Export
import godot.annotation.Script
import godot.api.Resource

@Script
class Staff extends Resource:
  @Export var school = School.BLACK
  @Export var element: Element = Element.ICE
  @Export var schools: java.util.List[School] = java.util.List.of()
