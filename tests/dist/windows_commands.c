// The Windows binary's command line, under Wine. The sandbox is a folder of C:\.
#include "analysis/project/disk.h"
#include "tests/cli/expect.h"
#include "tests/support/built_game.h"

#include <sys/stat.h>

#define FOLDER "Jeu été 日本"
#define HERO "src/main/kotlin/Héros.kt"
#define MARK "\xEF\xBB\xBF"
#define HERO_WITH(member)                                                                                    \
    MARK "import godot.annotation.*\r\nimport godot.api.Node\r\n@Script class Héros : Node() {\r\n   "      \
         " " member "\r\n}\r\n"
#define FINDING HERO ":4:25: warning[non-public-member]"
#define RECORDING_WRAPPER "@echo off\r\necho %*>arguments.txt\r\n"

TestSuite(windows_commands, .init = open_sandbox, .fini = close_sandbox);

static const char *in_folder(const char *folder, const char *path) {
    return gdj_str_format(sandbox->arena, "%s/%s", folder, path).data;
}

static void write_in(const char *folder, const char *path, const char *text) {
    gdj_sandbox_write(sandbox, in_folder(folder, path), gdj_str(text));
}

static void write_game(const char *folder) {
    write_in(folder, "project.godot", "");
    write_in(folder, "build.gradle.kts",
             "plugins { id(\"com.utopia-rise.godot-kotlin-jvm\") version \"0.17.1-4.7.2\" }\r\n");
    write_in(folder, HERO, HERO_WITH("@Export private var mana = 5"));
}

static Str text_of(const char *path) {
    return gdj_sandbox_read(sandbox, path);
}

static bool exists(const char *path) {
    return gdj_disk_kind(sandbox->arena, gdj_sandbox_path(sandbox, path)) != DISK_NOTHING;
}

static const char *below(const char *start, const char *path) {
    return gdj_str_format(sandbox->arena, "%s%.*s\\%s", start, STR_ARG(gdj_path_name(sandbox->root)), path)
        .data;
}

Test(windows_commands, every_way_to_name_a_file_gives_the_same_bytes) {
    write_game(FOLDER);
    CommandResult plain = expect_status(0, GDJLS("check", FOLDER "/" HERO));
    EXPECT_IN_ORDER(plain.out, FOLDER "/" FINDING);
    expect_without(plain.out, "\r");
    expect_without(plain.err, "\r");
    const char *const names[] = {FOLDER "\\src\\main\\kotlin\\Héros.kt",
                                 ".\\JEU ÉTÉ 日本\\SRC\\Main\\kotlin\\hÉROS.KT",
                                 below("C:\\", FOLDER "\\"),
                                 below("c:/", "jeu été 日本\\src\\..\\" HERO),
                                 below("\\", FOLDER),
                                 below("\\\\?\\C:\\", FOLDER)};
    for (size_t i = 0; i < COUNT_OF(names); i++)
        cr_expect_str_eq(expect_status(0, GDJLS("check", names[i])).out.data, plain.out.data, "%s", names[i]);
}

Test(windows_commands, a_build_script_may_name_a_folder_with_its_drive) {
    write_game("game");
    write_in("more", "Door.kt", IMPORTS "@Script class Door : Node()\n");
    Str script =
        gdj_str_format(sandbox->arena, "%ssourceSets.main { kotlin.srcDir(\"c:\\\\%.*s\\\\more\") }\n",
                       text_of("game/build.gradle.kts").data, STR_ARG(gdj_path_name(sandbox->root)));
    write_in("game", "build.gradle.kts", script.data);
    EXPECT_IN_ORDER(expect_status(0, GDJLS("report", "game")).out, "Door");
}

Test(windows_commands, a_fix_keeps_the_mark_and_the_line_ends) {
    write_game(FOLDER);
    expect_status(0, GDJLS("check", "--fix", "--unsafe-fixes", "JEU ÉTÉ 日本"));
    Str expected = STR(HERO_WITH("@Export var mana = 5"));
    cr_expect_str_eq(text_of(FOLDER "/" HERO).data, expected.data + strlen(MARK));
    cr_expect_eq(gdj_file_stamp(sandbox->arena, gdj_sandbox_path(sandbox, FOLDER "/" HERO)).size,
                 expected.length);
    Listing listing;
    gdj_list_folder(sandbox->arena, gdj_sandbox_path(sandbox, FOLDER "/src/main/kotlin"), &listing);
    cr_assert_eq(listing.count, 1);
    cr_expect_str_eq(listing.items[0].name.data, "Héros.kt");
}

