// What docs/limits.md promises, through the command, under caps on time and memory.
#include "analysis/fixes/silence.h"
#include "analysis/project/disk.h"
#include "tests/robustness/caps.h"
#include "tests/support/built_game.h"
#include "tests/support/numbered.h"
#include "tests/support/workspaces.h"

#include <signal.h>
#include <sys/stat.h>
#include <unistd.h>

enum { MANY = 10000, MOST_TOKENS = 1000000 };

TestSuite(limits, .init = open_capped_sandbox, .fini = close_sandbox, .timeout = 600);

static Str write_repeated(const char *path, const char *head, const char *item, int count, const char *tail) {
    Str text = gdj_repeated(sandbox->arena, head, item, (uint32_t)count, tail);
    gdj_sandbox_write(sandbox, path, text);
    return text;
}

static Str write_player(const char *member, int count) {
    write_files(BUILD_SCRIPT("build.gradle.kts"));
    return write_repeated(PLAYER_PATH, IMPORTS "@Script class Player : godot.api.Node2D() {\n", member, count,
                          "}\n");
}

// In the order of their findings. GAME's warning for `mana` comes between the last two.
static const char *const sources[] = {"src/main/java/A.java", "src/main/kotlin/B.kt",
                                      "src/main/scala/C.scala"};

static void write_in_each_language(const char *head, const char *item, int count, const char *tail) {
    write_files(GAME);
    for (size_t i = 0; i < COUNT_OF(sources); i++)
        write_repeated(sources[i], head, item, count, tail);
}

static void expect_each_refused_alone(const char *words) {
    EXPECT_IN_ORDER(checked(1), "A.java:", words, "B.kt:", words, "`mana`", "C.scala:", words);
}

// These files have no blocks on disk, and are larger than the cap on memory.
Test(limits, a_file_of_too_many_bytes_is_refused_alone) {
    write_in_each_language("", "", 0, "");
    for (size_t i = 0; i < COUNT_OF(sources); i++)
        cr_assert_eq(truncate(gdj_sandbox_path(sandbox, sources[i]).data, 2LL * MOST_DATA_BYTES), 0);
    expect_each_refused_alone("larger than 16 MiB");
}

Test(limits, a_file_of_too_many_tokens_is_refused_alone) {
    write_in_each_language("", "(", MOST_TOKENS + 1, "");
    expect_each_refused_alone("more than 1,000,000 tokens");
}

Test(limits, a_file_of_too_many_ignores_is_refused_alone) {
    write_in_each_language("", "// gdjls: ignore[x]\n", 700000, "");
    expect_each_refused_alone("more than 50,000 ignores");
    write_in_each_language("// gdjls: ignore[", "x,", 50001, "]\n");
    expect_each_refused_alone("more than 50,000 ignores");
}

Test(limits, as_many_projects_as_a_settings_script_holds_are_read) {
    write_files(GAME);
    write_repeated("settings.gradle.kts", "", "include(\"m#\")\n", 55000, "");
    EXPECT_IN_ORDER(checked(0), "`mana`");
}

Test(limits, sources_that_lie_too_deep_are_refused) {
    Str folder = gdj_repeated(sandbox->arena, "src/main/kotlin/", "a/", 128, "");
    write_files(BUILD_SCRIPT("build.gradle.kts"));
    write_repeated(gdj_str_concat(sandbox->arena, folder, STR("A.kt")).data, "class A\n", "", 0, "");
    checked(0);
    write_repeated(gdj_str_concat(sandbox->arena, folder, STR("a/B.kt")).data, "class B\n", "", 0, "");
    EXPECT_IN_ORDER(checked(2), "more than 128 folders deep");
}

Test(limits, a_file_of_too_many_wildcards_is_refused_alone) {
    write_in_each_language("", "import p.q#.*;\n", MANY, "class A {}\n");
    expect_each_refused_alone("more than 256 wildcard imports");
}

Test(limits, a_file_of_too_many_imports_of_one_name_is_refused_alone) {
    write_in_each_language("", "import p.q#.Z;\n", MANY, "class A {}\n");
    expect_each_refused_alone("more than 256 imports of one name");
}

Test(limits, a_file_of_too_many_package_clauses_is_refused_alone) {
    write_files(GAME);
    write_repeated(sources[2], "", "package p#\n", 10 * MANY, "class A\n");
    EXPECT_IN_ORDER(checked(1), "`mana`", "C.scala:", "more than 256 package clauses");
}

