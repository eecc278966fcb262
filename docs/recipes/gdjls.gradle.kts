// Paste into the game's build.gradle.kts. `gradlew check` then runs gdjls too.
// -Pgdjls=PATH names an executable that is not on the PATH.
val gdjlsCheck = tasks.register<Exec>("gdjlsCheck") {
    group = "verification"
    description = "Checks the game's scripts and scenes with gdjls."
    commandLine(providers.gradleProperty("gdjls").getOrElse("gdjls"), "check")
}
tasks.named("check") { dependsOn(gdjlsCheck) }
