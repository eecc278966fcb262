package kt.importaliastypes

import godot.annotation.Export
import godot.annotation.LongRange
import godot.annotation.Register
import godot.annotation.Script
import godot.api.CharacterBody2D as Body
import godot.api.Timer as EngineTimer
import godot.core.VariantArray as GdArray
import godot.core.Vector2 as Vec
import godot.core.Vector2.Companion.UP as North
import kt.importaliastypes.model.LIMIT as MAX
import kt.importaliastypes.model.State as Phase
import kt.importaliastypes.model.State.BUSY as Working
import kt.importaliastypes.model.Timer
import kt.importaliastypes.model.defaultRate as rate
import kotlin.Long as Int

@Script
class Oven : Body() {
    @Export var clock: EngineTimer? = null
    @Export var egg: Timer? = null
    @Export var door = Vec(1, 0)
    @Export var facing = North
    @Export var trays = GdArray<Vec>()
    @Export var phase = Phase.IDLE
    @Export var next = Working
    @Export var warmup = rate()
    @LongRange(0, MAX) var loaves: Int = 0
    @Register fun push(by: Vec): Int = 0
}