Test(limits, a_file_of_too_many_type_parameters_is_refused_alone) {
    write_files(GAME);
    write_repeated(sources[0], "class A<T", ", T#", 256, "> {}\n");
    write_repeated(sources[1], "class B<T", ", T#", 10 * MANY, ">\n");
    write_repeated(sources[2], "class C[T", ", T#", 256, "]\n");
    expect_each_refused_alone("more than 256 type parameters");
}

Test(limits, a_file_of_too_many_classes_of_one_name_is_refused_alone) {
    write_in_each_language("", "class A {}\n", MANY, "");
    expect_each_refused_alone("more than 256 classes of one name");
}

Test(limits, many_classes_may_each_hold_one_of_the_same_name) {
    write_in_each_language("", "class A# { class State {} }\n", MANY / 10, "");
    expect_without(checked(0), "syntax-error");
}

Test(limits, templates_that_are_nested_too_deeply_are_refused_with_the_limit) {
    enum { DEPTH = 100 };
    StrBuilder closers = {.arena = sandbox->arena};
    gdj_append_char(&closers, '1');
    for (int i = 0; i < DEPTH; i++)
        gdj_append(&closers, STR("}\""));
    write_files(GAME);
    write_repeated(sources[1], "val b = ", "\"(${", DEPTH, gdj_built(&closers).data);
    write_repeated(sources[2], "val c = ", "s\"(${", DEPTH, gdj_built(&closers).data);
    EXPECT_IN_ORDER(checked(1), "B.kt:1:9:", "more than 32 templates",
                    "C.scala:1:9:", "more than 32 templates");
}

Test(limits, a_signature_of_too_many_tokens_is_refused_with_the_limit) {
    write_files(GAME);
    write_repeated(sources[0], "class A { int a", ", a#", MANY, "; }\n");
    write_repeated(sources[2], "class C { def f(a: Int", ", a#: Int", MANY, ") = 1 }\n");
    EXPECT_IN_ORDER(checked(1), "A.java:", "2,048 tokens", "C.scala:", "2,048 tokens");
}

static void write_nested_type(const char *path, const char *head, const char *opener, const char *closer,
                              int depth) {
    write_repeated(path, gdj_repeated(sandbox->arena, head, opener, (uint32_t)depth, "Int").data, closer,
                   depth, ") = 1 }\n");
}

Test(limits, types_may_be_nested_up_to_the_limit) {
    write_files(GAME);
    for (int excess = 0; excess <= 1; excess++) {
        write_nested_type(sources[1], "class B { fun f(a: ", "List<", ">", 100 + excess);
        write_nested_type(sources[2], "class C { def f(a: ", "List[", "]", 63 + excess);
        if (!excess)
            checked(0);
    }
    EXPECT_IN_ORDER(checked(1), "B.kt:", "more than 100 types", "`mana`",
                    "C.scala:", "more than 64 brackets");
}

Test(limits, a_chain_of_too_many_annotations_leaves_a_verdict_unknown) {
    enum { LINKS = 200 };
    StrBuilder chain = {.arena = sandbox->arena};
    gdj_append(&chain, STR(IMPORTS "@Export annotation class M0\n"));
    for (int i = 0; i < LINKS; i++)
        gdj_append_format(&chain, "@M%d annotation class M%d\n", i, i + 1);
    gdj_sandbox_write(sandbox, "src/main/kotlin/Chain.kt", gdj_built(&chain));
    write_player("    @M50 private var near = 1\n    @M200 private var far = 1\n    @M200 var open = 1\n", 1);
    Str said = checked(0);
    EXPECT_IN_ORDER(said, "`near`", " 1 unknown");
    expect_without(said, "`far`");
}

Test(limits, just_fewer_tokens_fit_the_caps) {
    write_in_each_language("class A { ", "(", MOST_TOKENS - 3, "");
    expect_each_refused_alone("syntax-error");
}

Test(limits, classes_nested_too_deeply_are_refused_alone) {
    write_in_each_language("", "class A# {\n", MANY, gdj_repeated(sandbox->arena, "", "}\n", MANY, "").data);
    expect_each_refused_alone("nested too deeply");
}

Test(limits, syntax_errors_are_not_listed_without_end) {
    write_in_each_language("", "class A# { val 1 = ; }\n", MANY, "");
    expect_each_refused_alone("too many syntax errors");
}

