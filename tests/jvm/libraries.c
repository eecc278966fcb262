// Games that depend on the library in kit/.
#include "tests/cli/expect.h"
#include "tests/jvm/built.h"
#include "tests/support/inputs.h"
#include "tests/support/random.h"
#include "tests/support/workspaces.h"

#include <stdlib.h>
#include <utime.h>

#define DEPENDING_ON(dependency)                                                                             \
    BUILD_SCRIPT("build.gradle.kts") "dependencies { implementation(" dependency ") }\n"
#define PUBLISHED DEPENDING_ON("\"org.example:kit:1.2\"")
#define LOCAL DEPENDING_ON("files(\"libs/kit.jar\")")
#define PLAYER(declaration) FILE_AT(PLAYER_PATH) "package game\nimport kit.*\n" IMPORTS declaration "\n"
#define HEIR                                                                                                 \
    PLAYER("@Script class Player : Actor() {\n"                                                              \
           "    @Rating var stars = 1\n"                                                                     \
           "    @godot.annotation.IntRange(0, LIMIT) var level = 1\n"                                        \
           "    @Export var home = origin()\n"                                                               \
           "    @Export var weakness = Element.ICE\n"                                                        \
           "    @Shown var score: Result = half(2)\n"                                                        \
           "}")
#define INFERRED "modules/0/modes/Inferred"
#define CACHED "home/.gradle/caches/modules-2/files-2.1/org.example/kit/1.2/"

static BuiltClasses kit;

static void set_up(void) {
    open_sandbox();
    setenv("HOME", gdj_sandbox_path(sandbox, "home").data, true);
    unsetenv("GRADLE_USER_HOME");
    kit = gdj_built_classes(sandbox->arena, STR("kit"));
    VEC_PUSH(sandbox->arena, kit, gdj_built_kotlin_module(sandbox->arena));
}

TestSuite(libraries, .init = set_up, .fini = close_sandbox);

static void expect_heir_resolved(const char *jar) {
    expect_json(GDJLS_JSON("report", PLAYER_PATH), INFERRED, "{'registers': true, 'unknown': []}");
    Str report = expect_status(0, GDJLS("report")).out;
    EXPECT_IN_ORDER(report, "Player", "stars: int", "0,5", "level: int", "0,99", "home: Vector2",
                    "weakness: int", "FIRE:4,ICE:16", "Actor", jar, "health: int", "hurt(",
                    "heal(amount: int)");
    expect_json(GDJLS_JSON("check"), "findings", "[]");
}

Test(libraries, come_from_a_file_dependency) {
    write_files(LOCAL HEIR);
    gdj_pack_classes(sandbox, "libs/kit.jar", &kit);
    expect_heir_resolved("libs/kit.jar");
}

Test(libraries, come_from_a_file_tree) {
    write_files(DEPENDING_ON("fileTree(\"libs\")") HEIR);
    gdj_pack_classes(sandbox, "libs/any.jar", &kit);
    expect_heir_resolved("libs/any.jar");
}

Test(libraries, come_from_the_gradle_cache) {
    write_files(PUBLISHED HEIR FILE_AT(CACHED "0b/kit-1.2.pom") "<groupId>com.utopia-rise</groupId>\n");
    gdj_pack_classes(sandbox, CACHED "9f/kit-1.2.jar", &kit);
    expect_heir_resolved("9f/kit-1.2.jar");
}

Test(libraries, come_from_the_local_repository) {
    write_files(PUBLISHED HEIR);
    gdj_pack_classes(sandbox, "home/.m2/repository/org/example/kit/1.2/kit-1.2.jar", &kit);
    expect_heir_resolved("1.2/kit-1.2.jar");
}

Test(libraries, come_from_the_recorded_classpath) {
    write_files(PUBLISHED HEIR);
    Str jar = gdj_pack_classes(sandbox, "elsewhere/kit.jar", &kit);
    gdj_sandbox_write(sandbox, "build/intermediates/registrar-generation/runtime-classpath.idx",
                      gdj_str_format(sandbox->arena, "%s\tfile:1:1\r\n", jar.data));
    expect_heir_resolved("elsewhere/kit.jar");
}

