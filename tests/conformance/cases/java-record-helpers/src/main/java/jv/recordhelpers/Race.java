package jv.recordhelpers;

import godot.annotation.Export;
import godot.annotation.IntRange;
import godot.annotation.Register;
import godot.annotation.Script;
import godot.api.Node;
import java.util.ArrayList;
import java.util.List;

@Script
public class Race extends Node {
    public record Lap(int number, double seconds) {
        public Lap { if (number < 0) throw new IllegalArgumentException(); }
        public enum Flag { GREEN, RED }
        public static final int MOST = 50;
    }

    private final List<Lap> laps = new ArrayList<>();
    public Lap best;
    @Export public Lap.Flag flag = Lap.Flag.GREEN;
    @IntRange(min = 1, max = Lap.MOST) public int total = 3;

    public void add(Lap lap) { laps.add(lap); }
    @Register public String describe(Object value) {
        record Line(String text) {}
        var line = new Line(value instanceof Lap lap ? "lap " + lap.number() : """
            unknown""");
        return line.text();
    }
}