Test(limits, brackets_nested_too_deeply_leave_a_type_unknown) {
    Arena *arena = sandbox->arena;
    write_player(
        gdj_repeated(arena, gdj_repeated(arena, "@Export var a = ", "(", MANY, "1").data, ")", MANY, "\n")
            .data,
        1);
    EXPECT_IN_ORDER(checked(0), " 1 unknown");
}

static JarEntry class_entry(const char *name) {
    ClassWriter *class = gdj_start_class(sandbox->arena, gdj_str(name), "godot/api/Node", ACC_PUBLIC);
    return (JarEntry){gdj_str_format(sandbox->arena, "%s.class", name), gdj_class_bytes(class)};
}

// It packs into a few kilobytes.
static void inflate_entry(JarEntry *entry) {
    char *bytes = gdj_arena_alloc(sandbox->arena, LARGEST_FILE_BYTES + 1);
    entry->bytes = (Str){memcpy(bytes, entry->bytes.data, entry->bytes.length), LARGEST_FILE_BYTES + 1};
}

// Each is as large as an entry may be, by the names of its fields.
static JarEntry large_class_entry(int number) {
    Arena *arena = gdj_arena_new();
    Str name = gdj_str_format(arena, "kit/Large%d", number);
    ClassWriter *class = gdj_start_class(arena, name, "godot/api/Node", ACC_PUBLIC);
    for (int field = 0; field < 250; field++)
        gdj_add_field(class, 0, gdj_str_format(arena, "f%065000d", field), STR("I"));
    JarEntry entry = {gdj_str_concat(sandbox->arena, name, STR(".class")),
                      gdj_str_copy(sandbox->arena, gdj_class_bytes(class))};
    gdj_arena_free(arena);
    return entry;
}

Test(limits, a_library_that_takes_too_much_memory_is_refused_alone) {
    enum { CLASSES = 20 };
    write_files(GAME FILE_AT("gdjls.json") "{\"classpath\": [\"kit.jar\"]}\n");
    write_repeated("src/main/kotlin/Pets.kt", IMPORTS, "@Script class Pet# : kit.Large#()\n", CLASSES, "");
    JarEntries entries = {0};
    for (int i = 0; i < CLASSES; i++)
        VEC_PUSH(sandbox->arena, entries, large_class_entry(i));
    gdj_write_jar(sandbox, "kit.jar", entries);
    EXPECT_IN_ORDER(checked(1), "error[unreadable-library]", "more than 256 MiB", "`mana`");
}

Test(limits, a_librarys_entry_that_unpacks_too_far_is_refused_alone) {
    write_files(
        GAME FILE_AT("gdjls.json") "{\"classpath\": [\"kit.jar\"]}\n" FILE_AT("src/main/kotlin/Pets.kt")
            IMPORTS
        "@Script class Cat : kit.Huge()\n@Script class Dog : kit.Small() { @Export private var bone = 1 }\n");
    JarEntry entries[] = {class_entry("kit/Huge"), class_entry("kit/Small")};
    inflate_entry(&entries[0]);
    gdj_write_jar(sandbox, "kit.jar", (JarEntries){entries, COUNT_OF(entries), 0});
    Str said = checked(1);
    EXPECT_IN_ORDER(said, "error[unreadable-library]", "kit.jar", " 1 unknown");
    EXPECT_IN_ORDER(said, "`bone`");
}

Test(limits, a_registrar_that_unpacks_too_far_is_not_taken_as_read) {
    write_files(GAME FILE_AT("project.godot"));
    JarEntries entries = gdj_game_entries(sandbox, ".");
    VEC_EACH (entry, entries)
        if (gdj_str_ends_with(entry->location, STR("HeroRegistrar.class")))
            inflate_entry(entry);
    gdj_write_jar(sandbox, "jvm/main.jar", entries);
    EXPECT_IN_ORDER(checked(0), "unreadable-build", "HeroRegistrar", "`mana`");
}

Test(limits, a_huge_saved_report_is_refused) {
    write_files(GAME);
    cr_assert_eq(truncate(gdj_sandbox_write(sandbox, "old.json", STR("{")).data, 2LL * MOST_DATA_BYTES), 0);
    expect_refusal(GDJLS("diff", "old.json", "."), "larger than 256 MiB");
}

Test(limits, a_long_file_of_few_tokens_is_read) {
    write_player("    // A long comment, of which there are so many that the file has more bytes than it may "
                 "have tokens.\n",
                 2 * MANY);
    checked(0);
}

Test(limits, the_list_of_syntax_errors_ends_at_the_hundred_and_first) {
    write_player("    val\n", MANY);
    Str out = checked(1);
    EXPECT_IN_ORDER(out, "Player.kt:105:", "too many syntax errors");
    expect_without(out, "Player.kt:106:");
}

