package jv.sealedanonymoushelpers;

import godot.annotation.Export;
import godot.annotation.Script;
import godot.api.Node2D;

@Script
public abstract sealed class Shape extends Node2D permits Shape.Round, Square {
    @Export public double extent;
    protected Shape() {}

    @Script public static non-sealed class Round extends Shape {}
}
