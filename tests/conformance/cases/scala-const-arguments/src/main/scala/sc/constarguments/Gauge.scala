package sc.constarguments

import godot.annotation.DoubleRange
import godot.annotation.FloatRange
import godot.annotation.HintString
import godot.annotation.IntRange
import godot.annotation.LongRange
import godot.annotation.Notification
import godot.annotation.Script
import godot.api.Node

inline val Top = 7

object Limits:
  final val Low = 1
  inline val High = Low + 9
  final val Unit = "kg"
  final val Wide = 1L << 33
  final val Ratio = 2.5

@Script(className = "Big" + "Gauge")
class Gauge extends Node:
  import Limits.{High, Low}

  @IntRange(min = Low, max = High * 2, suffix = Limits.Unit) var a = 1
  @IntRange(min = -Top, max = High % 7 | 8) var b = 0
  @IntRange(min = 0, max = Gauge.Own) var own = 0
  @LongRange(min = 0, max = Limits.Wide) var c = 0L
  @DoubleRange(min = -Limits.Ratio, max = High / 4, step = 1e-3) var d = 0.0
  @FloatRange(min = 0, max = 1.5f * 2) var e = 0f
  @IntRange(min = Int.MinValue, max = Int.MaxValue) var f = 0
  @DoubleRange(min = 0, max = math.Pi) var g = 0.0
  @HintString("""a\b""" + ",c") var h = ""
  @Notification(10 + 3) def prepared(): scala.Unit = ()

object Gauge:
  private final val Own = 40
