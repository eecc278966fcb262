plugins {
    id("com.utopia-rise.godot-kotlin-jvm") version "0.17.1-4.7.2"
}

repositories {
    mavenCentral()
}
