package mill;

import java.util.List;

public class Sack {
    int weigh(List grains) {
        return new java.util.Date().getYear();
    }
}
