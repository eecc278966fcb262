package jv.constexpressions;

import godot.annotation.DoubleRange;
import godot.annotation.FloatRange;
import godot.annotation.HintString;
import godot.annotation.IntRange;
import godot.annotation.LongRange;
import godot.annotation.Script;
import godot.api.Node;

@Script
public class Gauge extends Node {
    private static final int BASE = 010;
    private static final char SEP = ',';
    private static final boolean HARD = BASE > 5;
    private static final double WIDE = 3;
    private final int instanceConstant = 4;

    @IntRange(min = -7 / 2, max = (1 << BASE) - 1, step = 0b11) public int a;
    @IntRange(min = ~BASE, max = -1 >>> 24, hideSlider = !HARD) public int b;
    @IntRange(min = (int) -2.9, max = HARD ? 'z' : 0, step = instanceConstant) public int c;
    @LongRange(min = Integer.MIN_VALUE, max = Integer.MAX_VALUE + 1L) public long d;
    @FloatRange(min = 0, max = BASE / 3f, step = .1F) public float e;
    @DoubleRange(min = 0.1f, max = WIDE / 2, step = 1 / 2) public double f;
    @DoubleRange(min = 0x1p-2, max = 1_000d) public double g;
    @HintString(1 + 2 + "x" + SEP + 1 + 2 + SEP + WIDE + HARD) public String h = "";
    @HintString("""
        one,\
        two\s\101""") public String i = "";
}