Test(libraries, come_from_the_bootstrap_jar) {
    write_files(PUBLISHED HEIR);
    gdj_pack_classes(sandbox, "jvm/godot-bootstrap.jar", &kit);
    expect_heir_resolved("jvm/godot-bootstrap.jar");
}

Test(libraries, come_from_the_configuration) {
    write_files(BUILD_SCRIPT("build.gradle.kts")
                    HEIR FILE_AT("gdjls.json") "{\"classpath\": [\"kit.jar\"]}\n");
    gdj_pack_classes(sandbox, "kit.jar", &kit);
    expect_heir_resolved("kit.jar");
}

Test(libraries, are_prefixed_with_their_file_name) {
    write_files(DEPENDING_ON("files(\"my-kit-1.2.jar\")") "godot { registrationNameMode = "
                                                          "RegisteredNameMode.PROJECT_PREFIX }\n" HEIR);
    gdj_pack_classes(sandbox, "my-kit-1.2.jar", &kit);
    EXPECT_IN_ORDER(GDJLS("report").out, "my_kit_1_2_Actor");
}

Test(libraries, pass_their_faults_on_to_heirs) {
    write_files(LOCAL PLAYER("@Script class Player : Faulty()"));
    gdj_pack_classes(sandbox, "libs/kit.jar", &kit);
    expect_json(GDJLS_JSON("check"), "findings",
                "[{'rule': 'internal-member', 'path': '" PLAYER_PATH "', 'member': 'secret'}]");
}

Test(libraries, give_types_that_cannot_be_registered) {
    write_files(LOCAL PLAYER("@Script class Player : Node() { @Export var purse = Purse() }"));
    gdj_pack_classes(sandbox, "libs/kit.jar", &kit);
    expect_json(GDJLS_JSON("check"), "findings",
                "[{'rule': 'unsupported-property-type', 'member': 'purse'}]");
}

#define NAMESAKE FILE_AT("src/main/kotlin/Actor.kt") "package game\n" IMPORTS "@Script class Actor : Node()\n"

Test(libraries, clash_with_the_names_of_scripts) {
    write_files(LOCAL NAMESAKE);
    gdj_pack_classes(sandbox, "libs/kit.jar", &kit);
    expect_json(GDJLS_JSON("check"), "findings", "[{'rule': 'duplicate-class-name', 'class': 'game.Actor'}]");
}

static void backdate(Str path) {
    cr_assert_eq(utime(path.data, &(struct utimbuf){1000000000, 1000000000}), 0);
}

Test(libraries, do_not_clash_when_they_are_older_than_the_build_script) {
    write_files(PUBLISHED NAMESAKE);
    backdate(gdj_pack_classes(sandbox, "jvm/godot-bootstrap.jar", &kit));
    expect_json(GDJLS_JSON("check"), "findings", "[]");
}

Test(libraries, yield_to_sources_as_these_come_and_go) {
    write_files(LOCAL HEIR);
    gdj_pack_classes(sandbox, "libs/kit.jar", &kit);
    Arena *arena = sandbox->arena;
    Workspace *live = gdj_open_sandbox(sandbox, TARGET_0_17, MODE_INFERRED, NULL);
    Str before = gdj_snapshot(arena, live), path = gdj_sandbox_path(sandbox, "src/main/kotlin/Actor.kt");
    gdj_workspace_set_text(live, path, STR("package kit\nopen class Actor\n"));
    gdj_workspace_update(live, arena);
    EXPECT_IN_ORDER(gdj_snapshot(arena, live), "no-godot-base");
    gdj_workspace_read_file(live, path);
    gdj_workspace_update(live, arena);
    cr_expect_str_eq(gdj_snapshot(arena, live).data, before.data);
    gdj_workspace_free(live);
}

Test(libraries, give_a_custom_engine_class) {
    write_files(BUILD_SCRIPT("build.gradle.kts") "godot { isCustomApiEnabled.set(true) }\n" PLAYER(
        "@Script class Player : Portal() { override fun _opened(width: Long) {} }"));
    gdj_pack_classes(sandbox, "jvm/godot-bootstrap.jar", &kit);
    expect_json(GDJLS_JSON("report"), INFERRED "/classes/0",
                "{'fqName': 'game.Player', 'godotBase': 'Portal', 'functions': [{'name': '_opened'}]}");
}

