package mx.enumsacross;

import godot.core.GodotEnum;

public enum Element implements GodotEnum {
    FIRE(2), ICE(4);
    private final long value;
    Element(long value) { this.value = value; }
    public long getValue() { return value; }
}
