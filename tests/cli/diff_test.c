#include "analysis/base/map.h"
#include "analysis/project/disk.h"
#include "tests/cli/expect.h"
#include "tests/support/inputs.h"

#include <unistd.h>

TestSuite(cli_diff, .init = open_sandbox, .fini = close_sandbox);

#define PLAYER(members) "@Script class Player : Node() {\n" members "\n}\n"
#define MOODS(entries) "enum class Mood { " entries " }\n"

static void write_side(const char *side, const char *source) {
    write_files(gdj_str_format(sandbox->arena,
                               BUILD_SCRIPT("%s/build.gradle.kts") FILE_AT("%s/" PLAYER_PATH) IMPORTS "%s",
                               side, side, source)
                    .data);
}

static void save_report(const char *folder, const char *file) {
    expect_status(0, GDJLS("report", folder, "--output-format", "json", "--output-file", file));
}

// The text, which has to be the same for folders and reports in every mix.
static Str diff_of_sides(int status) {
    save_report("old", "old.json");
    save_report("new", "new.json");
    Str text = expect_status(status, GDJLS("diff", "old", "new")).out;
    cr_expect_str_eq(expect_status(status, GDJLS("diff", "old.json", "new")).out.data, text.data);
    cr_expect_str_eq(expect_status(status, GDJLS("diff", "old", "new.json")).out.data, text.data);
    cr_expect_str_eq(expect_status(status, GDJLS("diff", "old.json", "new.json")).out.data, text.data);
    return text;
}

static Str diff_of(int status, const char *before, const char *now) {
    write_side("old", before);
    write_side("new", now);
    return diff_of_sides(status);
}

typedef struct {
    const char *before, *now, *line;
} Change;

static void expect_changes(int status, const Change *changes, size_t count) {
    for (size_t i = 0; i < count; i++) {
        write_side("old", changes[i].before);
        write_side("new", changes[i].now);
        EXPECT_IN_ORDER(expect_status(status, GDJLS("diff", "old", "new")).out, changes[i].line);
    }
}

Test(cli_diff, lists_losses_before_gains) {
    Str text = diff_of(1, PLAYER("@Export var maxHealth = 1\n@Register fun heal(amount: Int) = true"),
                       PLAYER("@Export var mana = 1\n@Register fun heal(amount: Int, by: Node) = true"));
    cr_expect_str_eq(text.data, "breaking: Player: function `heal` has other parameters\n"
                                "    - heal(amount: int) -> bool\n"
                                "    + heal(amount: int, by: Node) -> bool\n"
                                "breaking: Player: property `max_health` is gone\n"
                                "    - max_health: int\n"
                                "gained: Player: property `mana` is new\n"
                                "    + mana: int\n");
    EXPECT_IN_ORDER(GDJLS("diff", "old", "new").err, "2 breaking, 0 changed, 1 gained.");
    expect_json(GDJLS_JSON("diff", "old", "new"), "breaking/1",
                "{'module':'.','class':'Player','member':'max_health','kind':'property','new':null,"
                "'old':{'path':'old/" PLAYER_PATH "','line':5,'signature':'max_health: int'}}");
}

Test(cli_diff, fails_on_what_breaks_a_scene_or_a_caller) {
    static const Change changes[] = {
        {PLAYER(""), "@Script class Other : Node()", "breaking: Player: `Player` is gone"},
        {PLAYER(""), "class Player : Node()", "breaking: Player: `Player` is no longer registered: "},
        {PLAYER(""), "@Script(\"Hero\") class Player : Node()", "registered name from `Player` to `Hero`"},
        {PLAYER(""), "@Script class Player : godot.api.Node2D()", "base from `Node` to `Node2D`"},
        {PLAYER(""), "@Script abstract class Player : Node()", "is now abstract"},
        {PLAYER(""), "@Script class Player(a: Int) : Node()", "no longer has a constructor"},
        {PLAYER("@Export var a = 1"), PLAYER("@Export var a = \"\""), "type from `int` to `String`"},
        {PLAYER("@Export var a = 1"), PLAYER("@Visible var a = 1"), "`a` is no longer exported"},
        {PLAYER("@Visible var a = 1"), PLAYER("@Visible val a = 1"), "`a` is now read-only"},
        {PLAYER("@Export var a = 1"), PLAYER("@Export private var a = 1"),
         "no longer registered: it is not public"},
        {PLAYER("@Export var a = VariantArray<Int>()"), PLAYER("@Export var a = VariantArray<String>()"),
         "from `Array[int]` to `Array[String]`"},
        {MOODS("A, B") PLAYER("@Export var a = Mood.A"), MOODS("B, A") PLAYER("@Export var a = Mood.A"),
         "`A` has moved"},
        {MOODS("A, B") PLAYER("@Register fun f(m: Mood) {}"),
         MOODS("B") PLAYER("@Register fun f(m: Mood) {}"), "`A` has moved"},
        {PLAYER("val hit by signal0()"), PLAYER(""), "signal `hit` is gone"},
        {PLAYER("val hit by signal1<Int>()"), PLAYER("val hit by signal1<String>()"), "has other parameters"},
        {PLAYER("@Register fun _onPressed() {}"), PLAYER(""), "`_on_pressed` is gone"},
        {PLAYER("@Register fun f() = 1"), PLAYER("@Register fun f() {}"), "result from `int` to `void`"},
        {PLAYER("@Register fun f(a: VariantArray<Int>) {}"),
         PLAYER("@Register fun f(a: VariantArray<String>) {}"), "has other parameters"},
        {PLAYER("@Register @Rpc fun f() {}"), PLAYER("@Register fun f() {}"), "other RPC"},
        {PLAYER("@Register @Rpc(RpcMode.ANY) fun f() {}"),
         PLAYER("@Register @Rpc(RpcMode.AUTHORITY) fun f() {}"), "other RPC"},
    };
    expect_changes(1, changes, COUNT_OF(changes));
}