#define USER(members) PLAYER("@Script class Player : Node() {\n" members "}")

static void expect_properties(const char *properties) {
    expect_json(GDJLS_JSON("report", PLAYER_PATH), INFERRED "/classes/0/properties", properties);
    expect_json(GDJLS_JSON("report", PLAYER_PATH), INFERRED "/unknown", "[]");
    expect_json(GDJLS_JSON("check"), "findings", "[]");
}

static void write_game_with_kit(const char *files) {
    write_files(files);
    gdj_pack_classes(sandbox, "libs/kit.jar", &kit);
}

Test(libraries, give_type_aliases) {
    write_game_with_kit(LOCAL USER("@Shown @godot.annotation.IntRange(0, MOST_LIVES) var a: Result = 1\n"
                                   "private val late: Later<Double> = lazy { 1.0 }\n"
                                   "@Export var b = late.value\n"
                                   "@Export var c: kit.Timer = \"\"\n"));
    expect_properties("[{'name': 'a', 'type': 'int'}, {'type': 'double'}, {'type': 'kotlin.String'}]");
    EXPECT_IN_ORDER(GDJLS("report").out, "a: int", "0,7");
}

Test(libraries, hide_type_aliases_from_java) {
    write_game_with_kit(LOCAL FILE_AT(
        "src/main/java/Clock.java") "import kit.*;\nimport godot.api.*;\n"
                                    "@godot.annotation.Script public class Clock extends Timer {}\n");
    expect_json(GDJLS_JSON("report", "src/main/java/Clock.java"), INFERRED "/classes/0",
                "{'fqName': 'Clock', 'godotBase': 'Timer'}");
}

Test(libraries, give_top_level_functions_and_extensions) {
    write_game_with_kit(LOCAL USER("@Export var a = listOf(1, 2)\n"
                                   "@Export var b = 1.spelled()\n"
                                   "@Export var c = anchor\n"
                                   "@Export var d = half(1)\n"
                                   "@Export var e = kit.half(1.0)\n"));
    expect_properties("[{'type': 'int'}, {'type': 'kotlin.String'}, {'type': 'godot.core.Vector2'}, {'type': "
                      "'int'}, {'type': 'double'}]");
}

Test(libraries, keep_internal_and_hidden_functions_to_themselves) {
    write_game_with_kit(LOCAL USER("@Export var a = maxOf(1, 2)\n@Export var b = minOf(1, 2)\n"));
    expect_properties("[{'type': 'int'}, {'type': 'int'}]");
}

Test(libraries, share_a_package_with_sources_that_win) {
    write_game_with_kit(LOCAL FILE_AT(
        PLAYER_PATH) "package kit\n" IMPORTS "fun half(whole: Int) = \"\"\n"
                     "@Script class Player : Node() {\n"
                     "@Export var a: Result = 1\n@Export var b = half(1)\n@Export var c = half(1.0)\n}\n");
    expect_properties("[{'type': 'int'}, {'type': 'kotlin.String'}, {'type': 'double'}]");
}

Test(libraries, give_top_level_functions_without_their_list) {
    kit.count--;
    write_game_with_kit(LOCAL USER("@Export var a = spawnRate()\n"));
    expect_properties("[{'type': 'double'}]");
}

Test(libraries, give_top_level_functions_once_when_repeated) {
    write_game_with_kit(LOCAL USER("@Export var a = half(1)\n"));
    gdj_pack_classes(sandbox, "jvm/godot-bootstrap.jar", &kit);
    expect_properties("[{'type': 'int'}]");
}

#define KEEPER_PATH "src/main/kotlin/Keeper.kt"
#define UNKNOWN_RATE "[{'member': 'rate', 'reason': 'unresolved-type'}]"

static Str write_keeper(void) {
    write_files(PUBLISHED);
    Str path =
        gdj_sandbox_write(sandbox, KEEPER_PATH, gdj_input_text(sandbox->arena, "tests/jvm/kit/Keeper.kt"));
    expect_json(GDJLS_JSON("report"), INFERRED "/unknown", UNKNOWN_RATE);
    gdj_write_class_folders(sandbox, &kit);
    return path;
}

