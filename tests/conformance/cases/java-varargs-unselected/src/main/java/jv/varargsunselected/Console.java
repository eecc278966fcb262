package jv.varargsunselected;

import godot.annotation.Export;
import godot.annotation.Register;
import godot.annotation.Script;
import godot.api.Node;

@Script
public class Console extends Node {
    @Export public int first = 1, second, third = 3;
    public int plain, table[];
    public void log(String format, Object... values) {}
    public int sum(int... values) { return 0; }
    public int grid()[] { return null; }
    @Register public void clear(Console this, final int lines) {}
}
