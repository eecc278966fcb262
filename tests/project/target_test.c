#include "tests/project/expect.h"

#define NEW_ID "com.utopia-rise.godot-jvm"
#define OLD_ID "com.utopia-rise.godot-kotlin-jvm"

// clang-format off
Test(project_target, follows_the_version) {
    static const Case cases[] = {
        {IN("build.gradle.kts") "plugins { id(\"" NEW_ID "\") version \"1.0.1\" }",
         "target=1.0; evidence=plugin version 1.0.1"},
        {IN("build.gradle.kts") "plugins { id(\"" NEW_ID "\") version \"1.0.0-rc1\" }", "target=1.0"},
        {IN("build.gradle.kts") "plugins { id(\"" NEW_ID "\") version \"1.0.0-dev3\" }", "target=1.0"},
        {IN("build.gradle.kts") "plugins { id(\"" NEW_ID "\") version \"1.0.0-dev10\" }", "target=1.0"},
        {IN("build.gradle.kts") "plugins { id(\"" NEW_ID "\") version \"2.3.0\" }", "target=1.0"},
        {IN("build.gradle.kts") "plugins { id(\"" NEW_ID "\") version \"1.0.0-dev2\" }", "target=0.17"},
        {IN("build.gradle.kts") "plugins { id(\"" NEW_ID "\") version \"1.0.0-dev1-ab12cd3-SNAPSHOT\" }",
         "target=0.17"},
        {IN("build.gradle.kts") "plugins { id(\"" OLD_ID "\") version \"0.18.0-4.8.0\" }", "target=1.0"},
        {IN("build.gradle.kts") "plugins { id(\"" OLD_ID "\") version \"0.17.1-4.7.2\" }", "target=0.17"},
        {IN("build.gradle.kts") "plugins { id(\"" OLD_ID "\") version \"0.16.3-4.6.3\" }", "target=0.16"},
        {IN("build.gradle.kts") "plugins { id(\"" OLD_ID "\") version \"0.15.0-4.6\" }", "target=0.16"},
        {IN("build.gradle.kts") "plugins { id(\"" OLD_ID "\") version \"0.14.3-4.5.1\" }", "target=0.14"},
        {IN("build.gradle.kts") "plugins { id(\"" OLD_ID "\") version \"0.11.0-4.3\" }", "target=0.14"},
        {IN("build.gradle.kts") "plugins { id(\"" OLD_ID "\") version \"0.9.1-4.2.2\" }",
         "target=0.14(older)"},
    };
    EXPECT_CASES(cases);
}

Test(project_target, finds_the_version) {
    static const Case cases[] = {
        {IN("build.gradle.kts") "plugins { id(\"" OLD_ID "\").version(\"0.16.0\") }", "target=0.16"},
        {IN("build.gradle") "plugins {\nid '" OLD_ID "' version '0.16.0'\nid 'idea'\n}", "target=0.16"},
        {IN("build.gradle.kts") "plugins { id(\"" OLD_ID "\") }"
         IN("settings.gradle.kts") "pluginManagement { plugins { id(\"" OLD_ID "\") version \"0.16.0\" } }",
         "target=0.16; evidence-in=settings.gradle.kts"},
        {IN("build.gradle.kts") "plugins { id(\"" OLD_ID "\") }"
         IN("gradle.properties") "a=1\n#v=1\rv = 0.16.0\r\nv2=1"
         IN("settings.gradle.kts")
         "pluginManagement {\n"
         "val v: String by settings\n"
         "plugins { id(\"" OLD_ID "\") version v }\n"
         "}",
         "target=0.16; evidence-in=gradle.properties"},
        {IN("build.gradle") "plugins { id '" OLD_ID "' version \"${v}\" }"
         IN("gradle.properties") "v=0.16.0",
         "target=0.16"},
        {IN("build.gradle.kts")
         "plugins { id(\"" OLD_ID "\") version providers.gradleProperty(\"a.v\").get() }"
         IN("gradle.properties") "a.v=0.16.0",
         "target=0.16"},
        {IN("build.gradle.kts") "plugins { val v = \"0.16.0\"; id(\"" OLD_ID "\") version \"$v-4.6.3\" }",
         "evidence=plugin version 0.16.0-4.6.3"},
        {IN("build.gradle.kts") "plugins { id(\"" OLD_ID "\") }"
         IN("settings.gradle.kts")
         "pluginManagement { resolutionStrategy.eachPlugin {\n"
         "if (requested.id.id == \"other\") useVersion(\"0.14.0\")\n"
         "if (requested.id.id == \"" OLD_ID "\") { useVersion(\"0.16.0\") } } }",
         "target=0.16"},
        {IN("build.gradle.kts") "plugins { id(\"" OLD_ID "\") }"
         IN("settings.gradle.kts")
         "pluginManagement { resolutionStrategy.eachPlugin { "
         "useModule(\"com.utopia-rise:godot-gradle-plugin:0.16.0\") } }",
         "target=0.16"},
        {IN("build.gradle.kts") "plugins { id(\"" OLD_ID "\") version \"0.16.0\" apply false }"
         IN("settings.gradle.kts") "include(\"a\")"
         IN("a/build.gradle.kts") "plugins { id(\"" OLD_ID "\") }",
         "modules=a; a:target=0.16"},
        {IN("build.gradle.kts")
         "buildscript { dependencies { classpath(\"com.utopia-rise:godot-gradle-plugin:0.16.0\") } }\n"
         "apply(plugin = \"" OLD_ID "\")",
         "target=0.16"},
        {IN("build.gradle")
         "buildscript {\n"
         "ext.v = '0.16.0'\n"
         "dependencies { classpath \"com.utopia-rise:godot-gradle-plugin:$v\" }\n"
         "}\n"
         "apply plugin: '" OLD_ID "'",
         "target=0.16"},
        {IN("build.gradle")
         "buildscript { dependencies { classpath group: 'com.utopia-rise', name: 'godot-gradle-plugin', "
         "version: '0.16.0' } }\n"
         "apply { plugin '" OLD_ID "' }",
         "target=0.16"},
    };
    EXPECT_CASES(cases);
}