Test(libraries, the_last_build_settles_an_inferred_type) {
    write_keeper();
    expect_json(GDJLS_JSON("report"), INFERRED,
                "{'unknown': [], 'classes': [{'properties': [{'name': 'rate', 'type': 'double'}]}]}");
    backdate(gdj_sandbox_path(sandbox, "build/classes/kotlin/main/kit/Keeper.class"));
    expect_json(GDJLS_JSON("report"), INFERRED "/unknown", UNKNOWN_RATE);
}

Test(libraries, the_last_build_settles_nothing_in_unsaved_text) {
    Arena *arena = sandbox->arena;
    Str path = write_keeper();
    Workspace *live = gdj_open_sandbox(sandbox, TARGET_0_17, MODE_INFERRED, NULL);
    expect_without(gdj_snapshot(arena, live), "unresolved-type");
    gdj_workspace_set_text(
        live, path,
        STR("package kit\n" IMPORTS "@Script class Keeper : Node() { @Export var rate = other() }"));
    gdj_workspace_update(live, arena);
    EXPECT_IN_ORDER(gdj_snapshot(arena, live), "unresolved-type");
    gdj_workspace_free(live);
}

#define OTHER_PATH "src/main/kotlin/Other.kt"
#define OTHER_TEXT "package kit\n"

static void expect_unsettled_by(const char *relative, const char *text) {
    Str path = gdj_sandbox_write(sandbox, relative, gdj_str(text));
    write_keeper();
    expect_json(GDJLS_JSON("report"), INFERRED "/unknown", "[]");
    cr_assert_eq(utime(path.data, &(struct utimbuf){4000000000, 4000000000}), 0);
    expect_json(GDJLS_JSON("report"), INFERRED "/unknown", UNKNOWN_RATE);
}

Test(libraries, the_last_build_settles_nothing_after_another_source_changed) {
    expect_unsettled_by(OTHER_PATH, OTHER_TEXT);
}

Test(libraries, the_last_build_settles_nothing_after_a_build_file_changed) {
    expect_unsettled_by("gradle/libs.versions.toml", "[versions]\n");
}

Test(libraries, the_last_build_settles_nothing_after_a_library_changed) {
    write_files(FILE_AT("gdjls.json") "{\"classpath\": [\"other.jar\"]}\n");
    expect_unsettled_by("other.jar", "");
}

Test(libraries, the_last_build_settles_nothing_while_another_source_is_unsaved) {
    Arena *arena = sandbox->arena;
    Str path = gdj_sandbox_write(sandbox, OTHER_PATH, STR(OTHER_TEXT));
    write_keeper();
    Workspace *live = gdj_open_sandbox(sandbox, TARGET_0_17, MODE_INFERRED, NULL);
    expect_without(gdj_snapshot(arena, live), "unresolved-type");
    gdj_workspace_set_text(live, path, STR(OTHER_TEXT "// a"));
    gdj_workspace_update(live, arena);
    EXPECT_IN_ORDER(gdj_snapshot(arena, live), "unresolved-type");
    gdj_workspace_set_text(live, path, STR(OTHER_TEXT "// ab"));
    cr_expect_eq(gdj_workspace_update(live, arena).checked.count, 1);
    gdj_workspace_read_file(live, path);
    gdj_workspace_update(live, arena);
    expect_without(gdj_snapshot(arena, live), "unresolved-type");
    gdj_workspace_free(live);
}

static void truncate_class(const char *location) {
    VEC_EACH (class, kit)
        class->bytes.length /= gdj_str_is(class->location, location) ? 2 : 1;
}

Test(libraries, damaged_entries_give_one_warning_and_leave_the_rest) {
    write_files(LOCAL HEIR);
    truncate_class("kit/Element.class");
    truncate_class("kit/Faulty.class");
    gdj_pack_classes(sandbox, "libs/kit.jar", &kit);
    expect_json(GDJLS_JSON("check"), "findings",
                "[{'rule': 'unreadable-library', 'severity': 'warning', 'path': 'libs/kit.jar'}]");
    expect_json(GDJLS_JSON("report"), INFERRED "/classes/0", "{'fqName': 'game.Player'}");
}

