package jv.genericsunboundedwildcard;

import godot.annotation.Register;
import godot.annotation.Script;
import godot.api.Node;
import godot.core.VariantArray;

@Script
public class Sack extends Node {
    @Register public int count(VariantArray<?> things) { return 0; }
}
