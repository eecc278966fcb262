// A small game, and the ways in which it gets edited and built. Every file's time is set, one minute after
// the last, so that no test depends on the clock.
#ifndef GDJ_FRESHNESS_BUILDS_H
#define GDJ_FRESHNESS_BUILDS_H
#include "analysis/freshness/freshness.h"
#include "analysis/project/disk.h"
#include "tests/support/built_game.h"

#include <criterion/criterion.h>
#include <stdio.h>
#include <utime.h>

#define HERO "src/main/kotlin/Hero.kt"
#define MOB "src/main/kotlin/Mob.kt"
#define RULES_FILE "src/main/kotlin/Rules.kt"
#define COIN "src/main/java/game/Coin.java"
#define HERO_CLASS "build/classes/kotlin/main/game/Hero.class"
#define JAR "jvm/main.jar"
#define OWN_RECORD "build/gdjls/built.record"
#define SCRIPT_HEAD                                                                                          \
    "package game\nimport godot.annotation.*\nimport godot.annotation.Script\nimport godot.api.*\n"

static Sandbox *sandbox;

enum { FIRST_TIME = 1600000000 };

static inline void set_time(const char *path, time_t time) {
    cr_assert_eq(utime(gdj_sandbox_path(sandbox, path).data, &(struct utimbuf){time, time}), 0, "%s", path);
}

// Gives the file the next time.
static inline void touch(const char *path) {
    static time_t now = FIRST_TIME;
    set_time(path, now += 60);
}

// Gives it a time before all others.
static inline void backdate(const char *path) {
    set_time(path, FIRST_TIME);
}

static inline void move_file(const char *from, const char *to) {
    gdj_sandbox_move(sandbox, from, to);
}

// In one step, as a watcher must not see it with another time.
static inline void save(const char *path, const char *text) {
    gdj_sandbox_write(sandbox, ".saving", gdj_str(text));
    touch(".saving");
    move_file(".saving", path);
}

static inline void write_small_game(void) {
    save("project.godot", "config_version=5\n");
    save("build.gradle.kts",
         "plugins { id(\"com.utopia-rise.godot-kotlin-jvm\") version \"0.17.1-4.7.2\" }\n");
    save(MOB, SCRIPT_HEAD "@Script abstract class Mob : Node2D() {\n"
                          "    @Export var health = 10\n"
                          "}\n");
    save(HERO, SCRIPT_HEAD "@Script class Hero : Mob() {\n"
                           "    @Export var speed = 1\n"
                           "    @Export @godot.annotation.IntRange(0, TOP) var level = 2\n"
                           "    @Export var mood = Mood.CALM\n"
                           "    @Register fun heal(amount: Int) { health += amount }\n"
                           "}\n");
    save(RULES_FILE, "package game\n"
                     "const val TOP = 9\n"
                     "enum class Mood { CALM, ANGRY }\n"
                     "fun damage(): Int { return 3 }\n");
    save(COIN, "package game;\n"
               "@godot.annotation.Script public class Coin extends godot.api.Node {\n"
               "    @godot.annotation.Export public int worth = 1;\n"
               "}\n");
    for (Str folders = STR("kotlin java java/game"); folders.length;)
        backdate(gdj_str_concat(sandbox->arena, STR("src/main/"), gdj_str_cut(&folders, ' ')).data);
}

static inline Str text_of(const char *path) {
    return gdj_sandbox_read(sandbox, path);
}

static inline Str replaced(Str text, const char *old, const char *new) {
    ptrdiff_t at = gdj_str_find(text, gdj_str(old));
    cr_assert_geq(at, 0, "`%s` is not in\n%s", old, text.data);
    return gdj_str_format(sandbox->arena, "%.*s%s%s", (int)at, text.data, new, text.data + at + strlen(old));
}

static inline void replace(const char *path, const char *old, const char *new) {
    save(path, replaced(text_of(path), old, new).data);
}

static inline void remove_file(const char *path) {
    gdj_sandbox_remove(sandbox, path);
}

// As Kotlin's compiler notes it: from the time of `first` until now.
static inline void note_kotlin_run_since(const char *first) {
    const char *path = "build/kotlin/compileKotlin/cacheable/last-build.bin";
    int64_t start = gdj_file_stamp(sandbox->arena, gdj_sandbox_path(sandbox, first)).modified / 1000000;
    char bytes[18] = "\xAC\xED\x00\x05\x77\x0C";
    for (int i = 0; i < 8; i++)
        bytes[6 + i] = (char)(start >> (56 - 8 * i));
    gdj_sandbox_write(sandbox, path, (Str){bytes, sizeof bytes});
    touch(path);
}

static inline BuildSnapshot *begin_build(bool is_fast) {
    Arena *arena = gdj_arena_new();
    Str error;
    Project *project = gdj_project_discover(arena, sandbox->root, &error);
    cr_assert_not_null(project);
    Workspace *workspace = gdj_workspace_new(arena, project, (WorkspaceOptions){0});
    BuildSnapshot *snapshot = gdj_snapshot_new(workspace, workspace->analyses.items[0]->module, is_fast);
    gdj_workspace_free(workspace);
    gdj_snapshot_read(snapshot);
    return snapshot;
}

static inline void end_build(BuildSnapshot *snapshot) {
    cr_assert_null(gdj_snapshot_commit(snapshot));
    gdj_snapshot_free(snapshot);
}

static inline void compile(void) {
    gdj_write_jar(sandbox, ".compiled", gdj_game_entries(sandbox, "."));
}

static inline void deliver_jar(void) {
    touch(".compiled");
    move_file(".compiled", JAR);
}

// Only the JAR, as someone else's build leaves it.
static inline void build_jar(void) {
    compile();
    deliver_jar();
}

// With a record.
static inline void build(void) {
    BuildSnapshot *snapshot = begin_build(false);
    build_jar();
    end_build(snapshot);
}
#endif
