package mx.metainherited;

import godot.annotation.Tool;
import java.lang.annotation.*;

@Inherited @Tool @Retention(RetentionPolicy.RUNTIME) @Target(ElementType.TYPE)
public @interface Actor {}
