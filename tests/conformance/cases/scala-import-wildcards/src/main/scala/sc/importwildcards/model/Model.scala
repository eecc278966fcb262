package sc.importwildcards.model

import godot.annotation.Script
import godot.api.Node

@Script(className = "EggTimer") class Timer extends Node
@Script(className = "PriceLabel") class Label extends Node
