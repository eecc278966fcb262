#include "analysis/ide/modes.h"
#include "tests/cli/expect.h"
#include "tests/support/workspaces.h"

TestSuite(cli_modes, .init = open_sandbox, .fini = close_sandbox);

#define PLUGIN PLUGINS_AT("0.17.1-4.7.2")
#define NEW_PLUGIN "plugins { id(\"com.utopia-rise.godot-jvm\") version \"1.0.1\" }\n"
#define MODE_IMPORT "import godot.annotation.processor.classgraph.AnnotationProcessingMode\n"
#define SETS(mode) "annotationProcessingMode.set(AnnotationProcessingMode." mode ")"
#define COMPONENT "<component name=\"GodotKotlinRegistrationSettings\""
#define OPTION(mode) "<option name=\"mode\" value=\"" mode "\" />"
#define PROJECT(inside) "<project version=\"4\">\n" inside "</project>\n"
#define INTELLIJ(mode) PROJECT("  " COMPONENT ">\n    " OPTION(mode) "\n  </component>\n")
#define XML ".idea/workspace.xml"

static void put(const char *path, const char *text) {
    gdj_sandbox_write(sandbox, path, gdj_str(text));
}

static void write_game(const char *script, const char *xml) {
    put("build.gradle.kts", script);
    put(XML, xml);
    put(PLAYER_PATH, IMPORTS "@Script class Player : Node() {\n"
                             "    override fun _ready() {}\n"
                             "    fun heal() {}\n"
                             "    @Register fun jump() {}\n"
                             "}\n");
}

#define CHECK_MODES(...)                                                                                     \
    GDJLS("check", "--output-format=concise", "--select", "mode-mismatch,mode-difference", __VA_ARGS__).out

static void expect_output(Str got, const char *wanted) {
    cr_expect_str_eq(got.data, wanted, "got\n%s\nexpected\n%s", got.data, wanted);
}

Test(cli_modes, lists_what_only_one_side_registers) {
    write_game(PLUGIN, INTELLIJ("Explicit"));
    expect_output(CHECK_MODES("."),
                  "build.gradle.kts:1:11: warning[mode-mismatch]: IntelliJ's Godot plugin is set to "
                  "Explicit, but the build "
                  "uses Inferred; only the build registers `Player._ready`; set one to the other\n");
    EXPECT_IN_ORDER(GDJLS("check").out, PLAYER_PATH ":5:18: only the build registers `Player._ready`\n");
    write_game(PLUGIN "godot {\n    " SETS("Explicit") "\n}\n", INTELLIJ("Automatic"));
    EXPECT_IN_ORDER(CHECK_MODES("."), "build.gradle.kts:3:5: warning",
                    "only Automatic registers `Player._ready`, `Player.heal`;");
}

Test(cli_modes, marks_declarations_only_where_the_editors_mode_is_shown) {
    write_game(PLUGIN "godot { " SETS("Explicit") " }\n", INTELLIJ("Automatic"));
    expect_without(CHECK_MODES("--mode=inferred"), "mode-difference");
    EXPECT_IN_ORDER(CHECK_MODES("--mode=automatic"),
                    ":5:18: warning[mode-difference]: Godot will not see `_ready`",
                    ":6:9: info[mode-difference]: Godot will not see `heal`");
    put(XML, INTELLIJ("Explicit"));
    expect_output(CHECK_MODES("--mode=automatic"), "");
}

Test(cli_modes, only_supposes_the_default_without_the_targets_component) {
    write_game(PLUGIN, PROJECT(""));
    expect_output(CHECK_MODES("."), "");
    write_game(NEW_PLUGIN "godot.registration." SETS("Explicit") "\n", INTELLIJ("Explicit"));
    EXPECT_IN_ORDER(CHECK_MODES("."), "info[mode-mismatch]", "if it is installed, is set to Inferred");
    put(XML, PROJECT("<component name=\"GodotJvmRegistrationSettings\"/><component name=\"Other\">" OPTION(
                 "Explicit") "</component>"));
    EXPECT_IN_ORDER(CHECK_MODES("."), "warning[mode-mismatch]", "is set to Inferred");
}

Test(cli_modes, reads_the_file_however_it_is_saved) {
    write_game(PLUGIN, "\xEF\xBB\xBF<?xml version='1.0' encoding='UTF-8'?>\r\n<project>\r\n<!-- é " COMPONENT
                       "/> -->\r\n" COMPONENT
                       "><option value='Ex&#112;licit'\r\n name='mode'></option></component></project>");
    EXPECT_IN_ORDER(CHECK_MODES("."), "is set to Explicit");
}

Test(cli_modes, is_silent_when_a_mode_is_not_known) {
    static const char *const files[] = {"", "<project>" COMPONENT ">" OPTION("Explicit"), INTELLIJ("Later"),
                                        "<!DOCTYPE project>" INTELLIJ("Explicit")};
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        write_game(PLUGIN "godot { " SETS("Automatic") " }\n", files[i]);
        expect_output(CHECK_MODES("."), "");
    }
    write_game(PLUGIN "godot { annotationProcessingMode.set(pick()) }\n", INTELLIJ("Explicit"));
    expect_output(CHECK_MODES("."), "");
    put("gdjls.json", "{\"mode\": \"automatic\"}");
    EXPECT_IN_ORDER(CHECK_MODES("."), "build.gradle.kts:2:9", "the build uses Automatic");
}

