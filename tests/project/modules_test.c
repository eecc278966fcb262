#include "tests/project/expect.h"

// clang-format off
Test(project_modules, reads_includes) {
    static const Case cases[] = {
        {KOTLIN IN("settings.gradle.kts") "rootProject.name = \"my-game\"", "modules=.; name=my-game"},
        {IN("settings.gradle.kts") "include(\":games:snake\", \"a\")"
         IN("a/build.gradle.kts") PLUGIN
         IN("games/snake/build.gradle.kts") PLUGIN,
         "modules=a games/snake; games/snake:name=snake"},
        {IN("settings.gradle") "include ':b',\n ':a'" IN("a/build.gradle.kts") PLUGIN, "modules=a"},
        {IN("settings.gradle.kts") "include(\":x\")\nproject(\":x\").projectDir = file(\"a\")"
         IN("a/build.gradle.kts") PLUGIN,
         "modules=a; a:name=x"},
        {IN("settings.gradle") "include 'x'\nproject(':x').projectDir = new File(settingsDir, 'a')"
         IN("a/build.gradle.kts") PLUGIN,
         "modules=a"},
        {IN("settings.gradle.kts") "include(\"a\")\nproject(\":a\").name = \"x\""
         IN("a/build.gradle.kts") PLUGIN,
         "a:name=x"},
        {IN("settings.gradle.kts") "include(\"a\")\nproject(\":a\").buildFileName = \"a.gradle.kts\""
         IN("a/a.gradle.kts") PLUGIN,
         "modules=a"},
        {IN("settings.gradle.kts") "listOf(\"a\").forEach { include(it) }"
         IN("a/build.gradle.kts") PLUGIN,
         "root=.; modules=a"},
        {KOTLIN
         IN("settings.gradle.kts") "// include(\"a\")"
         IN("a/build.gradle.kts") PLUGIN
         IN("a/src/main/kotlin/A.kt"),
         "modules=.; sources="},
    };
    EXPECT_CASES(cases);
}

Test(project_modules, hands_settings_down) {
    static const Case cases[] = {
        {IN("settings.gradle.kts") "include(\"a\", \"b\")"
         IN("build.gradle.kts") "subprojects { apply(plugin = \"com.utopia-rise.godot-jvm\") }",
         "modules=a b"},
        {IN("settings.gradle.kts") "include(\"a\")"
         IN("build.gradle") "allprojects { p -> p.apply plugin: 'com.utopia-rise.godot-jvm' }",
         "modules=. a"},
        {IN("settings.gradle.kts") "include(\"a\", \"b\")"
         IN("build.gradle.kts") "project(\":b\") { plugins.apply(\"com.utopia-rise.godot-jvm\") }",
         "modules=b"},
        {IN("settings.gradle.kts") "include(\"a\", \"b\")"
         IN("build.gradle.kts")
         "configure(listOf(project(\":a\"))) { apply(plugin = \"com.utopia-rise.godot-jvm\") }",
         "modules=a"},
        {IN("settings.gradle.kts") "include(\"a\")"
         KOTLIN "subprojects { godot.annotationProcessingMode = Explicit }"
         IN("a/build.gradle.kts") PLUGIN,
         "mode=Inferred(default); a:mode=Explicit"},
        {IN("settings.gradle.kts") "include(\"a\")"
         KOTLIN "godot.annotationProcessingMode = Explicit"
         IN("a/build.gradle.kts") PLUGIN,
         "mode=Explicit; a:mode=Inferred(default)"},
        {IN("settings.gradle.kts") "include(\"a\")"
         IN("build.gradle.kts") "allprojects { godot.annotationProcessingMode = Explicit }"
         IN("a/build.gradle.kts") PLUGIN "godot.annotationProcessingMode = Automatic",
         "a:mode=Automatic"},
        {IN("settings.gradle.kts") "include(\"a\")"
         IN("build.gradle.kts")
         "subprojects { plugins.withId(\"com.utopia-rise.godot-jvm\") { configure<GodotExtension> { "
         "annotationProcessingMode = Explicit } } }"
         IN("a/build.gradle.kts") PLUGIN,
         "a:mode=Explicit"},
        {IN("settings.gradle.kts") "include(\"a\")"
         IN("build.gradle.kts")
         "subprojects.filter { pick(it) }.forEach { it.godot.annotationProcessingMode = Explicit }"
         IN("a/build.gradle.kts") PLUGIN,
         "a:mode=Inferred(computed)"},
    };
    EXPECT_CASES(cases);
}

