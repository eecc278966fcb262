#include "analysis/base/md5.h"
#include "tests/cli/expect.h"
#include "tests/freshness/builds.h"

#include <unistd.h>
#include <uv.h>

static void open_game(void) {
    open_sandbox();
    write_small_game();
}

TestSuite(status, .init = open_game, .fini = close_sandbox);

#define EXPECT_STATUS(exit, ...) EXPECT_IN_ORDER(expect_status(exit, GDJLS("status")).out, __VA_ARGS__)

static void expect_fresh(void) {
    EXPECT_STATUS(0, "Up to date", "fresh game.Coin", "fresh game.Hero", "fresh game.Mob");
}

Test(status, a_game_that_was_never_built_gets_one_note) {
    EXPECT_STATUS(1, "Never built", "never built game.Coin", "never built game.Hero");
    expect_json(GDJLS_JSON("check"), "",
                "{'findings':[],'notes':[{'rule':'never-built','severity':'info'}]}");
}

Test(status, a_loose_folder_and_a_library_get_no_note) {
    replace("build.gradle.kts", "}\n", "}\ngodot { isLibrary.set(true) }\n");
    expect_json(GDJLS_JSON("check"), "", "{'findings':[],'notes':[]}");
    EXPECT_STATUS(0, "No JAR: a library's");
    remove_file("build.gradle.kts");
    expect_json(GDJLS_JSON("check"), "notes", "[]");
    EXPECT_STATUS(1, "No JAR", "never built game.Hero");
}

Test(status, a_jar_alone_shows_what_is_new_even_if_the_time_lies) {
    build_jar();
    expect_fresh();
    replace(HERO, "@Export var speed = 1", "@Export var mana = 1");
    backdate(HERO);
    expect_json(GDJLS_JSON("status"), "modules",
                "[{'path':'.','state':'stale','jar':'jvm/main.jar','hasRecord':false,'changes':[],'scripts':["
                "{'class':'game.Coin','state':'fresh','differences':[],'godotWarns':false},"
                "{'class':'game.Hero','path':'" HERO
                "','state':'stale','differences':['`mana` is new','`speed` is gone']},"
                "{'class':'game.Mob','state':'fresh'}]}]");
    EXPECT_IN_ORDER(expect_status(0, GDJLS("check")).out,
                    "Hero.kt:6:17: info[stale-script]: `mana` is new; Godot will not see it until you build");
}

Test(status, what_a_registrar_cannot_name_is_no_difference) {
    replace(HERO, "@Register fun heal(",
            "@Register fun feel(moods: List<Mood>, arg1: Int) {}\n@Register fun heal(");
    build_jar();
    replace(HERO, "arg1", "depth");
    backdate(HERO);
    expect_fresh();
}

Test(status, without_a_record_the_time_decides) {
    build_jar();
    touch(COIN);
    touch("build.gradle.kts");
    EXPECT_STATUS(1, "1 script changed, and 1 other change,", "stale game.Coin",
                  "its file is newer than the JAR", "fresh game.Hero",
                  "changed `build.gradle.kts` is newer than the JAR");
}

Test(status, with_a_record_a_touch_or_a_round_trip_is_fresh_and_godot_still_warns) {
    build();
    expect_without(GDJLS("status").out, "warn");
    replace(HERO, "+= amount", "-= amount");
    EXPECT_STATUS(1, "stale game.Hero", "its file has changed");
    replace(HERO, "-= amount", "+=\r\n\r\n amount");
    touch("build.gradle.kts");
    EXPECT_STATUS(0, "fresh game.Hero", "Godot will still warn", "fresh game.Mob");
    expect_json(GDJLS_JSON("check"), "findings", "[]");
}

Test(status, with_a_record_an_edit_is_stale_whatever_its_time) {
    build();
    replace(RULES_FILE, "return 3", "return 4");
    backdate(RULES_FILE);
    touch(JAR);
    EXPECT_STATUS(1, "1 change since", "changed `" RULES_FILE "` has changed");
}

Test(status, a_save_during_the_build_is_stale_even_if_it_is_undone_later) {
    BuildSnapshot *snapshot = begin_build(false);
    replace(HERO, "+= amount", "-= amount");
    build_jar();
    end_build(snapshot);
    EXPECT_STATUS(1, "fresh game.Coin", "stale game.Hero", "saved after the last build began");
    replace(HERO, "-= amount", "+= amount");
    EXPECT_STATUS(1, "stale game.Hero");
}

