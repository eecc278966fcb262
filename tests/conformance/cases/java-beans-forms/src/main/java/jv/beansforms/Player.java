package jv.beansforms;

import godot.annotation.Export;
import godot.annotation.IntRange;
import godot.annotation.Script;
import godot.api.CharacterBody2D;

@Script
public class Player extends CharacterBody2D {
    @Export private int health;
    @Export private boolean alive;
    @Export private Boolean armed;
    @Export private boolean hidden2;
    @IntRange(min = 0, max = 9) protected long stars;
    @Export private float rawSpeed;
    @Export private int gold;
    @Export public String title = "";

    public int getHealth() { return health; }
    public void setHealth(int health) { this.health = health; }
    public boolean isAlive() { return alive; }
    public void setAlive(boolean alive) { this.alive = alive; }
    public Boolean getArmed() { return armed; }
    public void setArmed(Boolean armed) { this.armed = armed; }
    public boolean getHidden2() { return hidden2; }
    public void setHidden2(boolean value) { hidden2 = value; }
    public final long getStars() { return stars; }
    public synchronized void setStars(final long stars) { this.stars = stars; }
    public float getSpeed() { return rawSpeed; }
    public void setSpeed(float speed) { rawSpeed = speed; }
    int getGold() { return gold; }
    void setGold(int gold) { this.gold = gold; }
    public String getTitle() { return title; }
    public void setTitle(String title) { this.title = title; }
}