Test(cli_diff, passes_what_breaks_nothing) {
    static const Change changes[] = {
        {"class Player : Node()", PLAYER(""), "gained: Player: `Player` is new\n + Player extends Node"},
        {PLAYER(""), "@Tool " PLAYER(""), "changed: Player: `Player` is now a tool script"},
        {PLAYER("@Visible var a = 1"), PLAYER("@Export var a = 1"), "`a` is now exported"},
        {PLAYER("@Export @godot.annotation.IntRange(0, 5) var a = 1"),
         PLAYER("@Export @godot.annotation.IntRange(0, 9) var a = 1"), "changed its hint"},
        {MOODS("A") PLAYER("@Export var a = Mood.A"), MOODS("A, B") PLAYER("@Export var a = Mood.A"),
         "changed its hint"},
        {PLAYER("@Register fun f(a: Int) {}"), PLAYER("@Register fun f(b: Int) {}"), "has other parameters"},
        {PLAYER("@Register fun f(a: Int) {}"), PLAYER("@Register fun f(a: Any) {}"), "has other parameters"},
        {PLAYER("@Register fun f() {}"), PLAYER("@Register fun f() = 1"), "result from `void` to `int`"},
        {PLAYER("@Register fun f() {}"), PLAYER("@Register @Rpc fun f() {}"), "other RPC"},
        {PLAYER("override fun _ready() {}"), PLAYER(""), "changed: Player: function `_ready` is gone"},
        {PLAYER("@Register override fun _ready() {}"), PLAYER(""),
         "changed: Player: function `_ready` is gone"},
    };
    expect_changes(0, changes, COUNT_OF(changes));
}

Test(cli_diff, sees_only_what_godot_sees) {
    cr_expect_str_empty(
        diff_of(0, MOODS("A") PLAYER("@Export var a = 1\n@Export var b = Mood.A\nvar c = 0"),
                "enum class Temper { A }\n" PLAYER("@Export var b = Temper.A\n@Export var a = 2L"))
            .data);
    cr_expect_str_eq(GDJLS("diff", "old", "new").err.data, "No differences.\n");
}

Test(cli_diff, follows_a_script_into_another_package) {
    write_side("old", PLAYER("@Export var next: Player? = null"));
    write_side("new", "");
    write_files(
        FILE_AT("new/" PLAYER_PATH) "package game\n" IMPORTS PLAYER("@Export var next: Player? = null"));
    cr_expect_str_eq(diff_of_sides(0).data,
                     "changed: game.Player: `Player` has moved from `Player` and kept its registered name\n");
}

#define FAMILY(of_parent, of_heir)                                                                           \
    "@Script abstract class Creature : Node() {\n" of_parent "\n}\n"                                         \
    "@Script class Player : Creature() {\n" of_heir "\n}\n@Script class Wolf : Creature()\n"

Test(cli_diff, tells_of_an_inherited_member_once) {
    cr_expect_str_eq(diff_of(1, FAMILY("@Export var a = 1", ""), FAMILY("", "")).data,
                     "breaking: Creature: property `a` is gone\n    - a: int\n");
    cr_expect_str_eq(diff_of(0, FAMILY("", "@Export var a = 1"), FAMILY("@Export var a = 1", "")).data,
                     "gained: Creature: property `a` is new\n    + a: int\n");
}

