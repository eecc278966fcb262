package jv.beansinherited;

import godot.annotation.Export;
import godot.annotation.Register;
import godot.annotation.Script;
import godot.api.Node3D;

@Script
public final class Truck extends Vehicle {
    @Export public int wheels = 6;
    @Override public void setFuel(double fuel) { super.setFuel(fuel / 2); }
    @Override public void drive(double distance) {}
    @Register @Override public Node3D cargo() { return null; }
    @Register @Override public void honk() {}
}
