package mx.inferconstants;

import godot.core.Vector3;

public final class Limits {
    public static final short SLOTS = 8;
    public static final float DRAG = 0.5f;
    public static final String TITLE = "Raft" + SLOTS;
    public static final long MASK = 1L << Shared.BITS;
    public static Vector3 up() { return new Vector3(0, 1, 0); }
    public static Integer boxed() { return 1; }
}
