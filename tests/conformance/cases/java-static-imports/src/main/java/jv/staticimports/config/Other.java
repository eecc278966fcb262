package jv.staticimports.config;

public final class Other { public static final int HIGH = 77; }
