package game;

import godot.annotation.*;
import godot.api.CharacterBody2D;
import godot.core.Signal0;

@Script
public class Player extends CharacterBody2D {
    @Export public double walkSpeed = 180;
    @Export @IntRange(min = 0, max = 9) public int maxLives = 3;
    @Export private int mana = 50;

    @Emit public final Signal0 died = Signal0.create(this, "died");

    @Register
    public void takeDamage(int amount) {
        if (amount > 0) died.emit();
    }
}