Test(cli_diff, shows_the_unknown_and_never_fails_on_it) {
    static const Change changes[] = {
        {PLAYER("@Export var a = 1"), "@Script class Player : lib.Base()", "unknown: Player: "},
        {PLAYER("@Export var a = 1"), PLAYER("@Export var a = lib.make()"), "unknown: Player: property `a`"},
        {PLAYER("@Export var a = 1"), PLAYER("@lib.Tunable var a = 1"), "unknown: Player: property `a`"},
        {PLAYER("@Export var a = 1"), PLAYER("@Visible @lib.Tunable var a = 1"),
         "unknown: Player: property `a`"},
        {PLAYER("@Register fun f(a: Int) {}"), PLAYER("@Register fun f(a: lib.Id) {}"),
         "unknown: Player: function `f`"},
        {PLAYER("@Export var a = VariantArray<Int>()"), PLAYER("@Export var a = VariantArray<lib.Id>()"),
         "unknown: Player: property `a`"},
        {PLAYER("@Export var a = 1"), PLAYER("@Export vr a = 1"), "unknown: "},
        {PLAYER("@Export var a = 1"), "@Script clas Player : Node() {}", "unknown: "},
    };
    for (size_t i = 0; i < COUNT_OF(changes); i++) {
        write_side("old", changes[i].before);
        write_side("new", changes[i].now);
        write_files(BUILD_SCRIPT("new/build.gradle.kts") "dependencies { implementation(\"lib:lib:1\") }\n");
        EXPECT_IN_ORDER(diff_of_sides(0), changes[i].line);
        Str backwards = expect_status(0, GDJLS("diff", "new", "old")).out;
        EXPECT_IN_ORDER(backwards, changes[i].line);
        expect_without(backwards, "gained: ");
    }
}

Test(cli_diff, doubts_a_library_script_that_one_side_lacks) {
    write_side("old", PLAYER(""));
    write_side("new", "");
    Str report = GDJLS("report", "old", "--output-format", "json").out, key = STR("\"fromLibrary\":\tfalse");
    ptrdiff_t at = gdj_str_find(report, key);
    cr_assert_geq(at, 0);
    gdj_sandbox_write(sandbox, "old.json",
                      gdj_str_format(sandbox->arena, "%.*s\"fromLibrary\":true%s", (int)at, report.data,
                                     report.data + at + key.length));
    EXPECT_IN_ORDER(expect_status(0, GDJLS("diff", "old.json", "new")).out,
                    "unknown: Player: `Player` is gone", "library");
}

Test(cli_diff, pairs_modules_by_their_paths) {
    write_files(FILE_AT("old/settings.gradle.kts") "include(\"a\", \"b\")\n" FILE_AT(
        "new/settings.gradle.kts") "include(\"b\", \"c\")\n");
    write_side("old/a", PLAYER(""));
    write_side("old/b", PLAYER("@Export var x = 1"));
    write_side("new/b", PLAYER("@Export var x = 1"));
    write_side("new/c", PLAYER(""));
    Str text = diff_of_sides(1);
    EXPECT_IN_ORDER(text, "breaking: [a] Player: `Player` is gone", "gained: [c] Player: `Player` is new");
    expect_without(text, "[b]");
}

Test(cli_diff, takes_the_mode_that_is_asked_for) {
    write_side("old", PLAYER("var a = 1"));
    write_side("new", PLAYER(""));
    diff_of_sides(0);
    expect_refusal(GDJLS("diff", "old.json", "new", "--mode", "automatic"), "lacks the mode Automatic");
    expect_refusal(GDJLS("diff", "old.json", "new", "--target", "1.0"), "it is for the target 0.17");
    GDJLS("report", "old", "--mode", "all", "--output-format", "json", "--output-file", "old.json");
    expect_status(0, GDJLS("diff", "old.json", "new"));
    EXPECT_IN_ORDER(expect_status(1, GDJLS("diff", "old.json", "new", "--mode", "automatic")).out,
                    "`a` is gone");
}

Test(cli_diff, reads_a_report_as_people_save_it) {
    write_side("new", PLAYER("@Export var énergie = 1"));
    StrBuilder saved = {.arena = sandbox->arena};
    gdj_append(&saved, STR("\xEF\xBB\xBF\r\n"));
    for (Str rest = GDJLS("report", "new", "--output-format", "json").out; rest.length;) {
        gdj_append(&saved, gdj_str_cut(&rest, '\n'));
        gdj_append(&saved, STR("\r\n"));
    }
    gdj_sandbox_write(sandbox, "old.json", gdj_built(&saved));
    cr_expect_str_empty(expect_status(0, GDJLS("diff", "old.json", "new")).out.data);
}

Test(cli_diff, reads_a_report_from_a_pipe) {
    write_side("old", PLAYER("@Export var a = 1"));
    write_side("new", PLAYER(""));
    Str report = GDJLS("report", "old", "--output-format", "json").out;
    int ends[2];
    cr_assert_eq(pipe(ends), 0);
    cr_assert_eq(gdj_write_all(ends[1], report), 0); // It is smaller than a pipe's buffer.
    close(ends[1]);
    const char *path = gdj_str_format(sandbox->arena, "/dev/fd/%d", ends[0]).data;
    EXPECT_IN_ORDER(expect_status(1, GDJLS("diff", path, "new")).out, "`a` is gone");
    close(ends[0]);
}

