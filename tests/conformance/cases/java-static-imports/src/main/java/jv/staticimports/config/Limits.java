package jv.staticimports.config;

public final class Limits {
    public static final int LOW = 1, HIGH = LOW + 9;
    public static final String UNIT = "kg";
    public enum Size { SMALL, LARGE }
}
