package jv.metahints;

import godot.annotation.IntRange;
import java.lang.annotation.*;

@IntRange(min = 0, max = Percent.FULL)
@Retention(RetentionPolicy.RUNTIME) @Target({ElementType.FIELD, ElementType.METHOD})
public @interface Percent { int FULL = 100; String note() default ""; }
