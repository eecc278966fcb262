#include "tests/project/expect.h"

// clang-format off
Test(project_settings, reads_the_mode_in_kotlin) {
    static const Case cases[] = {
        {KOTLIN, "mode=Inferred(default); names=SIMPLE_NAME(default); kind=game"},
        {KOTLIN "godot { }", "mode=Inferred(default)"},
        {KOTLIN "godot { annotationProcessingMode.set(AnnotationProcessingMode.Explicit) }",
         "mode=Explicit; mode-at=annotationProcessingMode.set(AnnotationProcessingMode.Explicit)"},
        {KOTLIN "godot { annotationProcessingMode = AnnotationProcessingMode.Inferred }", "mode=Inferred"},
        {KOTLIN "godot { registration.annotationProcessingMode.set(Automatic) }", "mode=Automatic"},
        {KOTLIN "godot { registration { annotationProcessingMode = Explicit } }", "mode=Explicit"},
        {KOTLIN "godot.registration.annotationProcessingMode.set(Explicit)", "mode=Explicit"},
        {KOTLIN "godot.registration { annotationProcessingMode.set(Explicit) }", "mode=Explicit"},
        {KOTLIN "project.godot.annotationProcessingMode.set(Explicit)", "mode=Explicit"},
        {KOTLIN "configure<GodotExtension> { annotationProcessingMode.set(Explicit) }", "mode=Explicit"},
        {KOTLIN "the<godot.gradle.GodotExtension>().annotationProcessingMode = Explicit", "mode=Explicit"},
        {KOTLIN "extensions.configure<GodotExtension>(\"godot\") { annotationProcessingMode = Explicit }",
         "mode=Explicit"},
        {KOTLIN "extensions.getByType(GodotExtension::class.java).annotationProcessingMode = Explicit",
         "mode=Explicit"},
        {KOTLIN "with(godot) { this.annotationProcessingMode.set(Explicit) }", "mode=Explicit"},
        {KOTLIN "godot.apply { registration.apply { annotationProcessingMode = Explicit } }",
         "mode=Explicit"},
        {KOTLIN "godot { annotationProcessingMode.value(Explicit).disallowChanges() }", "mode=Explicit"},
        {KOTLIN "godot { annotationProcessingMode.assign(Explicit) }", "mode=Explicit"},
        {KOTLIN "godot { annotationProcessingMode.convention(Explicit) }", "mode=Explicit"},
        {KOTLIN "godot {\nannotationProcessingMode\n.set(\nAnnotationProcessingMode\n.Explicit,\n)\n}",
         "mode=Explicit"},
        {KOTLIN "godot\n{\nannotationProcessingMode =\nExplicit\nisLibrary = true\n}",
         "mode=Explicit; kind=library"},
        {KOTLIN "godot { disableGdj = true; annotationProcessingMode = (Explicit); }", "mode=Explicit"},
        {IN("build.gradle.kts")
         "\xEF\xBB\xBF" "" PLUGIN "godot {\r\n"
         "\tannotationProcessingMode\t=\tExplicit\r\n"
         "}\r\n",
         "mode=Explicit"},
    };
    EXPECT_CASES(cases);
}

Test(project_settings, reads_the_mode_in_groovy) {
    static const Case cases[] = {
        {GROOVY "godot { annotationProcessingMode = AnnotationProcessingMode.Explicit }", "mode=Explicit"},
        {GROOVY "godot { annotationProcessingMode = 'Explicit' }", "mode=Explicit"},
        {GROOVY "godot { registration.annotationProcessingMode = \"automatic\" }", "mode=Automatic"},
        {GROOVY "godot {\nannotationProcessingMode.set Mode.Explicit\nisLibrary().set(true)\n}",
         "mode=Explicit; kind=library"},
        {GROOVY "godot { g -> g.registration { it.annotationProcessingMode = 'Explicit' } }",
         "mode=Explicit"},
        {GROOVY
         "import static a.AnnotationProcessingMode.Explicit\n"
         "godot.annotationProcessingMode = Explicit",
         "mode=Explicit"},
    };
    EXPECT_CASES(cases);
}

