package jv.interfaceconstants;

import godot.annotation.Export;
import godot.annotation.IntRange;
import godot.annotation.Notification;
import godot.annotation.Script;
import godot.api.Node;

@Script(className = Rules.TITLE + "Cabinet")
public class Cabinet extends Node implements Rules {
    @IntRange(min = 1, max = MAX_LIVES * 2) public int credits = 1;
    @Export public Mode mode = Mode.SOLO;
    @Export public ProcessMode whenPaused = ProcessMode.ALWAYS;
    @Override public void restart() {}
    @Notification((int) NOTIFICATION_READY) public void prepared() {}
}