Test(cli_diff, refuses_what_is_no_report) {
    static const struct {
        const char *text, *complaint;
    } files[] = {{"", "it is empty"},
                 {"{\n<<<<<<< HEAD\n", "old.json:2: this is a merge conflict"},
                 {"{\"modules\": [", "not valid JSON"},
                 {"\xFF\xFE{", "UTF-16"},
                 {"[]", "it is no report"},
                 {"{\"findings\": []}", "it is no report"},
                 {"{\"modules\": []}", "it is no report"},
                 {"{\"modules\": [{\"modes\": {}, \"format\": 99}]}", "another version"},
                 {"{\"modules\": [{\"modes\": {}, \"format\": 1}]}", "`path` is missing"}};
    write_side("new", PLAYER(""));
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        gdj_sandbox_write(sandbox, "old.json", gdj_str(files[i].text));
        expect_refusal(GDJLS("diff", "old.json", "new"), files[i].complaint);
    }
    expect_refusal(GDJLS("diff", "new", "nowhere"), "cannot read nowhere");
    gdj_sandbox_make_folder(sandbox, "empty");
    expect_refusal(GDJLS("diff", "new", "empty"), "no Godot scripts");
}

// Each key in turn is misspelt. Either it is not needed, or the report is refused.
Test(cli_diff, never_takes_a_damaged_report_for_a_change) {
    write_side(
        "new",
        MOODS("A") PLAYER(
            "@Export var a = Mood.A\nvar b = 1\nval s by signal1<Int>()\n@Register @Rpc fun f(a: Int) = 1"));
    Str report = GDJLS("report", "new", "--output-format", "json").out;
    Map tried = {0};
    for (char *end = (char *)report.data; (end = strstr(end, "\":\t")); end++) {
        Str key = gdj_str_after_last((Str){report.data, (size_t)(end - report.data)}, '"');
        if (gdj_map_get(&tried, key))
            continue;
        gdj_map_put(sandbox->arena, &tried, key, end);
        end[-1] ^= ' ';
        gdj_sandbox_write(sandbox, "old.json", report);
        end[-1] ^= ' ';
        CommandResult result = GDJLS("diff", "old.json", "new");
        cr_expect(result.status != 1 && !result.out.length, "without `%.*s`: %s", STR_ARG(key),
                  result.out.data);
    }
    cr_expect_gt(tried.count, 40);
}

ParameterizedTestParameters(cli_diff, finds_a_folder_equal_to_its_report) {
    return gdj_input_parameters("tests/conformance/cases/*");
}

ParameterizedTest(Input *input, cli_diff, finds_a_folder_equal_to_its_report) {
    const char *folder = gdj_path_absolute(sandbox->arena, gdj_str(input->path)).data;
    expect_status(
        0, GDJLS("report", folder, "--mode", "all", "--output-format", "json", "--output-file", "old.json"));
    for (const char *const *mode = WORDS("explicit", "inferred", "automatic"); *mode; mode++)
        expect_json(GDJLS_JSON("diff", "old.json", folder, "--mode", *mode), "",
                    "{'breaking':[],'changed':[],'gained':[]}");
}

Test(cli_diff, passes_a_parameter_that_takes_more_than_before) {
#define TAKING(type)                                                                                         \
    "@Script open class Pet : godot.api.Node2D()\n@Script class Cat : Pet()\n" PLAYER(                       \
        "@Register fun greet(other: " type ") {}")
    EXPECT_IN_ORDER(diff_of(0, TAKING("Cat"), TAKING("Pet")), "changed: Player: function `greet`");
    EXPECT_IN_ORDER(diff_of(0, TAKING("Cat"), TAKING("Node")), "changed: Player: function `greet`");
    EXPECT_IN_ORDER(diff_of(1, TAKING("Node"), TAKING("Pet")), "breaking: Player: function `greet`");
    EXPECT_IN_ORDER(diff_of(1, TAKING("Pet"), TAKING("godot.api.Node3D")),
                    "breaking: Player: function `greet`");
}

Test(cli_diff, follows_inherited_members_past_a_class_declared_twice) {
#define PETS(members)                                                                                        \
    "abstract class Pet : Node() {\n" members                                                                \
    "\n}\n@Script class Cat : Pet()\n@Script class Cat : Pet()\n@Script class Dog : Pet()\n"
    Str text = diff_of(1, PETS("@Export var age = 1\n@Export var legs = 4"),
                       PETS("@Export var age = 1\n@Export var legs = \"\""));
    EXPECT_IN_ORDER(text, "breaking: Cat: property `legs` has changed its type");
    expect_without(text, "Dog");
    expect_without(text, "`age`");
}
