package jv.varargsregistered;

import godot.annotation.Register;
import godot.annotation.Script;
import godot.api.Node;

@Script
public class Console extends Node {
    @Register public void log(String... lines) {}
}
