import godot.annotation.processor.classgraph.AnnotationProcessingMode

plugins {
    id("com.utopia-rise.godot-kotlin-jvm") version "0.17.1-4.7.2"
}

godot {
    annotationProcessingMode.set(AnnotationProcessingMode.Inferred)
}
