package game;

import godot.annotation.Emit;
import godot.annotation.Export;
import godot.annotation.Register;
import godot.annotation.Script;
import godot.api.Area2D;
import godot.core.Signal1;

@Script
public class Coin extends Area2D {
    @Export public int worth = 1;

    @Emit(parameters = "collector")
    public final Signal1<Player> collected = Signal1.create(this, "collected");

    @Register
    public void collect(Player player) {
        player.setCoins(player.getCoins() + worth);
        collected.emit(player);
        queueFree();
    }
}