#define LOADS_PLAYER "[ext_resource type=\"Script\" path=\"res://" PLAYER_PATH "\" id=\"1\"]\n"
#define ATTACHES_PLAYER "script = ExtResource(\"1\")\n"

Test(limits, many_members_share_an_enum_of_many_entries) {
    enum { COUNT = 4000 };
    write_player("    @Export var a# = E.V#\n    @Register fun f#(p#: E) = p#\n", COUNT);
    write_repeated("src/main/kotlin/E.kt", "enum class E {\n", "V#,\n", COUNT, "}\n");
    write_files(FILE_AT("project.godot")
                    FILE_AT("a.tscn") "[gd_scene format=3]\n" LOADS_PLAYER
                                      "[node name=\"A\" type=\"Node2D\"]\n" ATTACHES_PLAYER
                                      "a0 = 3999\na1 = 4000\n");
    EXPECT_IN_ORDER(checked(1), "a.tscn:6:1: error[enum-out-of-range]", "1 error");
}

Test(limits, many_players_share_an_animation_of_many_tracks) {
    write_player("    @Export var a# = 1\n", MANY - 1);
    Str tracks = gdj_repeated(
        sandbox->arena, "[gd_scene format=3]\n" LOADS_PLAYER "[sub_resource type=\"Animation\" id=\"a\"]\n",
        "tracks/#/type = \"value\"\ntracks/#/path = NodePath(\".:a#\")\n", MANY, "");
    Str libraries = gdj_repeated(
        sandbox->arena, tracks.data,
        "[sub_resource type=\"AnimationLibrary\" id=\"#\"]\n_data = {\"a\": SubResource(\"a\")}\n", MANY,
        "[node name=\"Root\" type=\"Node\"]\n");
    write_files(FILE_AT("project.godot"));
    gdj_sandbox_write(
        sandbox, "a.tscn",
        gdj_str_concat(
            sandbox->arena, libraries,
            gdj_repeated(
                sandbox->arena, "",
                "[node name=\"N#\" type=\"Node2D\" parent=\".\"]\n" ATTACHES_PLAYER
                "[node name=\"P\" type=\"AnimationPlayer\" parent=\"N#\"]\nlibraries/ = SubResource(\"#\")\n",
                MANY, "")));
    EXPECT_IN_ORDER(checked(0), "warning[broken-track]", "`a9999`", " 1 warning");
}

Test(limits, each_of_many_members_has_its_finding_and_fix) {
    write_player("    @Export private var a# = 1\n", MANY);
    CommandResult result = expect_status(0, GDJLS("check"));
    EXPECT_IN_ORDER(gdj_str_concat(sandbox->arena, result.out, result.err), "Player.kt:10004:25:", "`a9999`",
                    "10000 can be fixed");
}

Test(limits, columns_are_counted_along_a_very_long_line) {
    Str text = write_player("@Export private var é# = 1; ", MANY);
    size_t bytes = (size_t)(gdj_str_find(text, STR("é9999")) - gdj_str_find(text, STR("@Export")));
    EXPECT_IN_ORDER(checked(0),
                    gdj_str_format(sandbox->arena, "Player.kt:5:%zu:", bytes - (MANY - 1) + 1).data);
}

Test(limits, each_of_many_comments_silences_its_own_line) {
    write_player("    @Export private var a# = 1 // gdjls: ignore[non-public-member]\n    @Export private "
                 "var b# = 1\n",
                 MANY / 2);
    Str out = checked(0);
    EXPECT_IN_ORDER(out, "`b0`", "`b4999`");
    expect_without(out, "`a");
    expect_without(out, "unused-ignore");
}

Test(limits, too_many_overloads_are_still_duplicates) {
    write_player("    @Register fun f(a#: Int) {}\n", MANY / 10);
    Str out = checked(1);
    EXPECT_IN_ORDER(out, "duplicate-member-name");
    expect_without(out, "overloaded-function");
}

Test(limits, too_many_overloads_leave_only_their_calls_unknown) {
    write_player("    fun f(p: T#) = #\n    @Export var a# = f(#)\n    @Export var b# = g(#)\n", MANY);
    write_repeated("src/main/kotlin/G.kt", IMPORTS, "fun g(p: Array<T#>) = #\n", MANY,
                   "fun h() = 1\n@Script class Pet : Node() { @Export var c = h() }\n");
    EXPECT_IN_ORDER(checked(0), "Checked 2 scripts", " 20000 unknown");
}

