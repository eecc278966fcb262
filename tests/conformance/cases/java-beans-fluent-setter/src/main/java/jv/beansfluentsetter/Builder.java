package jv.beansfluentsetter;

import godot.annotation.Export;
import godot.annotation.Script;
import godot.api.Node;

@Script
public class Builder extends Node {
    @Export private int floors;
    public int getFloors() { return floors; }
    public Builder setFloors(int floors) { this.floors = floors; return this; }
}
