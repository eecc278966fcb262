package jv.genericsraw;

import godot.annotation.Export;
import godot.annotation.Register;
import godot.annotation.Script;
import godot.api.Node;
import godot.core.Dictionary;
import godot.core.VariantArray;

@Script
public class Sack extends Node {
    @Export public VariantArray things;
    @Export public Dictionary notes;
    @Register public VariantArray dump(Dictionary filter) { return things; }
}
