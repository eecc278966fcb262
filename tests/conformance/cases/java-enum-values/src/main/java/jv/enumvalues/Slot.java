package jv.enumvalues;

import godot.core.GodotEnum;

public enum Slot implements GodotEnum {
    HEAD("h", 2), HAND("x", 4), FEET;

    private final int code;
    Slot(String label, int id) { code = id; }
    Slot() { this("f", 7); }
    public long getValue() { return this.code; }
}