Test(limits, too_many_overloads_may_be_overridden) {
    write_files(GAME);
    Str parent = gdj_repeated(sandbox->arena, "open class B : godot.api.Node() {\n", "open fun f(a: T#) {}\n",
                              MANY, "}\nclass C : B() {\n");
    write_repeated(sources[1], parent.data, "override fun f(a: T#) {}\n", MANY, "}\n");
    EXPECT_IN_ORDER(checked(0), "`mana`");
}

Test(limits, too_many_defaults_give_no_overloads) {
    write_files(GAME);
    write_repeated(sources[1], IMPORTS "@Script class B : Node() { @JvmOverloads @Register fun f(",
                   "p#: Int = 1, ", MANY, ") {} }\n");
    EXPECT_IN_ORDER(checked(1), "B.kt:", "too-many-parameters", " 1 error");
}

Test(limits, many_calls_by_name_are_held_against_many_heirs) {
    write_files(GAME);
    Str parent = gdj_repeated(sandbox->arena, IMPORTS "@Script open class B : Node() {\n",
                              "fun f#() { call(\"g#\") }\n", MANY / 20,
                              "}\n@Script class Last : B() { @Register fun g0() {} }\n");
    write_repeated(sources[1], parent.data, "@Script class C# : B()\n", MANY / 10, "");
    Str said = checked(0);
    EXPECT_IN_ORDER(said, "no function `g1`", "no function `g499`");
    expect_without(said, "`g0`");
}

Test(limits, each_of_many_heirs_calls_its_siblings_by_name) {
    write_files(GAME);
    write_repeated(sources[1], IMPORTS "@Script abstract class B : Node()\n",
                   "@Script class C# : B() { @Register fun hit(b: B) { b.call(\"hit\") } }\n", MANY, "");
    expect_without(checked(0), "unregistered-call");
}

// Each of these fixes edits the same place.
Test(limits, many_keys_of_one_node_are_fixed_at_once) {
    enum { COUNT = 100 };
    write_player("    @Export var a#: Node? = null\n    @Export var b# = 1\n", COUNT);
    write_files(FILE_AT("project.godot"));
    Str head = gdj_repeated(sandbox->arena,
                            "[gd_scene format=3]\n" LOADS_PLAYER "[node name=\"A\" type=\"Node2D\"]\n",
                            "b# = #\n", COUNT, ATTACHES_PLAYER);
    write_repeated("a.tscn", head.data, "a# = NodePath(\".\")\n", COUNT, "");
    expect_status(0, GDJLS("check", "--fix", "--unsafe-fixes"));
    EXPECT_IN_ORDER(checked(0), "0 errors, 0 warnings");
    Str text = gdj_sandbox_read(sandbox, "a.tscn");
    for (uint32_t i = 0; i < COUNT; i++)
        EXPECT_IN_ORDER(text, gdj_numbered(sandbox->arena, "\"a#\"", i).data, ATTACHES_PLAYER,
                        gdj_numbered(sandbox->arena, "b# = #\n", i).data);
}

// They are more than the limit on overloads, but each file sees only its own.
Test(limits, each_of_many_files_has_its_own_private_constant) {
    write_files(BUILD_SCRIPT("build.gradle.kts"));
    gdj_sandbox_write_all(
        sandbox,
        gdj_repeated(sandbox->arena, "",
                     FILE_AT("src/main/kotlin/C#.kt") IMPORTS
                     "private const val SPEED = #\n@Script class C# : Node() { @Export var a = SPEED }\n",
                     MANY / 10,
                     FILE_AT("src/main/kotlin/C5x.kt") IMPORTS
                     "@Script class Outsider : Node() { @Export var a = SPEED }\n"));
    EXPECT_IN_ORDER(checked(0), "Checked 1001 scripts", " 1 unknown");
}

Test(limits, each_of_many_findings_can_be_ignored_at_once) {
    enum { COUNT = 3 * MANY };
    write_player("    @Export\n    private var a# = 1\n", COUNT);
    Arena *arena = sandbox->arena;
    Workspace *workspace = gdj_open_sandbox(sandbox, TARGET_0_17, MODE_INFERRED, NULL);
    Str path = gdj_sandbox_path(sandbox, PLAYER_PATH), text = gdj_workspace_text(workspace, arena, path);
    uint32_t above_annotation = 0;
    Fix fix;
    VEC_EACH (finding, gdj_workspace_findings(workspace, arena, path))
        if (gdj_silencing_fix(arena, workspace, path, finding, &fix))
            above_annotation += gdj_str_equal(
                gdj_str_slice(text, fix.files.items[0].edits.items[0].span.start, finding->span.start),
                STR("@Export\n    private var "));
    cr_expect_eq(above_annotation, COUNT);
    gdj_workspace_free(workspace);
}

