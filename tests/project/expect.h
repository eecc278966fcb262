// Checks a discovery against a list of facts such as `mode=Explicit; lib:library=yes`. A fact about a module
// other than `.` starts with its path. Paths are relative to the sandbox; a module's own are relative to it.
#ifndef GDJ_PROJECT_EXPECT_H
#define GDJ_PROJECT_EXPECT_H
#include "analysis/project/disk.h"
#include "analysis/project/project.h"
#include "tests/support/sandbox.h"

#include <criterion/criterion.h>

#define IN(path) "\n//@ file " path "\n"
#define PLUGIN "plugins { id(\"com.utopia-rise.godot-jvm\") version \"1.0.1\" }\n"
#define KOTLIN IN("build.gradle.kts") PLUGIN
#define GROOVY IN("build.gradle") "plugins { id 'com.utopia-rise.godot-jvm' version '1.0.1' }\n"

typedef struct {
    const char *files, *facts;
} Case;

typedef struct {
    StrBuilder text;
    Str prefix;
    bool is_first_item;
} Facts;

static inline void start_fact(Facts *facts, const char *key) {
    gdj_append_format(&facts->text, "\n%.*s%s=", STR_ARG(facts->prefix), key);
    facts->is_first_item = true;
}

static inline void add_item(Facts *facts, Str item, const char *mark) {
    gdj_append_format(&facts->text, "%s%.*s%s", facts->is_first_item ? "" : " ", STR_ARG(item), mark);
    facts->is_first_item = false;
}

static inline void add_fact(Facts *facts, const char *key, Str value, const char *mark) {
    start_fact(facts, key);
    add_item(facts, value, mark);
}

static inline const char *mark_of(Origin origin) {
    return origin.kind == ORIGIN_DEFAULT ? "(default)" : origin.kind == ORIGIN_COMPUTED ? "(computed)" : "";
}

static inline void add_settings(Facts *facts, const Module *module) {
    add_fact(facts, "name", module->name, "");
    add_fact(facts, "kind", STR(""),
             !module->is_gradle        ? "loose"
             : !module->applies_plugin ? "plain"
             : module->is_library      ? "library"
                                       : "game");
    add_fact(facts, "target", gdj_str(gdj_target(module->target)->name),
             module->predates_targets ? "(older)" : "");
    add_fact(facts, "evidence", module->target_origin.evidence, "");
    add_fact(facts, "evidence-in", gdj_path_name(module->target_origin.path), "");
    add_fact(facts, "mode", gdj_str(gdj_mode_name(module->mode)), mark_of(module->mode_origin));
    add_fact(facts, "mode-at", gdj_span_text(module->mode_origin.text, module->mode_origin.span), "");
    add_fact(facts, "names", gdj_str(gdj_name_mode_name(module->name_mode)),
             mark_of(module->name_mode_origin));
    start_fact(facts, "languages");
    for (int i = 0; i < SOURCE_LANGUAGE_COUNT; i++)
        if (module->languages & 1U << i)
            add_item(facts, gdj_str(gdj_language_name((Language)i)), "");
    gdj_append(&facts->text, gdj_str(mark_of(module->languages_origin)));
    add_fact(facts, "external", STR(""), module->has_external_dependencies ? "yes" : "no");
    start_fact(facts, "dependencies");
    VEC_EACH (dependency, module->dependencies)
        add_item(facts, (*dependency)->path, "");
}

static inline void add_files(Facts *facts, const Module *module) {
    static const char *const role_marks[] = {"", "(generated)", "(outside)", "(left-out)"};
    Arena *arena = facts->text.arena;
    add_fact(facts, "godot", gdj_path_relative(arena, module->directory, module->godot_root), "");
    start_fact(facts, "roots");
    VEC_EACH (root, module->roots) {
        Str path = gdj_path_relative(arena, module->directory, root->path);
        add_item(facts, gdj_str_starts_with(path, STR("src/main/")) ? gdj_path_name(path) : path, "");
    }
    if (module->roots_origin.kind == ORIGIN_COMPUTED)
        add_item(facts, STR("(computed)"), "");
    start_fact(facts, "sources");
    VEC_EACH (source, module->sources)
        add_item(facts, gdj_path_relative(arena, module->directory, source->path), role_marks[source->role]);
}

static inline void expect_placed_as_listed(const Project *project, const Module *module) {
    VEC_EACH (source, module->sources) {
        SourceEntry entry;
        const Module *owner = gdj_project_place(project, source->path, &entry);
        cr_expect(owner && (owner != module || entry.role == source->role), "%s is misplaced",
                  source->path.data);
    }
}

static inline Str facts_about(Sandbox *sandbox, const char *path) {
    Arena *arena = sandbox->arena;
    Str error;
    const Project *project = gdj_project_discover(arena, gdj_sandbox_path(sandbox, path), &error);
    if (!project)
        return gdj_str_format(arena, "\nerror=%.*s\n", STR_ARG(gdj_path_name(error)));
    Facts facts = {.text.arena = arena};
    add_fact(&facts, "root", gdj_path_relative(arena, sandbox->root, project->root), "");
    start_fact(&facts, "modules");
    VEC_EACH (module, project->modules)
        add_item(&facts, (*module)->path, "");
    VEC_EACH (module, project->modules) {
        facts.prefix =
            gdj_str_is((*module)->path, ".") ? STR("") : gdj_str_concat(arena, (*module)->path, STR(":"));
        add_settings(&facts, *module);
        add_files(&facts, *module);
        expect_placed_as_listed(project, *module);
    }
    gdj_append_char(&facts.text, '\n');
    return gdj_built(&facts.text);
}

static inline void expect_facts(Sandbox *sandbox, const char *path, const char *expected,
                                const char *context) {
    Str facts = facts_about(sandbox, path);
    for (Str rest = gdj_str(expected); rest.length;) {
        Str fact = gdj_str_trim(gdj_str_cut(&rest, ';'));
        cr_expect(gdj_str_contains(facts, gdj_str_format(sandbox->arena, "\n%.*s\n", STR_ARG(fact))),
                  "expected %.*s from %s in: %s\nfound: %s", STR_ARG(fact), path, context, facts.data);
    }
}

static inline Sandbox *sandbox_with(const char *files) {
    Sandbox *sandbox = gdj_sandbox_new();
    gdj_sandbox_write_all(sandbox, gdj_str(files));
    return sandbox;
}

static inline void expect_cases(const Case *cases, size_t count) {
    for (size_t i = 0; i < count; i++) {
        Sandbox *sandbox = sandbox_with(cases[i].files);
        expect_facts(sandbox, ".", cases[i].facts, cases[i].files);
        gdj_sandbox_free(sandbox);
    }
}

#define EXPECT_CASES(cases) expect_cases(cases, COUNT_OF(cases))
#endif
