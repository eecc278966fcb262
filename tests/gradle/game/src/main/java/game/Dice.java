package game;

public final class Dice {
    public static int roll() {
        return 4;
    }
}
