// Games whose scenes say what must be found in them. A comment `;! SEVERITY RULE`, with an optional `: WORDS`
// of the message, marks a finding on its line. Any other finding in a scene fails the test.
#ifndef GDJ_MARKED_H
#define GDJ_MARKED_H
#include "analysis/scenes/uses.h"
#include "tests/workspace/live.h"

#define PLUGIN(version)                                                                                      \
    SECTION("build.gradle.kts")                                                                              \
    "plugins { id(\"com.utopia-rise.godot-kotlin-jvm\") version \"" version "\" }\n"
#define SETTINGS SECTION("project.godot") "config_version=5\n"
#define NEW_GAME PLUGIN("0.17.1-4.7.2") SETTINGS
#define OLD_GAME PLUGIN("0.14.3-4.5.1") SETTINGS
#define KOTLIN(name)                                                                                         \
    SECTION("src/main/kotlin/" name ".kt")                                                                   \
    "package demo\nimport godot.annotation.*\nimport godot.annotation.Script\nimport godot.api.*\nimport "   \
    "godot.core.*\n"
#define SCENE(path) SECTION(path) "[gd_scene format=3]\n"
#define SCRIPT_AT(path, id) "[ext_resource type=\"Script\" path=\"" path "\" id=\"" id "\"]"
#define USES(name) SCRIPT_AT("res://src/main/kotlin/" name ".kt", name) "\n"
#define LOADS(path) "[ext_resource type=\"PackedScene\" path=\"res://" path "\" id=\"" path "\"]\n"
#define ROOT(type) "[node name=\"Root\" type=\"" type "\"]\n"
#define CHILD(name, type) "[node name=\"" name "\" type=\"" type "\" parent=\".\"]\n"
#define INSTANCE(name, path) "[node name=\"" name "\" parent=\".\" instance=ExtResource(\"" path "\")]"
#define INHERITS(path) "[node name=\"Root\" instance=ExtResource(\"" path "\")]\n"
#define ATTACH(id) "script = ExtResource(\"" id "\")"
#define CONNECT(signal, from, to, method, more)                                                              \
    "[connection signal=\"" signal "\" from=\"" from "\" to=\"" to "\" method=\"" method "\"" more "]"
#define PLAYER_UID "uid://1iienrg3o1du"

#define PLAYER                                                                                               \
    KOTLIN("Player")                                                                                         \
    "enum class Stance { IDLE, ALERT }\n"                                                                    \
    "@Script open class Player : Node2D() {\n"                                                               \
    "    @Export var maxSpeed = 1f\n    @Export var lives = 3\n    @Export var title = \"\"\n"               \
    "    @Export var action = StringName()\n    @Export var route = NodePath()\n    @Export var home = "     \
    "Vector2()\n"                                                                                            \
    "    @Export var stance = Stance.IDLE\n    @Export var target: Node2D? = null\n    @Export var icon: "   \
    "Texture2D? = null\n"                                                                                    \
    "    @Export val level = 1\n    var mana = 0\n    val died by signal1<Int>()\n"                          \
    "    @Register fun onTimeout() {}\n    @Register fun heal(amount: Int) {}\n    fun rest() {}\n}\n"
#define PLAYER_ROOT USES("Player") ROOT("Node2D") ATTACH("Player") "\n"
#define PLAYER_SCENE SCENE("player.tscn") PLAYER_ROOT

static inline Live reopen_game(Sandbox *sandbox, WorkspaceOptions options) {
    Live live = {sandbox, .arena = sandbox->arena};
    Arena *arena = gdj_arena_new();
    options.is_live = true;
    live.workspace =
        gdj_workspace_new(arena, gdj_project_discover(arena, live.sandbox->root, &(Str){0}), options);
    gdj_workspace_update(live.workspace, live.arena);
    gdj_scenes(live.workspace);
    return live;
}

static inline Live open_game_with(const char *files, WorkspaceOptions options) {
    Sandbox *sandbox = gdj_sandbox_new();
    gdj_sandbox_write_all(sandbox, gdj_str(files));
    return reopen_game(sandbox, options);
}

static inline Live open_game(const char *files) {
    return open_game_with(files, (WorkspaceOptions){0});
}

static inline Findings findings_in(Live *live, const char *name) {
    return gdj_workspace_findings(live->workspace, live->arena, gdj_sandbox_path(live->sandbox, name));
}

static inline bool is_marked(Arena *arena, Str marks, const Finding *finding) {
    Str label = gdj_str_format(arena, ";! %s %s", gdj_severity_name(finding->severity),
                               gdj_rule(finding->rule)->name);
    ptrdiff_t at = gdj_str_find(marks, label);
    Str words = at < 0 ? STR("") : gdj_str_from(marks, (size_t)at + label.length);
    gdj_str_cut(&words, ':');
    return at >= 0 && gdj_str_contains(finding->message, gdj_str_trim(words));
}

static inline void expect_marks_in(Live *live, Str name, Str text) {
    const char *c_name = gdj_str_copy(live->arena, name).data;
    LineIndex lines = gdj_lines_index(live->arena, text);
    LineIndex shown =
        gdj_lines_index(live->arena, gdj_workspace_text(live->workspace, live->arena,
                                                        gdj_sandbox_path(live->sandbox, c_name)));
    uint32_t *counts = NEW_ARRAY(live->arena, uint32_t, lines.count);
    VEC_EACH (finding, findings_in(live, c_name)) {
        uint32_t line = gdj_lines_find(&shown, finding->span.start);
        counts[line]++;
        cr_expect(is_marked(live->arena, gdj_span_text(text, gdj_lines_span(&lines, text, line)), finding),
                  "%s:%u has an unmarked %s %s: %s", c_name, line + 1, gdj_severity_name(finding->severity),
                  gdj_rule(finding->rule)->name, finding->message.data);
    }
    for (uint32_t line = 0; line < lines.count; line++) {
        Str written = gdj_span_text(text, gdj_lines_span(&lines, text, line));
        cr_expect_eq(counts[line], gdj_str_contains(written, STR(";!")), "%s has %u findings at: %.*s",
                     c_name, counts[line], STR_ARG(written));
    }
}

static inline void expect_marks_with(const char *files, WorkspaceOptions options) {
    Live live = open_game_with(files, options);
    Str heading = STR("//@ file ");
    for (Str rest = gdj_str(files); rest.length;) {
        rest = gdj_str_from(rest, heading.length);
        Str name = gdj_str_cut(&rest, '\n');
        ptrdiff_t next = gdj_str_find(rest, heading);
        Str text = gdj_str_slice(rest, 0, next < 0 ? rest.length : (size_t)next);
        rest = gdj_str_from(rest, text.length);
        if (gdj_resource_kind(name) <= RESOURCE_SETTINGS)
            expect_marks_in(&live, name, text);
    }
    close_live(&live);
}

static inline void expect_marks(const char *files) {
    expect_marks_with(files, (WorkspaceOptions){0});
}
#endif
