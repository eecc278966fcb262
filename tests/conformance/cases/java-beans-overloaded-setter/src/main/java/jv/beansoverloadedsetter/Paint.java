package jv.beansoverloadedsetter;

import godot.annotation.Export;
import godot.annotation.Script;
import godot.api.Node;
import godot.core.Color;

@Script
public class Paint extends Node {
    @Export private Color tint = new Color();
    public Color getTint() { return tint; }
    public void setTint(Color tint) { this.tint = tint; }
    public void setTint(double r, double g, double b) { tint = new Color(r, g, b, 1); }
}
