package kt.delegatescustom

import godot.annotation.Export
import godot.annotation.Script
import godot.annotation.Visible
import godot.api.Camera3D
import godot.api.Node
import godot.core.Vector3
import kotlin.properties.Delegates

@Script
class Pilot : Node() {
    @Export var fuel by Clamped(1f)
    @Export var heading by Synced(Vector3.ZERO)
    @Export var seed by Setting(4)
    @Visible val eye by child<Camera3D>("Eye")
    @Export var score by Delegates.vetoable(0L) { _, _, next -> next >= 0 }
    @Export var rank by Delegates.notNull<Int>()
}
