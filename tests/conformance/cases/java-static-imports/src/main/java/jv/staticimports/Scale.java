package jv.staticimports;

import godot.annotation.DoubleRange;
import godot.annotation.Export;
import godot.annotation.IntRange;
import godot.annotation.Rpc;
import godot.annotation.Script;
import godot.api.Node;
import static godot.annotation.Range.OR_GREATER;
import static godot.annotation.RpcMode.ANY;
import static godot.annotation.TransferMode.*;
import static java.lang.Math.PI;
import static jv.staticimports.config.Limits.*;
import static jv.staticimports.config.Other.HIGH;

@Script
public class Scale extends Node {
    @IntRange(min = LOW, max = HIGH, or = OR_GREATER, suffix = UNIT) public int load;
    @DoubleRange(min = -PI, max = PI / 2) public double tilt;
    @Export public Size size = Size.SMALL;
    @Rpc(rpcMode = ANY, transferMode = UNRELIABLE_ORDERED, transferChannel = LOW) public void weigh() {}
}