Test(project_settings, resolves_constants) {
    static const Case cases[] = {
        {KOTLIN
         "godot.annotationProcessingMode = "
         "godot.annotation.processor.classgraph.AnnotationProcessingMode.Automatic",
         "mode=Automatic"},
        {KOTLIN "import a.AnnotationProcessingMode as M\ngodot.annotationProcessingMode = M.Explicit",
         "mode=Explicit"},
        {KOTLIN "import a.AnnotationProcessingMode.*\ngodot.annotationProcessingMode = Explicit",
         "mode=Explicit"},
        {KOTLIN
         "import a.AnnotationProcessingMode.Automatic as Explicit\n"
         "godot.annotationProcessingMode = Explicit",
         "mode=Automatic"},
    };
    EXPECT_CASES(cases);
}

Test(project_settings, follows_precedence) {
    static const Case cases[] = {
        {KOTLIN "godot { annotationProcessingMode = Explicit; annotationProcessingMode.set(Automatic) }",
         "mode=Automatic"},
        {KOTLIN
         "godot { annotationProcessingMode = Explicit; annotationProcessingMode.convention(Automatic) }",
         "mode=Explicit"},
        {KOTLIN "godot { annotationProcessingMode.convention(Automatic).value(Explicit) }", "mode=Explicit"},
        {KOTLIN "godot { annotationProcessingMode.set(pick()); annotationProcessingMode.set(Explicit) }",
         "mode=Explicit"},
        {KOTLIN "godot { annotationProcessingMode = Explicit; annotationProcessingMode.convention(pick()) }",
         "mode=Explicit"},
        {KOTLIN "godot { if (ci) println(\"ci\")\nannotationProcessingMode = Explicit }", "mode=Explicit"},
    };
    EXPECT_CASES(cases);
}

Test(project_settings, does_not_guess_a_computed_mode) {
    static const Case cases[] = {
        {KOTLIN "val mode = AnnotationProcessingMode.Explicit\ngodot { annotationProcessingMode = mode }",
         "mode=Inferred(computed)"},
        {KOTLIN "val Explicit = pick()\ngodot { annotationProcessingMode = Explicit }",
         "mode=Inferred(computed)"},
        {KOTLIN "godot { annotationProcessingMode = explicit }", "mode=Inferred(computed)"},
        {KOTLIN "godot { annotationProcessingMode = Config.Explicit }", "mode=Inferred(computed)"},
        {KOTLIN "godot { annotationProcessingMode.set(AnnotationProcessingMode.valueOf(\"Explicit\")) }",
         "mode=Inferred(computed)"},
        {KOTLIN "godot { annotationProcessingMode.set(providers.gradleProperty(\"m\").map { Explicit }) }",
         "mode=Inferred(computed)"},
        {KOTLIN "godot { annotationProcessingMode = if (ci) Explicit else Automatic }",
         "mode=Inferred(computed)"},
        {KOTLIN "godot { annotationProcessingMode = chosen\n?: Explicit }", "mode=Inferred(computed)"},
        {KOTLIN "godot { if (ci) annotationProcessingMode.set(Explicit) }", "mode=Inferred(computed)"},
        {KOTLIN "godot { if (ci) println(\"ci\") else annotationProcessingMode.set(Explicit) }",
         "mode=Inferred(computed)"},
        {KOTLIN
         "godot { annotationProcessingMode = Automatic\n"
         "if (ci) { annotationProcessingMode = Explicit } }",
         "mode=Inferred(computed)"},
        {KOTLIN "if (ci) { } else { godot { annotationProcessingMode = Explicit } }",
         "mode=Inferred(computed)"},
        {KOTLIN "godot { when (os) { \"mac\" -> annotationProcessingMode.set(Explicit) } }",
         "mode=Inferred(computed)"},
        {KOTLIN "godot { findProperty(\"strict\")?.let { annotationProcessingMode.set(Explicit) } }",
         "mode=Inferred(computed)"},
        {KOTLIN "fun GodotExtension.strict() { annotationProcessingMode.set(Explicit) }",
         "mode=Inferred(computed)"},
        {KOTLIN "val extension = the<GodotExtension>()\nextension.annotationProcessingMode.set(Explicit)",
         "mode=Inferred(computed)"},
        {GROOVY "godot { annotationProcessingMode = ci ? 'Explicit' : 'Automatic' }",
         "mode=Inferred(computed)"},
        {GROOVY "godot { annotationProcessingMode = \"$mode\" }", "mode=Inferred(computed)"},
        {GROOVY "def strict() { godot.annotationProcessingMode = 'Explicit' }", "mode=Inferred(computed)"},
    };
    EXPECT_CASES(cases);
}