Test(status, so_is_one_that_is_undone_before_the_build_ends_whatever_its_time) {
    const char *const paths[] = {HERO, "build.gradle.kts"};
    for (size_t i = 0; i < COUNT_OF(paths); i++)
        backdate(paths[i]);
    BuildSnapshot *snapshot = begin_build(false);
    build_jar();
    for (size_t i = 0; i < COUNT_OF(paths); i++) {
        Str text = text_of(paths[i]), path = gdj_sandbox_path(sandbox, paths[i]);
        // The system's clock for files may be coarse.
        for (int64_t before = gdj_file_stamp(sandbox->arena, path).changed;
             gdj_file_stamp(sandbox->arena, path).changed == before;)
            save(paths[i], "// another text");
        save(paths[i], text.data);
        backdate(paths[i]);
    }
    end_build(snapshot);
    EXPECT_STATUS(1, "fresh game.Coin", "stale game.Hero", "saved after the last build began",
                  "`build.gradle.kts` was saved after");
}

Test(status, without_a_record_a_save_after_the_compilers_is_stale) {
    compile();
    save(HERO_CLASS, "");
    replace(COIN, "= 1", "= 2");
    touch("build.gradle.kts"); // A later run may have had nothing to compile.
    deliver_jar();
    expect_json(GDJLS_JSON("status"), "modules/0",
                "{'changes':[],'scripts':[{'differences':['its file was saved after the last build began']},"
                "{'state':'fresh'},{'state':'fresh'}]}");
    for (int minutes = 0; minutes < 10; minutes++)
        touch(JAR);
    expect_fresh();
}

Test(status, so_is_one_while_kotlin_is_compiled) {
    save(".start", "");
    compile();
    replace(HERO, "+= amount", "-= amount");
    touch(COIN); // Its compiler comes later.
    touch("build.gradle.kts");
    note_kotlin_run_since(".start");
    save(HERO_CLASS, "");
    deliver_jar();
    EXPECT_STATUS(1, "fresh game.Coin", "stale game.Hero", "saved after the last build began",
                  "fresh game.Mob", "`build.gradle.kts` was saved after");
}

Test(status, a_fast_build_leaves_the_registration_stale) {
    build();
    replace(HERO, "@Export var speed = 1", "@Export var speed = 1\n@Export var mana = 1");
    BuildSnapshot *snapshot = begin_build(true);
    gdj_fast_build_game(sandbox, ".");
    end_build(snapshot);
    EXPECT_STATUS(1, "stale game.Hero", "`mana` is new");
    build();
    expect_fresh();
}

Test(status, so_do_the_registrars_that_an_unfinished_build_left_for_it) {
    build();
    replace(HERO, "var speed", "var sneak");
    compile();
    replace(HERO, "var sneak", "var speed");
    BuildSnapshot *snapshot = begin_build(true);
    deliver_jar();
    end_build(snapshot);
    EXPECT_STATUS(1, "stale game.Hero", "`speed` is new", "fresh game.Mob");
}

Test(status, a_failed_build_leaves_the_record_alone) {
    build();
    Str record = text_of(OWN_RECORD);
    replace(HERO, "+= amount", "+= nothing");
    gdj_snapshot_free(begin_build(false));
    cr_assert(gdj_str_equal(text_of(OWN_RECORD), record));
    EXPECT_STATUS(1, "stale game.Hero");
}

Test(status, a_damaged_record_costs_only_precision) {
    build();
    touch(COIN);
    Str record = text_of(OWN_RECORD);
    for (size_t at = 0; at < record.length; at += record.length / 7) {
        Str flipped = gdj_str_copy(sandbox->arena, record);
        ((char *)flipped.data)[at] ^= 1;
        gdj_sandbox_write(sandbox, OWN_RECORD, at % 2 ? flipped : gdj_str_slice(record, 0, at));
        expect_json(GDJLS_JSON("status"), "modules/0",
                    "{'hasRecord':false,'scripts':[{'state':'stale'},{'state':'fresh'},{'state':'fresh'}]}");
    }
    gdj_sandbox_write(sandbox, OWN_RECORD, record);
    expect_fresh();
}

Test(status, a_record_is_about_one_jar) {
    build();
    replace(HERO, "speed", "pace");
    build_jar();
    expect_json(GDJLS_JSON("status"), "modules/0", "{'state':'fresh','hasRecord':false}");
}