Test(windows_commands, a_fix_leaves_a_read_only_file) {
    write_game(FOLDER);
    chmod(gdj_sandbox_path(sandbox, FOLDER "/" HERO).data, S_IRUSR);
    EXPECT_IN_ORDER(GDJLS("check", "--fix", "--unsafe-fixes", FOLDER).err, "read-only");
    EXPECT_IN_ORDER(text_of(FOLDER "/" HERO), "private");
}

Test(windows_commands, results_replace_a_longer_file) {
    write_game(FOLDER);
    write_in("résultats", "日本.txt", gdj_str_format(sandbox->arena, "%9999s", "old").data);
    expect_status(0, GDJLS("check", FOLDER, "--output-file", "résultats\\日本.txt"));
    cr_expect_str_eq(text_of("résultats/日本.txt").data, GDJLS("check", FOLDER).out.data);
}

Test(windows_commands, the_built_jar_is_read) {
    write_game(FOLDER);
    gdj_build_game(sandbox, FOLDER);
    expect_status(0, GDJLS("status", FOLDER));
    write_in(FOLDER, HERO, HERO_WITH("@Export var health = 5"));
    EXPECT_IN_ORDER(expect_status(1, GDJLS("status", FOLDER)).out, "health");
}

Test(windows_commands, the_wrapper_runs_in_its_folder_and_its_errors_are_placed) {
    const char *folder = "Jeu (été) !x! a;b";
    write_game(folder);
    Str wrapper = gdj_str_format(
        sandbox->arena,
        "%secho e: file:///C:/%.*s/Jeu%%%%20(%%%%C3%%%%A9t%%%%C3%%%%A9)%%%%20!x!%%%%20a;b/"
        "src/main/kotlin/H%%%%C3%%%%A9ros.kt:4:32 Unresolved reference 'nope'. 1>&2\r\nexit /b 1\r\n",
        RECORDING_WRAPPER, STR_ARG(gdj_path_name(sandbox->root)));
    write_in(folder, "gradlew.bat", wrapper.data);
    EXPECT_IN_ORDER(expect_status(1, GDJLS("build", folder)).out, HERO ":4:32: error",
                    "Unresolved reference");
    EXPECT_IN_ORDER(
        text_of(in_folder(folder, "arguments.txt")),
        "\"--console=plain\" \"-Dorg.gradle.logging.level=lifecycle\" \":build\" \"-x\" \"check\"");
}

Test(windows_commands, a_missing_wrapper_is_named) {
    write_game("game");
    write_in("game", "gradlew", "#!/bin/sh\n");
    CommandResult result = expect_status(2, GDJLS("build", "game"));
    EXPECT_IN_ORDER(gdj_str_concat(sandbox->arena, result.err, result.out), "no Gradle wrapper at C:/",
                    "gradlew.bat");
}

static CommandResult build_module(const char *root, const char *module) {
    write_game(in_folder(root, module));
    write_in(root, "settings.gradle.kts", gdj_str_format(sandbox->arena, "include(\"%s\")\n", module).data);
    write_in(root, "gradlew.bat", RECORDING_WRAPPER);
    CommandResult result = GDJLS("build", root);
    result.out = gdj_str_concat(sandbox->arena, result.out, result.err);
    return result;
}

Test(windows_commands, a_module_name_with_a_space_stays_one_word) {
    build_module("root", "my game");
    EXPECT_IN_ORDER(text_of("root/arguments.txt"), " \":my game:build\" ");
}

Test(windows_commands, names_that_cmd_would_interpret_start_nothing) {
    const char *const modules[] = {"a&b", "%OS%", "!OS!", "a^b", "a)b", "a;b"};
    for (size_t i = 0; i < COUNT_OF(modules); i++) {
        const char *root = gdj_str_format(sandbox->arena, "root%zu", i).data;
        EXPECT_IN_ORDER(expect_status(2, build_module(root, modules[i])).out, "might take for a command");
        cr_expect_not(exists(in_folder(root, "arguments.txt")), "%s", modules[i]);
    }
    const char *const roots[] = {"a&b", "%OS%", "a^b"};
    for (size_t i = 0; i < COUNT_OF(roots); i++) {
        EXPECT_IN_ORDER(expect_status(2, build_module(roots[i], "game")).out, "move the project");
        cr_expect_not(exists(in_folder(roots[i], "arguments.txt")), "%s", roots[i]);
    }
}