Test(project_settings, ignores_what_only_looks_like_a_setting) {
    static const Case cases[] = {
        {KOTLIN "godot {\n//annotationProcessingMode.set(Explicit)\n}", "mode=Inferred(default)"},
        {KOTLIN "/* /* nested */ godot { annotationProcessingMode.set(Explicit) } */",
         "mode=Inferred(default)"},
        {KOTLIN "description = \"godot { annotationProcessingMode.set(Explicit) }\"",
         "mode=Inferred(default)"},
        {KOTLIN "val help = \"\"\"\ngodot { annotationProcessingMode.set(Explicit) }\n\"\"\"",
         "mode=Inferred(default)"},
        {KOTLIN "other { annotationProcessingMode.set(Explicit) }", "mode=Inferred(default)"},
        {KOTLIN "godot { val annotationProcessingMode = Explicit }", "mode=Inferred(default)"},
        {KOTLIN "println(godot.annotationProcessingMode.get())\ngodot.annotationProcessingMode.get()",
         "mode=Inferred(default)"},
        {GROOVY "description = 'godot { annotationProcessingMode = \"Explicit\" }'",
         "mode=Inferred(default)"},
    };
    EXPECT_CASES(cases);
}

Test(project_settings, reads_the_name_mode) {
    static const Case cases[] = {
        {KOTLIN "godot { registrationNameMode.set(RegisteredNameMode.FQ_NAME) }", "names=FQ_NAME"},
        {KOTLIN "godot { registration.nameMode = RegisteredNameMode.PROJECT_PREFIX }",
         "names=PROJECT_PREFIX"},
        {KOTLIN "godot { registration { nameMode.set(SIMPLE_NAME) } }", "names=SIMPLE_NAME"},
        {KOTLIN "godot { registration.nameMode.set(pick()) }", "names=SIMPLE_NAME(computed)"},
        {KOTLIN "godot { isFqNameRegistrationEnabled.set(true) }", "names=FQ_NAME"},
        {GROOVY "godot { registration.nameMode = 'fq_name' }", "names=FQ_NAME"},
    };
    EXPECT_CASES(cases);
}

Test(project_settings, reads_languages) {
    static const Case cases[] = {
        {KOTLIN, "languages=Kotlin Java Scala(default)"},
        {KOTLIN "godot { languages.set(setOf(GodotLanguage.KOTLIN)) }", "languages=Kotlin"},
        {KOTLIN "godot { languages = setOf(GodotLanguage.JAVA, SCALA) }", "languages=Java Scala"},
        {KOTLIN "godot { languages.set(listOf<GodotLanguage>(\nJAVA,\n)) }", "languages=Java"},
        {KOTLIN "godot { languages.add(JAVA) }", "languages=Java"},
        {KOTLIN "godot { languages = setOf(JAVA); languages.addAll(KOTLIN, SCALA) }",
         "languages=Kotlin Java Scala"},
        {KOTLIN "godot { languages = setOf(JAVA); languages.convention(setOf(SCALA)) }", "languages=Java"},
        {KOTLIN "godot { languages.set(GodotLanguage.entries - SCALA) }",
         "languages=Kotlin Java Scala(computed)"},
        {KOTLIN "godot { languages = setOf(JAVA)\nif (ci) languages.add(SCALA) }",
         "languages=Kotlin Java Scala(computed)"},
        {GROOVY "godot { languages = [GodotLanguage.KOTLIN, GodotLanguage.JAVA] as Set }",
         "languages=Kotlin Java"},
    };
    EXPECT_CASES(cases);
}

Test(project_settings, reads_library_and_godot_root) {
    static const Case cases[] = {
        {KOTLIN "godot { isLibrary.set(true) }", "kind=library"},
        {KOTLIN "godot { isLibrary = false }", "kind=game; godot=."},
        {KOTLIN "godot { godotProjectDirectory.set(file(\"..\")) }", "godot=.."},
        {KOTLIN "godot { godotProjectDirectory = projectDir }", "godot=."},
        {KOTLIN "godot { godotProjectDirectory = projectDir.parentFile }", "godot=.."},
        {KOTLIN "godot { godotProjectDirectory.set(projectDir.resolve(\"g\").also { it.mkdirs() }) }",
         "godot=g"},
        {KOTLIN "godot { godotProjectDirectory.set(layout.projectDirectory.dir(\"g\")) }", "godot=g"},
        {KOTLIN "godot { godotProjectDirectory.set(rootProject.file(\"g\")) }", "godot=g"},
        {KOTLIN "godot { godotProjectDirectory.set(File(rootDir, \"g\")) }", "godot=g"},
    };
    EXPECT_CASES(cases);
}
// clang-format on
