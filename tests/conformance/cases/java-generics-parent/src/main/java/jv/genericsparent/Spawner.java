package jv.genericsparent;

import godot.annotation.Export;
import godot.annotation.Register;
import godot.api.Node2D;
import godot.api.Node;

public abstract class Spawner<T extends Node2D> extends Node {
    @Export public int limit = 3;
    protected T last;
    @Register public abstract T spawn();
    protected <R extends Comparable<R>> R best(R a, R b) { return a; }
}
