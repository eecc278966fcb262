// An engine class that the table lacks, as a custom API has them.
package kit;

@godot.annotation.GodotBaseType
public class Portal extends godot.api.Node {
    public void _opened(long width) {
    }
}
