package jv.sealedanonymoushelpers;

import godot.annotation.Register;
import godot.annotation.Script;

@Script
public final class Square extends Shape {
    private final Runnable redraw = new Runnable() { @Register public void run() { queueRedraw(); } };
    public Square(double extent) { this.extent = extent; }
    Square() {}
    @Override public void _draw() { Runnable later = () -> redraw.run(); }
}
