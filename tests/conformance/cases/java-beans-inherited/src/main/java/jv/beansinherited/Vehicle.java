package jv.beansinherited;

import godot.annotation.Export;
import godot.annotation.Register;
import godot.annotation.Script;
import godot.api.Node3D;
import godot.api.Node;

@Script
public abstract class Vehicle extends Node3D {
    @Export private double fuel;
    @Export public int wheels = 4;
    public double getFuel() { return fuel; }
    public void setFuel(double fuel) { this.fuel = fuel; }
    @Register public abstract void drive(double distance);
    @Register public Node cargo() { return null; }
    protected void honk() {}
}