Test(limits, a_huge_build_script_is_refused) {
    enum { STATEMENTS = 600 * 1000 };
    write_repeated("build.gradle.kts", "", "a;", STATEMENTS, "");
    expect_refusal(GDJLS("check"), "build.gradle.kts: larger than 1 MiB");
}

Test(limits, a_catalogue_of_too_many_brackets_or_comments_is_refused) {
    static const char *const items[] = {"[", "{a=", "#\n"};
    write_files(GAME FILE_AT("build.gradle.kts") "plugins { alias(libs.plugins.godot) }\n");
    for (size_t i = 0; i < COUNT_OF(items); i++) {
        StrBuilder text = {.arena = sandbox->arena};
        gdj_append(&text, STR("a = ["));
        for (int count = 0; count < 7 * MANY; count++)
            gdj_append(&text, gdj_str(items[i]));
        gdj_sandbox_write(sandbox, "gradle/libs.versions.toml", gdj_built(&text));
        expect_refusal(GDJLS("check"), "libs.versions.toml:1:1: this version catalogue has more than 5,000");
    }
}

Test(limits, a_pipe_with_the_name_of_a_source_or_a_scene_is_reported) {
    write_files(GAME FILE_AT("project.godot"));
    cr_assert_eq(mkfifo(gdj_sandbox_path(sandbox, "src/main/kotlin/Pet.kt").data, S_IRWXU), 0);
    cr_assert_eq(mkfifo(gdj_sandbox_path(sandbox, "level.tscn").data, S_IRWXU), 0);
    EXPECT_IN_ORDER(checked(1), "level.tscn:1:1", "not a regular file", "Pet.kt:1:1", "not a regular file");
}

Test(limits, a_pipe_with_the_name_of_the_games_settings_is_refused) {
    write_files(GAME FILE_AT("a.tscn") "[gd_scene format=3]\n");
    cr_assert_eq(mkfifo(gdj_sandbox_path(sandbox, "project.godot").data, S_IRWXU), 0);
    expect_refusal(GDJLS("check"), "project.godot: not a regular file");
}

Test(limits, scenes_without_scripts_count_as_checked) {
    write_files(GAME FILE_AT("project.godot")
                    FILE_AT("a.tscn") "[gd_scene format=3]\n" FILE_AT("b.tscn") "[gd_scene format=3]\n");
    EXPECT_IN_ORDER(checked(0), "and 2 scenes");
}

Test(limits, a_compilers_error_without_text_still_has_a_message) {
    write_files(GAME FILE_AT("build.log") "e: " PLAYER_PATH ":5:1 \n");
    EXPECT_IN_ORDER(expect_status(1, GDJLS("check", "--build-log", "build.log")).out, "has no text");
}

// The system's limit on a file's size stands in for a full disk.
Test(limits, a_fix_that_cannot_be_written_leaves_the_file_whole) {
    enum { LARGEST_WRITE = 4096 };
    Str text =
        write_repeated(PLAYER_PATH, IMPORTS "@Script class Player : Node() { @Export private var a = 1 }\n",
                       "// #\n", MANY, "");
    write_files(BUILD_SCRIPT("build.gradle.kts"));
    signal(SIGXFSZ, SIG_IGN);
    struct rlimit usual;
    cr_assert_eq(getrlimit(RLIMIT_FSIZE, &usual), 0);
    cr_assert_eq(setrlimit(RLIMIT_FSIZE, &(struct rlimit){LARGEST_WRITE, usual.rlim_max}), 0);
    CommandResult result = GDJLS("check", "--fix", "--unsafe-fixes");
    cr_assert_eq(setrlimit(RLIMIT_FSIZE, &usual), 0);
    EXPECT_IN_ORDER(expect_status(2, result).err, "Player.kt", "file too large");
    cr_expect(gdj_str_equal(gdj_sandbox_read(sandbox, PLAYER_PATH), text));
    Listing listing = {0};
    cr_assert_null(gdj_list_folder(sandbox->arena, gdj_sandbox_path(sandbox, "src/main/kotlin"), &listing));
    cr_expect_eq(listing.count, 1);
}
