rootProject.name = "game"
