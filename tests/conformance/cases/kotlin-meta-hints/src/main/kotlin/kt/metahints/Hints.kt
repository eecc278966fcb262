package kt.metahints

import godot.annotation.DoubleRange
import godot.annotation.Export
import godot.annotation.HintString
import godot.annotation.IntRange
import godot.annotation.MultilineText

const val FULL = 100

@IntRange(0, FULL, suffix = "%")
@Target(AnnotationTarget.PROPERTY, AnnotationTarget.ANNOTATION_CLASS)
annotation class Percent

@Percent
annotation class Health

@Export @MultilineText
@Target(AnnotationTarget.FIELD)
annotation class Prose

@DoubleRange(0.0, 1.0)
annotation class Unit01(val max: Double = 5.0)

@HintString("a,b")
annotation class Choice