Test(status, a_record_moves_with_its_project) {
    build();
    touch(HERO);
    for (Str names = STR("project.godot build.gradle.kts src jvm build"); names.length;) {
        Str name = gdj_str_copy(sandbox->arena, gdj_str_cut(&names, ' '));
        move_file(name.data, gdj_str_concat(sandbox->arena, STR("élsewhere/"), name).data);
    }
    expect_json(GDJLS_JSON("status", "élsewhere"), "modules/0", "{'state':'fresh','hasRecord':true}");
}

Test(status, upstreams_hashes_beat_the_time) {
    save(HERO, gdj_str_concat(sandbox->arena, STR("\xEF\xBB\xBF"), text_of(HERO)).data);
    Md5 md5 = gdj_md5(gdj_str_concat(sandbox->arena, STR("\xEF\xBB\xBF"), text_of(HERO)));
    StrBuilder hashes = {.arena = sandbox->arena};
    gdj_append_format(&hashes, "{\"res://" COIN "\": \"%032d\", \"res://" HERO "\": \"", 0);
    for (size_t i = 0; i < sizeof md5.bytes; i++)
        gdj_append_format(&hashes, "%02x", md5.bytes[i]);
    gdj_append(&hashes, STR("\"}"));
    build_jar();
    move_file(JAR, "jvm/debug/usercode.jar");
    save("jvm/editor/source-hashes.json", gdj_built(&hashes).data);
    touch(HERO);
    expect_json(GDJLS_JSON("status"), "modules/0/scripts",
                "[{'state':'stale'},{'state':'fresh','godotWarns':false},{'state':'fresh'}]");
}

Test(status, a_deleted_script_is_only_in_the_jar_until_it_comes_back) {
    build_jar();
    move_file(COIN, ".aside");
    EXPECT_STATUS(1, "only in JAR game.Coin", "no source declares it any more");
    expect_json(GDJLS_JSON("check"), "findings",
                "[{'rule':'stale-build','severity':'info','message':'`game.Coin` is gone; Godot will not see "
                "that until you build'}]");
    build_jar();
    move_file(".aside", COIN);
    EXPECT_STATUS(1, "never built game.Coin");
    build_jar();
    expect_fresh();
}

Test(status, a_moved_file_is_the_same_script_and_a_copy_is_a_duplicate) {
    build();
    move_file(HERO, "src/main/kotlin/actors/Hero.kt");
    expect_fresh();
    save(HERO, text_of("src/main/kotlin/actors/Hero.kt").data);
    EXPECT_STATUS(1, "duplicate game.Hero", "Godot loads only one of", "actors/Hero.kt` is a new copy");
}

Test(status, files_that_godot_cannot_bind) {
    save("src/main/kotlin/Empty.kt", "");
    save("src/main/kotlin/Pair.kt",
         SCRIPT_HEAD "@Script class Left : Node()\n@Script class Right : Node()\n");
    save("src/main/kotlin/Glob.kt", SCRIPT_HEAD "val all = \"data/*.json\"\n@Script class Glob : Node()\n");
    build();
    EXPECT_STATUS(0, "unbound src/main/kotlin/Empty.kt", "it declares nothing", "unbound game.Glob",
                  "Godot finds no class", "fresh game.Left", "only in JAR game.Right",
                  "its file stands for `game.Left`");
}

Test(status, an_inherited_member_is_reported_where_it_is_declared) {
    build();
    replace(MOB, "= 10", "= 10\n    @Export var armour = 0");
    EXPECT_STATUS(1, "stale game.Hero", "`armour` is new", "stale game.Mob", "`armour` is new");
    expect_json(GDJLS_JSON("check"), "findings",
                "[{'rule':'stale-script','path':'" MOB "','line':7,'member':'armour'}]");
}

Test(status, the_mode_on_view_is_not_the_builds) {
    build_jar();
    expect_status(0, GDJLS("status", "--mode", "explicit"));
    expect_status(0, GDJLS("classify", "--mode", "automatic"));
}

Test(status, resources_and_build_logic_are_inputs) {
    save("src/main/resources/words/en.txt", "a");
    save("buildSrc/src/main/kotlin/Versions.kt", "val a = 1");
    save("gradle.properties", "a=1\n");
    build();
    touch("src/main/resources/words/en.txt");
    save("gradle.properties", "\r\na=1\r\n");
    expect_fresh();
    save("src/main/resources/words/en.txt", "b");
    replace("buildSrc/src/main/kotlin/Versions.kt", "1", "2");
    remove_file("gradle.properties");
    EXPECT_STATUS(1, "Versions.kt` has changed", "`gradle.properties` is gone", "en.txt` has changed");
}

