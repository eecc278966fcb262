// Sources, scenes, build scripts and compiler output.
#include "tests/fuzz/fuzz.h"

#include "analysis/compiler/report.h"
#include "analysis/freshness/fingerprint.h"
#include "analysis/syntax/lexer.h"
#include "lsp/surveys.h"
#include "tests/scenes/marked.h"
#include "tests/support/fixture.h"
#include "tests/support/inputs.h"

#include <cjson/cJSON.h>

static void add_files(Arena *arena, StrVec *seeds, const char *pattern) {
    VEC_EACH (path, gdj_input_paths(arena, pattern))
        VEC_PUSH(arena, *seeds, gdj_input_text(arena, path->data));
}

// The files with this ending in the fixtures and the migration cases, without their markers.
static void add_sections(Arena *arena, StrVec *seeds, Str ending) {
    StrVec texts = {0};
    add_files(arena, &texts, ALL_FIXTURES);
    add_files(arena, &texts, "tests/migration/cases/*.case");
    VEC_EACH (text, texts)
        while (text->length) {
            Str heading = gdj_str_cut(text, '\n');
            if (!gdj_take_prefix(&heading, "//@ file ") || !gdj_str_ends_with(heading, ending))
                continue;
            StrBuilder seed = {.arena = arena};
            while (text->length && !gdj_str_starts_with(*text, STR("//@"))) {
                Str line = gdj_str_cut(text, '\n');
                if (!gdj_is_marker_line(line))
                    gdj_append_format(&seed, "%.*s\n", STR_ARG(line));
            }
            VEC_PUSH(arena, *seeds, gdj_built(&seed));
        }
}

static void seed_namesakes(Trial trial, StrVec *seeds) {
    add_sections(trial.arena, seeds, gdj_str(strrchr(trial.target->path, '.')));
}

// -- Sources

static void seed_scanner(Trial trial, StrVec *seeds) {
    add_files(trial.arena, seeds, "tests/syntax/kotlin_probes/*.kt");
    add_sections(trial.arena, seeds, STR(".kt"));
}

static void require_within(Span span, Str text) {
    REQUIRE(span.start <= span.end && span.end <= text.length);
}

static void run_scanner(Trial trial, Str input) {
    Parser *parser = gdj_parser_new();
    const SourceUnit *unit = gdj_parse(trial.arena, parser, LANGUAGE_KOTLIN, input);
    VEC_EACH (error, unit->errors)
        require_within(error->span, input);
    VEC_EACH (decl, unit->all) {
        const Span spans[] = {(*decl)->span, (*decl)->name_span, (*decl)->type, (*decl)->code};
        for (size_t i = 0; i < COUNT_OF(spans); i++)
            require_within(spans[i], input);
    }
    gdj_parser_free(parser);
}

static void seed_lexer(Trial trial, StrVec *seeds) {
    add_files(trial.arena, seeds, "tests/syntax/kotlin_probes/*.kt");
    add_files(trial.arena, seeds, "tests/compiler/samples/*/src/main/*/*/*");
}

static void run_lexer(Trial trial, Str input) {
    (void)trial;
    for (Language language = 0; language <= LANGUAGE_GROOVY; language++) {
        Lexer lexer = gdj_lexer(language, input, (Span){0, (uint32_t)input.length});
        uint32_t end = 0;
        for (Token token; (token = gdj_lexer_next(&lexer)).kind != TOKEN_END; end = token.span.end) {
            require_within(token.span, input);
            REQUIRE(end <= token.span.start && !gdj_span_is_empty(token.span));
        }
        gdj_fingerprint(language, input);
    }
}

static void seed_source(Trial trial, StrVec *seeds) {
    gdj_remove_script(trial);
    seed_namesakes(trial, seeds);
}

// The length picks the release and the mode, so that any text can be a seed. The file is typed in two goes.
static void run_source(Trial trial, Str input) {
    TargetId target = (TargetId)(input.length % TARGET_COUNT);
    Mode mode = gdj_available_mode(gdj_target(target), (Mode)(input.length / TARGET_COUNT % MODE_COUNT));
    Workspace *workspace = gdj_open_game(
        trial, (WorkspaceOptions){.has_target = true, .target = target, .has_mode = true, .mode = mode});
    Str path = gdj_sandbox_path(trial.game, trial.target->path);
    REQUIRE(gdj_workspace_set_text(workspace, path, gdj_str_slice(input, 0, input.length / 4)));
    gdj_workspace_update(workspace, trial.arena);
    gdj_workspace_set_text(workspace, path, input);
    gdj_workspace_update(workspace, trial.arena);
    VEC_EACH (declaration, gdj_declarations_in(trial.arena, workspace, path, mode))
        gdj_describe(*declaration, mode);
    gdj_exhaust_workspace(trial, workspace);
}

// -- Files that are read from the disk

static void run_file(Trial trial, Str input) {
    gdj_sandbox_write(trial.game, trial.target->path, input);
    Workspace *workspace = gdj_open_game(trial, (WorkspaceOptions){0});
    gdj_start_surveys(workspace);
    gdj_exhaust_workspace(trial, workspace);
}

