package jv.enumvalues;

import godot.annotation.Export;
import godot.annotation.Script;
import godot.api.Node;
import godot.core.BitField;
import java.util.List;

@Script
public class Loot extends Node {
    public enum Plain { A(5), B(6); Plain(int value) {} public long getValue() { return 9; } }

    @Export public Rarity rarity = Rarity.COMMON;
    @Export public Slot slot = Slot.HEAD;
    @Export public Plain plain = Plain.A;
    @Export public BitField<Slot> slots = BitField.of(Slot.HEAD);
    @Export public List<Rarity> drops = List.of();
}
