package jv.interfaceconstants;

import godot.annotation.Register;

public interface Rules {
    int MAX_LIVES = 5;
    String TITLE = "Arcade";
    enum Mode { SOLO, DUO }
    @Register default int lives() { return MAX_LIVES; }
    @Register void restart();
    static int helper() { return 0; }
    private void quiet() {}
}