Test(status, a_jar_from_before_0_17_is_judged_by_time) {
    JarEntries entries = {0};
    VEC_PUSH(sandbox->arena, entries,
             (JarEntry){STR("META-INF/services/godot.registration.Entry"), STR("godot.entry.Entry")});
    gdj_write_jar(sandbox, JAR, entries);
    touch(JAR);
    expect_fresh();
    save("src/main/kotlin/Door.kt", SCRIPT_HEAD "@Script class Door : Node()\n");
    EXPECT_STATUS(1, "stale game.Door", "newer than the JAR", "fresh game.Hero");
    end_build(begin_build(false));
    expect_fresh();
    replace(HERO, "var speed", "var pace");
    EXPECT_STATUS(1, "stale game.Hero", "`Hero` has changed in what it registers");
    replace(HERO, "@Script class", "/* @Script class");
    expect_without(GDJLS("check").out, "stale-");
}

Test(status, a_dependencys_script_is_only_in_the_jar_without_a_gdj) {
    save("settings.gradle.kts", "include(\":lib\")\n");
    save("lib/build.gradle.kts",
         gdj_str_concat(sandbox->arena, text_of("build.gradle.kts"), STR("godot { isLibrary.set(true) }\n"))
             .data);
    save("lib/.gdignore", "");
    save("lib/src/main/kotlin/Slime.kt", SCRIPT_HEAD "@Script class Slime : Node()\n");
    replace("build.gradle.kts", "}\n", "}\ndependencies { implementation(project(\":lib\")) }\n");
    build();
    EXPECT_STATUS(0, "only in JAR game.Slime");
    save("gdj/Slime.gdj", "fqName = game.Slime\n");
    EXPECT_STATUS(0, "fresh game.Slime");
    save("gdj/Hero.gdj", "fqName = game.Hero\n");
    EXPECT_STATUS(0, "duplicate game.Hero", "`gdj/Hero.gdj`");
    remove_file("lib/src/main/kotlin/Slime.kt");
    EXPECT_STATUS(1, "only in JAR game.Slime", "Slime.kt` is gone; restart Godot");
}

Test(status, a_damaged_jar_is_not_an_empty_one) {
    build();
    cr_assert_eq(truncate(gdj_sandbox_path(sandbox, JAR).data, 300), 0);
    touch(JAR);
    expect_without(expect_status(2, GDJLS("status")).out, "never built");
    expect_json(GDJLS_JSON("check"), "findings", "[{'rule':'unreadable-build','severity':'warning'}]");
    expect_status(11, GDJLS("classify"));
}

Test(status, an_entry_past_the_limit_is_refused_unread) {
    Str zeros = {gdj_arena_alloc(sandbox->arena, LARGEST_FILE_BYTES + 1), LARGEST_FILE_BYTES + 1};
    JarEntries entries = gdj_game_entries(sandbox, ".");
    VEC_PUSH(sandbox->arena, entries, (JarEntry){STR("godot/registrar/HeroRegistrar.class"), zeros});
    gdj_write_jar(sandbox, JAR, entries);
    touch(JAR);
    EXPECT_STATUS(2, "`godot/registrar/HeroRegistrar.class` unpacks to more than 16 MiB");
}

static void finish_jar(void *unused) {
    (void)unused;
    uv_sleep(100); // Makes a retry likely, and is far within the time that they go on for.
    move_file("whole.jar", JAR);
}

Test(status, a_half_written_jar_is_tried_again) {
    build();
    Str whole = text_of(JAR);
    move_file(JAR, "whole.jar");
    gdj_sandbox_write(sandbox, JAR, gdj_str_slice(whole, 0, whole.length / 2));
    Arena *arena = gdj_arena_new();
    uv_thread_t writer;
    cr_assert_eq(uv_thread_create(&writer, finish_jar, NULL), 0);
    CommandResult result = gdj_command(arena, sandbox->root.data, WORDS("status"));
    uv_thread_join(&writer);
    EXPECT_IN_ORDER(expect_status(0, result).out, "fresh game.Hero");
    gdj_arena_free(arena);
}

Test(status, upstreams_hashes_show_a_deleted_source) {
    build_jar();
    save("jvm/editor/source-hashes.json",
         "{\"res://src/main/kotlin/Old.kt\": \"d41d8cd98f00b204e9800998ecf8427e\",\n"
         " \"res://src/test/kotlin/Gone.kt\": \"d41d8cd98f00b204e9800998ecf8427e\"}");
    EXPECT_STATUS(1, "1 change since", "`src/main/kotlin/Old.kt` is gone");
}
