package jv.metahints;

import godot.annotation.Emit;
import godot.annotation.Rpc;
import godot.annotation.Script;
import godot.annotation.Sync;
import godot.api.Node;
import godot.core.Signal2;

@Knight.Boss
public class Knight extends Node {
    @Script(className = "Champion") public @interface Boss {}
    @Emit(parameters = {"old", "next",}) public @interface Change {}
    @Rpc(sync = Sync.SYNC) public @interface Local {}

    @Percent(note = "x") public int stamina;
    private int morale;
    @Percent public int getMorale() { return morale; }
    public void setMorale(int morale) { this.morale = morale; }
    @Change public final Signal2<Integer, Integer> hurt = Signal2.create(this, "hurt");
    @Local public void charge() {}
}
