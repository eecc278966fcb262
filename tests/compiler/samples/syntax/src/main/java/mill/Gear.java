package mill;

public class Gear {
    void turn() {
        int teeth = 12
    }