static void seed_scene(Trial trial, StrVec *seeds) {
    seed_namesakes(trial, seeds);
    // clang-format off
    VEC_PUSH(trial.arena, *seeds, STR(
        "[gd_scene format=3 uid=\"uid://b1\"]\n" USES("Player") LOADS("player.tscn") LOADS("level.tscn")
        "[sub_resource type=\"Animation\" id=\"a\"]\ntracks/0/type = \"value\"\n"
        "tracks/0/path = NodePath(\"Hero:max_speed\")\ntracks/1/type = \"method\"\n"
        "tracks/1/path = NodePath(\"%Hero\")\n"
        "tracks/1/keys = {\n\"times\": PackedFloat32Array(0), \"values\": [{\"args\": [1], \"method\": &\"heal\"}]\n}\n"
        "[sub_resource type=\"AnimationLibrary\" id=\"l\"]\n_data = {\n&\"run\": SubResource(\"a\")\n}\n"
        "[node name=\"Root\" type=\"Node2D\" node_paths=PackedStringArray(\"target\")]\n" ATTACH("Player") "\n"
        "target = NodePath(\"Hero\")\nlives = 1.5\nmana = 2\nstance = 7\ntitle = \"a\\\"b\"\nhome = Vector2(1, 2)\n"
        INSTANCE("Hero", "player.tscn") "\nunique_name_in_owner = true\nmax_sped = Array[int]([1])\n"
        CHILD("Play", "AnimationPlayer") "libraries = {\n&\"\": SubResource(\"l\")\n}\n" CHILD("Clock", "Timer")
        CONNECT("timeout", "Clock", ".", "on_timeout", " flags=3 binds= [1] unbinds=1") "\n"
        CONNECT("died", "Hero", ".", "rest", "") "\n[editable path=\"Hero\"]\n"));
    // clang-format on
}

// One text serves as each of a build's files, where it will mostly be nonsense.
static void run_gradle(Trial trial, Str input) {
    static const char *const others[] = {"settings.gradle", "kit/build.gradle.kts", "gradle.properties",
                                         "gradle/libs.versions.toml", "common.gradle"};
    const char *script = input.length % 2 ? "build.gradle" : "build.gradle.kts";
    remove(gdj_sandbox_path(trial.game, input.length % 2 ? "build.gradle.kts" : "build.gradle").data);
    gdj_sandbox_write(trial.game, script, input);
    for (size_t i = 0; i < COUNT_OF(others); i++)
        gdj_sandbox_write(trial.game, others[i], input);
    Arena *arena = gdj_arena_new();
    Project *project = gdj_project_discover(arena, trial.game->root, &(Str){0});
    REQUIRE(project);
    gdj_exhaust_workspace(trial, gdj_workspace_new(arena, project, (WorkspaceOptions){0}));
}

// Each run of string literals in a test that has a block in it, after a line that applies the plugin.
static void add_scripts_of_test(Arena *arena, StrVec *seeds, Str test) {
    Lexer lexer = gdj_lexer(LANGUAGE_JAVA, test, (Span){0, (uint32_t)test.length});
    Str script = STR("");
    for (Token token; (token = gdj_lexer_next(&lexer)).kind != TOKEN_END;) {
        cJSON *literal =
            token.kind == TOKEN_STRING ? cJSON_ParseWithLength(token.text.data, token.text.length) : NULL;
        if (literal)
            script = gdj_str_concat(arena, script, gdj_str(literal->valuestring));
        else if (gdj_str_contains(script, STR("{")))
            VEC_PUSH(arena, *seeds,
                     gdj_str_concat(arena, STR("plugins { id(\"com.utopia-rise.godot-jvm\") }\n"), script));
        script = literal ? script : STR("");
        cJSON_Delete(literal);
    }
}

static void seed_gradle(Trial trial, StrVec *seeds) {
    gdj_remove_script(trial);
    add_sections(trial.arena, seeds, STR(".kts"));
    add_sections(trial.arena, seeds, STR(".gradle"));
    add_sections(trial.arena, seeds, STR(".toml"));
    add_files(trial.arena, seeds, "tests/gradle/*/*.gradle*");
    StrVec tests = {0};
    add_files(trial.arena, &tests, "tests/project/*_test.c");
    VEC_EACH (test, tests)
        add_scripts_of_test(trial.arena, seeds, *test);
}

// -- Compiler output

static void seed_log(Trial trial, StrVec *seeds) {
    gdj_remove_script(trial);
    add_files(trial.arena, seeds, "tests/compiler/samples/*/*.log");
    Str folder = STR("tests/compiler/samples/errors/");
    VEC_EACH (path, gdj_input_paths(trial.arena, "tests/compiler/samples/errors/src/main/*/*/*"))
        gdj_sandbox_write(trial.game, path->data + folder.length, gdj_input_text(trial.arena, path->data));
}

static void run_log(Trial trial, Str input) {
    CompilerReport *report = gdj_compiler_report_new();
    Workspace *workspace = gdj_open_game(trial, (WorkspaceOptions){.compiler_report = report});
    gdj_survey(workspace, &gdj_compiler_survey);
    gdj_workspace_update(workspace, trial.arena);
    gdj_note_build_log(workspace, input);
    gdj_exhaust_workspace(trial, workspace);
    gdj_compiler_report_free(report);
}

const FuzzTarget gdj_text_targets[] = {
    {"scanner", seed_scanner, run_scanner, NULL},
    {"lexer", seed_lexer, run_lexer, NULL},
    {"kotlin", seed_source, run_source, "src/main/kotlin/Subject.kt"},
    {"java", seed_source, run_source, "src/main/java/Subject.java"},
    {"scala", seed_source, run_source, "src/main/scala/Subject.scala"},
    {"scene", seed_scene, run_file, "level.tscn"},
    {"gradle", seed_gradle, run_gradle, NULL},
    {"log", seed_log, run_log, NULL},
    {0},
};
