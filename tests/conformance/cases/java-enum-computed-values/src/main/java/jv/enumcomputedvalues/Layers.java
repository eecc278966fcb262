package jv.enumcomputedvalues;

import godot.annotation.Export;
import godot.annotation.Register;
import godot.annotation.Script;
import godot.api.Node;
import godot.core.GodotEnum;

@Script
public class Layers extends Node {
    public enum Bit implements GodotEnum { A, B, C; public long getValue() { return 1L << ordinal(); } }
    public enum Body implements GodotEnum {
        A { public long getValue() { return 11; } },
        B { public long getValue() { return 22; } }
    }
    public enum Switched implements GodotEnum {
        A, B;
        public long getValue() { return switch (this) { case A -> 5; case B -> 6; }; }
    }
    public enum Scaled implements GodotEnum {
        A(1), B('a');
        final long value;
        Scaled(int n) { value = n * 10L; }
        public long getValue() { return value + 1; }
    }

    @Export public Bit bit = Bit.A;
    @Export public Body body = Body.A;
    @Export public Switched switched = Switched.A;
    @Export public Scaled scaled = Scaled.A;
    @Register public Bit lowest() { return Bit.A; }
}