Test(project_target, reads_the_catalogue) {
    static const Case cases[] = {
        {IN("build.gradle.kts") "plugins { alias(libs.plugins.godot.jvm) }"
         IN("gradle/libs.versions.toml")
         "[versions]\n"
         "g-v = \"0.16.0\" # old\n"
         "[plugins]\n"
         "godot-jvm = { id = \"" OLD_ID "\", version.ref = \"g-v\" }",
         "target=0.16; evidence-in=libs.versions.toml"},
        {IN("build.gradle.kts") "plugins { alias(libs.plugins.my.engine) }"
         IN("gradle/libs.versions.toml") "[plugins]\r\nmy_engine = '" OLD_ID ":0.16.0'\r\n",
         "target=0.16"},
        {IN("build.gradle.kts") "plugins { alias(libs.plugins.g) }"
         IN("gradle/libs.versions.toml")
         "[plugins.g]\n"
         "id = \"" OLD_ID "\"\n"
         "version = { strictly = \"0.16.0\" }",
         "target=0.16"},
        {IN("build.gradle.kts") "plugins { alias(libs.plugins.g) }"
         IN("gradle/libs.versions.toml") "[plugins]\n\"g\" = { id = \"" NEW_ID "\" }",
         "target=1.0"},
        {IN("build.gradle.kts") "plugins { id(\"" OLD_ID "\") version libs.versions.g.get() }"
         IN("gradle/libs.versions.toml") "[versions]\ng = \"0.16.0\"",
         "target=0.16"},
        {IN("build.gradle") "plugins { alias deps.plugins.g }"
         IN("settings.gradle.kts")
         "dependencyResolutionManagement { versionCatalogs { create(\"deps\") { from(files(\"d.toml\")) } } }"
         IN("d.toml") "[plugins]\ng = \"" OLD_ID ":0.16.0\"",
         "target=0.16"},
        {IN("build.gradle.kts") "plugins { alias(libs.plugins.g) }"
         IN("gradle/libs.versions.toml") "[plugins]\n# g = \"" OLD_ID ":0.16.0\"\n= = [",
         "kind=loose"},
    };
    EXPECT_CASES(cases);
}

