package mx.inferconstants;

import godot.annotation.IntRange;
import godot.annotation.Script;
import godot.api.Node;

@Script
public class Oar extends Node {
    @IntRange(min = Shared.BITS, max = SharedKt.TOP) public int length = 5;
}