Test(libraries, a_damaged_class_file_is_named_and_leaves_the_rest) {
    write_files(BUILD_SCRIPT("build.gradle.kts"));
    truncate_class("kit/Faulty.class");
    gdj_write_class_folders(sandbox, &kit);
    CommandResult result = expect_status(0, GDJLS("report", "--from", "classes"));
    EXPECT_IN_ORDER(result.out, "Actor", "kit/Actor.class", "health: int");
    EXPECT_IN_ORDER(result.err, "kit/Faulty.class:1:1: warning[unreadable-library]");
    cr_expect_eq(gdj_str_find(result.err, STR("\n")) + 1, (ptrdiff_t)result.err.length);
}

// Some changes are to letters, so that the file still parses and its names and signatures are what is
// damaged.
static Str mutated(Arena *arena, Str bytes, uint64_t *state) {
    static const char punctuation[] = "<>;:[()L/$.*T\t`";
    char *copy = (char *)gdj_str_copy(arena, bytes).data;
    for (uint32_t count = 1 + gdj_random_below(state, UINT32_MAX) % 4; count; count--) {
        char *byte = &copy[gdj_random_below(state, UINT32_MAX) % bytes.length];
        uint32_t choice = gdj_random_below(state, UINT32_MAX);
        *byte = (char)(choice % 2 && *byte >= 'A' ? punctuation[choice / 2 % (sizeof punctuation - 1)]
                                                  : (char)(choice / 2));
    }
    return (Str){copy, gdj_random_below(state, UINT32_MAX) % 16
                           ? bytes.length
                           : gdj_random_below(state, UINT32_MAX) % bytes.length};
}

// Returns whether the JAR was called unreadable. The game's other script must be checked whatever it holds.
static bool analyse_with_jar(void) {
    Arena *arena = gdj_arena_new();
    Workspace *workspace = gdj_open_sandbox(sandbox, TARGET_0_17, MODE_INFERRED, NULL);
    EXPECT_IN_ORDER(gdj_snapshot(arena, workspace), "Door.kt");
    cr_assert_eq(
        gdj_workspace_findings(workspace, arena, gdj_sandbox_path(sandbox, "src/main/kotlin/Door.kt")).count,
        1);
    Analysis *analysis = workspace->analyses.items[0];
    VEC_EACH (class, analysis->compiled_files.items[0]->declared->classes)
        VEC_EACH (member, gdj_listed_members(arena, analysis, *class, MODE_AUTOMATIC))
            gdj_describe(*member, MODE_AUTOMATIC);
    uint32_t warnings =
        gdj_workspace_findings(workspace, arena, gdj_sandbox_path(sandbox, "libs/kit.jar")).count;
    cr_assert_leq(warnings, 1);
    gdj_workspace_free(workspace);
    gdj_arena_free(arena);
    return warnings;
}

enum { MUTATION_ROUNDS = 400 };

Test(libraries, survive_mutated_classes) {
    write_files(LOCAL HEIR BROKEN_DOOR);
    uint32_t unreadable = 0;
    for (uint64_t round = 0, state = 1; round < MUTATION_ROUNDS; round++) {
        BuiltClasses classes = {0};
        VEC_EACH (class, kit) {
            VEC_PUSH(sandbox->arena, classes, *class);
            if (gdj_random_below(&state, UINT32_MAX) % 3 == 0)
                VEC_LAST(classes).bytes = mutated(sandbox->arena, class->bytes, &state);
        }
        gdj_pack_classes(sandbox, "libs/kit.jar", &classes);
        unreadable += analyse_with_jar();
    }
    cr_expect(unreadable > 0 && unreadable < MUTATION_ROUNDS, "%u were unreadable", unreadable);
}

Test(libraries, survive_mutated_jars) {
    write_files(LOCAL HEIR BROKEN_DOOR);
    Str jar = gdj_input_text(sandbox->arena, gdj_pack_classes(sandbox, "libs/kit.jar", &kit).data);
    uint32_t unreadable = 0;
    for (uint64_t round = 0, state = 2; round < MUTATION_ROUNDS; round++) {
        gdj_sandbox_write(sandbox, "libs/kit.jar", mutated(sandbox->arena, jar, &state));
        unreadable += analyse_with_jar();
    }
    cr_expect_gt(unreadable, MUTATION_ROUNDS / 2);
}