Test(project_modules, reads_dependencies) {
    static const Case cases[] = {
        {IN("settings.gradle.kts") "include(\"a\", \"b\")"
         KOTLIN "dependencies { implementation(project(\":a\")) }",
         "modules=. a; dependencies=a; external=no; a:kind=plain; a:target=1.0"},
        {IN("settings.gradle.kts") "include(\"a\", \"b\")"
         GROOVY "dependencies { api project(path: ':a'), project(':b') }",
         "dependencies=a b; external=no"},
        {IN("settings.gradle.kts") "include(\"libs:my-lib\")"
         KOTLIN "dependencies { godotMain(projects.libs.myLib) }",
         "dependencies=libs/my-lib"},
        {IN("settings.gradle.kts") "include(\"a\", \"b\")"
         KOTLIN "dependencies { \"implementation\"(project(\":a\")); add(\"compileOnly\", project(\":b\")) }",
         "dependencies=a b"},
        {IN("settings.gradle.kts") "include(\"a\", \"b\")"
         KOTLIN "dependencies { implementation(project(\":a\")) }"
         IN("a/build.gradle") "dependencies { api project(':b')\napi rootProject }",
         "dependencies=a b; a:dependencies=b ."},
        {IN("settings.gradle.kts") "include(\"a\")"
         KOTLIN "dependencies { testImplementation(project(\":a\")); runtimeOnly(\"g:n:1\") }",
         "modules=.; external=no"},
        {KOTLIN "buildscript { dependencies { classpath(\"g:n:1\") } }", "external=no"},
        {KOTLIN "dependencies { implementation(\"g:n:1\") { exclude(group = \"x\") } }", "external=yes"},
        {KOTLIN "dependencies { implementation(files(\"a.jar\")) }", "external=yes"},
        {IN("settings.gradle.kts") "includeBuild(\"lib\")"
         KOTLIN "dependencies { implementation(\"g:lib:1\") }"
         IN("lib/build.gradle.kts") PLUGIN "group = \"g\"\ngodot.isLibrary = true",
         "dependencies=lib; lib:kind=library; external=no"},
        {IN("settings.gradle.kts") "includeBuild(\"lib\")"
         KOTLIN "dependencies { implementation(\"other:lib\") }"
         IN("lib/build.gradle") "group 'g'",
         "modules=.; external=yes"},
        {IN("settings.gradle")
         "includeBuild('lib') { dependencySubstitution { substitute module('x:y') using project(':') } }"
         GROOVY "dependencies { implementation group: 'x', name: 'y' }"
         IN("lib/build.gradle"),
         "dependencies=lib"},
    };
    EXPECT_CASES(cases);
}

Test(project_modules, reads_source_roots) {
    static const Case cases[] = {
        {KOTLIN, "roots=kotlin java scala"},
        {KOTLIN "sourceSets.main { kotlin.srcDir(\"game\") }", "roots=kotlin game java scala"},
        {KOTLIN "sourceSets { main { kotlin { setSrcDirs(listOf(\"game\")) } } }", "roots=game java scala"},
        {KOTLIN "kotlin.sourceSets.main { kotlin.srcDirs(\"a\", \"b\") }", "roots=kotlin a b java scala"},
        {KOTLIN "kotlin { sourceSets[\"main\"].kotlin.srcDir(file(\"a\")) }", "roots=kotlin a java scala"},
        {KOTLIN "sourceSets.getByName(\"main\").java.srcDirs(listOf(\"a/\"))", "roots=kotlin java a scala"},
        {KOTLIN "sourceSets.named(SourceSet.MAIN_SOURCE_SET_NAME) { scala.srcDir(\"a\") }",
         "roots=kotlin java scala a"},
        {KOTLIN "sourceSets.main.get().java.setSrcDirs(emptyList<String>())", "roots=kotlin scala"},
        {KOTLIN "sourceSets { val main by getting { java.srcDir(\"$projectDir/a\") } }",
         "roots=kotlin java a scala"},
        {KOTLIN "val a = \"a\"\nthe<SourceSetContainer>()[\"main\"].java.srcDir(a + \"/b\")",
         "roots=kotlin java a/b scala"},
        {GROOVY "sourceSets { main { java { srcDirs = ['a', 'b'] } } }", "roots=kotlin a b scala"},
        {GROOVY "sourceSets.main.java.srcDirs += 'a'", "roots=kotlin java a scala"},
        {GROOVY "sourceSets {\nmain.kotlin.srcDirs 'a', 'b'\nmain.java.srcDir 'a'\n}",
         "roots=kotlin a b java scala"},
        {KOTLIN "sourceSets { test { kotlin.srcDir(pick()) }; main { resources.srcDir(\"r\") } }",
         "roots=kotlin java scala"},
        {KOTLIN "sourceSets.main { kotlin.srcDir(tasks.named(\"generate\")) }",
         "roots=kotlin java scala (computed)"},
        {KOTLIN "if (ci) sourceSets.main { kotlin.setSrcDirs(listOf(\"a\")) }",
         "roots=kotlin a java scala (computed)"},
        {KOTLIN "var a = \"a\"\na = \"b\"\nsourceSets.main { kotlin.srcDir(a) }",
         "roots=kotlin java scala (computed)"},
        {KOTLIN "val a = b + b\nval b = a + a\nsourceSets.main { kotlin.srcDir(a) }",
         "roots=kotlin java scala (computed)"},
    };
    EXPECT_CASES(cases);
}
// clang-format on
