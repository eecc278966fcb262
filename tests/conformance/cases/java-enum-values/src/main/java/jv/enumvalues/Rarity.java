package jv.enumvalues;

import godot.core.GodotEnum;

public enum Rarity implements GodotEnum {
    COMMON(1), RARE(1 << 3), CURSED(-1L), EPIC(Rarity.BASE * 2);

    private static final long BASE = 100;
    private final long value;
    Rarity(long value) { this.value = value; }
    @Override public long getValue() { return value; }
}
