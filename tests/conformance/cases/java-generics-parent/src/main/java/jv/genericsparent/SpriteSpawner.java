package jv.genericsparent;

import godot.annotation.Export;
import godot.annotation.Register;
import godot.annotation.Script;
import godot.api.Node2D;
import godot.api.Node;
import godot.api.Sprite2D;
import godot.core.Dictionary;
import godot.core.VariantArray;
import java.util.List;
import java.util.Map;

@Script
public class SpriteSpawner extends Spawner<Sprite2D> {
    @Export public VariantArray<? extends Node2D> pool;
    @Export public Dictionary<String, VariantArray<Integer>> waves;
    @Register @Override public Sprite2D spawn() { return null; }
    @Register public void adopt(List<? extends Node> nodes, Map<String, ? super Node2D> slots) {}
}
