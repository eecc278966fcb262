pluginManagement {
    includeBuild("../plugin")
    repositories { mavenCentral() }
}

rootProject.name = "game"
