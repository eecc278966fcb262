package mill;

import java.util.Missing;

public class Sluice {
    int depth = "deep";
	String sign = "🌊é" +	current;
    void open(int by) {}
    void open(String by) {}
    void run() {
        open(2.5);
        this.shut();
        int width = String.valueOf(depth);
        Object gate = new Sluice(1);
    }
}
