package godot.api;

public class Node {}