Test(project_target, follows_conventions) {
    static const Case cases[] = {
        {IN("build.gradle.kts") "plugins { id(\"mine\") }"
         IN("buildSrc/src/main/kotlin/mine.gradle.kts")
         "plugins { id(\"" OLD_ID "\") }\n"
         "godot.annotationProcessingMode = Explicit"
         IN("buildSrc/build.gradle.kts")
         "dependencies { implementation(\"" OLD_ID ":" OLD_ID ".gradle.plugin:0.16.0\") }",
         "kind=game; target=0.16; mode=Explicit"},
        {IN("build.gradle.kts") "plugins { `my-game` }\ngodot.annotationProcessingMode = Automatic"
         IN("settings.gradle.kts") "pluginManagement { includeBuild(\"build-logic\") }"
         IN("build-logic/build.gradle.kts")
         IN("build-logic/src/main/kotlin/my-game.gradle.kts")
         PLUGIN "godot.annotationProcessingMode = Explicit",
         "kind=game; mode=Automatic"},
        {IN("build.gradle.kts") "plugins { id(\"a.b\") }"
         IN("buildSrc/build.gradle.kts") "dependencies { implementation(libs.godot) }"
         IN("buildSrc/gradle/libs.versions.toml")
         "[libraries]\n"
         "godot = { group = \"com.utopia-rise\", name = \"godot-gradle-plugin\", version = \"0.16.0\" }"
         IN("buildSrc/src/main/kotlin/a/b.gradle.kts") "plugins { id(\"c\") }"
         IN("buildSrc/src/main/groovy/c.gradle") "plugins { id 'a.b'; id '" OLD_ID "' }",
         "kind=game; target=0.16"},
        {IN("build.gradle.kts") "plugins { id(\"mine\") }"
         IN("buildSrc/build.gradle.kts")
         "gradlePlugin { plugins { register(\"m\") { id = \"mine\"; implementationClass = \"a.Mine\" } } }"
         IN("buildSrc/src/main/kotlin/a/Mine.kt")
         "class Mine : Plugin<Project> {\n"
         "override fun apply(target: Project) = with(target) {\n"
         "pluginManager.apply(\"" NEW_ID "\")\n"
         "the<GodotExtension>().annotationProcessingMode.set(Explicit)\n"
         "} }",
         "kind=game; mode=Inferred(computed); sources="},
        {GROOVY "apply from: \"$rootDir/g.gradle\""
         IN("g.gradle") "apply from: 'g.gradle'\ngodot.annotationProcessingMode = 'Explicit'",
         "mode=Explicit"},
        {IN("build.gradle.kts") "apply<godot.gradle.GodotPlugin>()", "kind=game; target=1.0"},
    };
    EXPECT_CASES(cases);
}

Test(project_target, sees_no_plugin_where_none_is_applied) {
    static const Case cases[] = {
        {IN("build.gradle.kts") "plugins { id(\"" NEW_ID "\") version \"1.0.1\" apply false }", "kind=loose"},
        {IN("build.gradle.kts") "plugins { id(\"" NEW_ID "\").version(\"1.0.1\").apply(false) }",
         "kind=loose"},
        {IN("build.gradle.kts") "plugins {\n// id(\"" NEW_ID "\")\n}", "kind=loose; target=documented"},
        {IN("settings.gradle.kts")
         "pluginManagement { resolutionStrategy.eachPlugin { "
         "useModule(\"com.utopia-rise:godot-gradle-plugin:1.0.1\") } }",
         "kind=loose"},
    };
    EXPECT_CASES(cases);
}

Test(project_target, weighs_other_evidence) {
    static const Case cases[] = {
        {IN("build.gradle.kts") "plugins { id(\"" NEW_ID "\") }"
         IN("godot_kotlin_configuration.json"),
         "target=1.0; evidence=plugin " NEW_ID},
        {IN("build.gradle.kts") "plugins { id(\"" OLD_ID "\") version pick() }"
         IN("godot_jvm_configuration.json"),
         "target=0.17; evidence=plugin " OLD_ID},
        {IN("build.gradle.kts") "plugins { id(\"" OLD_ID "\") }\ngodot { classPrefix.set(\"A\") }",
         "target=0.16; evidence=setting classPrefix"},
        {IN("build.gradle.kts") "plugins { id(\"" OLD_ID "\") }\ngodot.annotationProcessingMode = Explicit"
         IN("src/main/kotlin/A.kt") "import godot.annotation.RegisterClass",
         "target=0.17"},
        {IN("build.gradle.kts") "plugins { id(\"" OLD_ID "\") }"
         IN("src/main/kotlin/A.kt") "import godot.annotation.RegisterClass",
         "target=0.16"},
        {IN("addons/jvm/jvm.gdextension") IN("A.kt") "import godot.annotation.RegisterClass", "target=1.0"},
        {IN("godot_jvm_configuration.json"), "target=1.0; evidence=file godot_jvm_configuration.json"},
        {IN("godot_kotlin_configuration.json") IN("A.kt") "import godot.annotation.Script", "target=0.17"},
        {IN("godot_kotlin_configuration.json")
         IN("A.kt") "import godot.annotation.RegisterClass",
         "target=0.16"},
        {IN("A.kt") "import godot.annotation.Script\nimport godot.api.Node", "target=documented"},
        {IN("A.kt") "import godot.annotation.RegisterClass", "target=0.16; evidence=import of RegisterClass"},
        {IN("A.kt") "import godot.annotation.RegisterClass" IN("B.java") "import godot.Node;", "target=0.14"},
        {IN("A.kt") "import godot.annotation.*\n@RegisterClass class A", "target=0.16"},
        {IN("A.scala") "import godot.annotation.{Export, RegisterClass}", "target=0.16"},
        {IN("A.java") "import godot.annotation.Storage;", "target=1.0"},
        {IN("A.kt") "import godot.annotation.Subgroup", "target=1.0"},
        {IN("A.kt") "// import godot.annotation.RegisterClass\nimport game.Group", "target=documented"},
    };
    EXPECT_CASES(cases);
}
// clang-format on