Test(cli_modes, judges_each_module) {
    put("settings.gradle.kts", "include(\"a\", \"b\")\n");
    put("a/build.gradle.kts", PLUGIN "godot { " SETS("Explicit") " }\n");
    put("b/build.gradle.kts", PLUGIN);
    put("a/src/main/kotlin/A.kt", IMPORTS "@Script class A : Node()");
    put("b/src/main/kotlin/B.kt", IMPORTS "@Script class B : Node()");
    put(XML, INTELLIJ("Explicit"));
    expect_output(CHECK_MODES("."),
                  "b/build.gradle.kts:1:11: warning[mode-mismatch]: IntelliJ's Godot plugin is set to "
                  "Explicit, but the build "
                  "of `b` uses Inferred; no declaration is known to differ yet; set one to the other\n");
}

// Applies the mismatch's fix of that title, and returns the new text. Afterwards the modes must agree.
static Str fixed(const char *script_name, const char *title) {
    Arena *arena = gdj_arena_new();
    Str error, result = STR("no fix"), path = gdj_sandbox_path(sandbox, script_name);
    Workspace *workspace =
        gdj_workspace_new(arena, gdj_project_discover(arena, sandbox->root, &error), (WorkspaceOptions){0});
    gdj_survey(workspace, &gdj_mode_survey);
    VEC_EACH (finding, gdj_workspace_findings(workspace, arena, path)) {
        VEC_EACH (fix, gdj_workspace_fixes(arena, workspace, path, finding)) {
            if (!gdj_str_starts_with(fix->title, gdj_str(title)))
                continue;
            const FileEdits *file = fix->files.items;
            cr_assert_eq(fix->safety, FIX_CHOICE);
            result = gdj_apply_edits(sandbox->arena, gdj_workspace_text(workspace, arena, file->path),
                                     &file->edits);
            gdj_sandbox_write(sandbox, file->path.data + sandbox->root.length + 1, result);
            expect_output(CHECK_MODES("."), "");
        }
    }
    gdj_workspace_free(workspace);
    return result;
}

Test(cli_modes, sets_the_builds_mode) {
    static const char *const cases[][2] = {
        {PLUGIN, MODE_IMPORT "\n" PLUGIN "\ngodot {\n    " SETS("Explicit") "\n}\n"},
        {MODE_IMPORT PLUGIN "godot { " SETS("Automatic") " }",
         MODE_IMPORT PLUGIN "godot { " SETS("Explicit") " }"},
        {"@file:Suppress(\"a\")\nimport a.B\n" PLUGIN "godot { // Ours.\n\tisLibrary = false\n}",
         "@file:Suppress(\"a\")\n" MODE_IMPORT "import a.B\n" PLUGIN
         "godot { // Ours.\n\t" SETS("Explicit") "\n\tisLibrary = false\n}"},
        {MODE_IMPORT PLUGIN "godot { isLibrary = false }",
         MODE_IMPORT PLUGIN "godot { " SETS("Explicit") "; isLibrary = false }"},
        {"import a.AnnotationProcessingMode.Automatic\n" PLUGIN "godot.annotationProcessingMode = Automatic",
         MODE_IMPORT "import a.AnnotationProcessingMode.Automatic\n" PLUGIN
                     "godot.annotationProcessingMode = AnnotationProcessingMode.Explicit"},
        {"apply(plugin = \"com.utopia-rise.godot-kotlin-jvm\")\n", MODE_IMPORT
         "import godot.gradle.GodotExtension\n\napply(plugin = \"com.utopia-rise.godot-kotlin-jvm\")\n"
         "\nconfigure<GodotExtension> {\n    " SETS("Explicit") "\n}\n"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        write_game(cases[i][0], INTELLIJ("Explicit"));
        expect_output(fixed("build.gradle.kts", "Set the build's mode to Explicit"), cases[i][1]);
    }
}

Test(cli_modes, sets_the_builds_mode_in_groovy_and_for_a_newer_target) {
    put(PLAYER_PATH, IMPORTS "@Script class Player : Node()");
    put(XML, PROJECT("<component name=\"GodotJvmRegistrationSettings\">" OPTION("Explicit") "</component>"));
    put("build.gradle", "plugins {\r\n  id 'com.utopia-rise.godot-jvm' version '1.0.1'\r\n}");
    EXPECT_IN_ORDER(
        fixed("build.gradle", "Set the build's"),
        "'1.0.1'\r\n}\r\n\r\ngodot {\r\n registration.annotationProcessingMode = 'Explicit'\r\n}\r\n");
    put(XML, PROJECT(""));
    EXPECT_IN_ORDER(fixed("build.gradle", "Set the build's"), "annotationProcessingMode = 'Inferred'\r\n");
}

Test(cli_modes, sets_intellijs_mode) {
    static const char *const files[] = {INTELLIJ("Automatic"), PROJECT("  " COMPONENT " />\n"),
                                        PROJECT("  " COMPONENT ">\n  </component>\n"), PROJECT("")};
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        write_game(PLUGIN "godot { " SETS("Explicit") " }\n", files[i]);
        expect_output(fixed("build.gradle.kts", "Set IntelliJ's mode to Explicit"), INTELLIJ("Explicit"));
    }
}
