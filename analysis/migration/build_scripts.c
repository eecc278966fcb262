// Points the build, and gdjls.json, at the new release and mode.
#include "analysis/migration/build_edits.h"
#include "analysis/project/configuration.h"
#include "analysis/project/gradle_plugins.h"
#include "analysis/project/gradle_value.h"

#include <stdlib.h>

Draft *gdj_build_draft(BuildEdits *build, Str path, Str text) {
    MapEntry *entry = gdj_map_entry(build->arena, &build->drafts, path);
    if (!entry->value) {
        Draft *draft = entry->value = NEW(build->arena, Draft);
        *draft = gdj_script_draft(build->arena, path, gdj_migrated_file(build->migrator, path, text)->text);
    }
    return entry->value;
}

static bool replace_within(Draft *draft, Span span, Str old, const char *replacement) {
    bool is_found = false;
    for (ptrdiff_t at; old.length && (at = gdj_str_find(gdj_span_text(draft->text, span), old)) >= 0;) {
        span.start += (uint32_t)((size_t)at + old.length);
        if (!gdj_str_is(old, replacement))
            gdj_replace(draft, (Span){span.start - (uint32_t)old.length, span.start}, gdj_str(replacement));
        is_found = true;
    }
    return is_found;
}

// Replaces `old` within the place where a value was written. False if it is put together from parts.
static bool replace_value(BuildEdits *build, Setting old, const char *replacement) {
    return gdj_is_known(old) && replace_within(gdj_build_draft(build, old.origin.path, old.origin.text),
                                               old.origin.span, old.text, replacement);
}

static bool is_older(Arena *arena, Str version, const char *other) {
    for (Str rest = gdj_str(other); rest.length;) {
        long own = strtol(gdj_str_copy(arena, gdj_str_cut(&version, '.')).data, NULL, 10),
             wanted = strtol(gdj_str_cut(&rest, '.').data, NULL, 10);
        if (own != wanted)
            return own < wanted;
    }
    return false;
}

static void raise_kotlin(BuildEdits *build, Setting version) {
    const char *oldest = gdj_plugin_release(build->move->route.to)->kotlin_version;
    if (version.text.length && is_older(build->arena, version.text, oldest) &&
        !replace_value(build, version, oldest))
        NOTE_BUILD(build, version.origin, NOTE_BUILD_CHANGE, "raise this version of Kotlin to %s", oldest);
}

void gdj_raise_kotlin_version(BuildEdits *build, Code code) {
    raise_kotlin(build, gdj_gradle_string(build->project, code));
}

// Kotlin's compiler plugins, such as serialization, have the compiler's version.
static void raise_kotlin_plugins(BuildEdits *build, const GradleStatements *statements) {
    VEC_EACH (statement, *statements) {
        Steps steps = statement->steps;
        gdj_steps_take(&steps, "pluginManagement");
        const Step *plugin =
            gdj_steps_take(&steps, "plugins") ? gdj_steps_take(&steps, "id alias kotlin") : NULL;
        Setting id = plugin ? gdj_gradle_string(build->project, plugin->arguments) : (Setting){0};
        if (!plugin || !(gdj_str_is(plugin->name, "kotlin") ||
                         gdj_str_starts_with(id.text, STR("org.jetbrains.kotlin."))))
            continue;
        const Step *version = gdj_steps_seek(&steps, "version");
        gdj_str_cut(&id.text, ':');
        raise_kotlin(build, version ? gdj_gradle_string(build->project, version->arguments) : id);
    }
}

// Each string of a script, or each line of a catalogue or of properties up to its comment.
typedef VEC(Span) Spans;
static Spans literals_in(const Draft *draft, Str path) {
    Spans spans = {0};
    if (gdj_str_is_one_of(gdj_str_after_last(path, '.'), "kts gradle kt")) {
        Tokens tokens = gdj_draft_tokens(draft, gdj_whole_text(draft));
        for (; !gdj_at_end(&tokens); gdj_take(&tokens))
            if (tokens.next.kind == TOKEN_STRING)
                VEC_PUSH(draft->arena, spans, tokens.next.span);
        return spans;
    }
    for (Str rest = draft->text; rest.length;) {
        uint32_t start = (uint32_t)(draft->text.length - rest.length);
        Str line = gdj_str_cut(&rest, '\n');
        VEC_PUSH(draft->arena, spans, (Span){start, start + (uint32_t)gdj_str_cut(&line, '#').length});
    }
    return spans;
}

// The version is changed only beside upstream's name, since other libraries take it into their own.
static void replace_coordinates(BuildEdits *build, Str path, Str version) {
    const PluginRelease *release = gdj_plugin_release(build->move->route.to);
    Str text;
    if (gdj_read_file(build->arena, path, &text) || !gdj_str_contains(text, STR("com.utopia-rise")))
        return;
    Draft *draft = gdj_build_draft(build, path, text);
    uint32_t reach = 0;
    VEC_EACH (span, literals_in(draft, path)) {
        if (gdj_str_contains(gdj_span_text(draft->text, *span), STR("com.utopia-rise"))) {
            Str rest = gdj_str_from(draft->text, span->end);
            reach = span->end + (uint32_t)gdj_str_cut(&rest, '\n').length;
        }
        replace_within(draft, *span, STR(OLD_GODOT_PLUGIN_ID), release->plugin_id);
        if (span->start < reach)
            replace_within(draft, *span, version, release->plugin_version);
    }
}

static Origin place_in_build(const BuildEdits *build) {
    const Module *module = build->move->route.module;
    const GradleProject *project = build->project;
    if (project && gdj_is_known(project->godot_id))
        return project->godot_id.origin;
    return project && project->script ? gdj_origin(ORIGIN_FILE, &project->script->file, (Span){0})
                                      : (Origin){.path = module->directory};
}

static void move_plugin(BuildEdits *build, Setting version) {
    const PluginRelease *release = gdj_plugin_release(build->move->route.to);
    if (!replace_value(build, version, release->plugin_version))
        NOTE_BUILD(build, gdj_is_known(version) ? version.origin : place_in_build(build), NOTE_BUILD_CHANGE,
                   "the plugin's version is not written where gdjls can change it; make it %s",
                   release->plugin_version);
    const StrVec *files = &build->project->build->discovery->project->settings_files;
    // A build that is included from elsewhere may be the plugin's own.
    VEC_EACH (path, *files)
        if (gdj_path_is_within(*path, build->project->build->root) ||
            gdj_str_equal(*path, version.origin.path) ||
            gdj_str_equal(*path, build->project->godot_id.origin.path))
            replace_coordinates(build, *path, version.text);
    for (const GradleProject *project = build->project; project; project = project->parent)
        raise_kotlin_plugins(build, &project->statements);
    raise_kotlin_plugins(build, &build->project->build->settings);
    gdj_rename_settings(build);
}

static void note_setup(BuildEdits *build) {
    const Route *route = &build->move->route;
    const PluginRelease *release = gdj_plugin_release(route->to);
    if (!build->project)
        NOTE_BUILD(build, place_in_build(build), NOTE_SETUP,
                   "there is no build script here; the plugin to apply is `%s`, version %s",
                   release->plugin_id, release->plugin_version);
    if (route->module->is_library)
        return;
    NOTE_BUILD(build, place_in_build(build), NOTE_SETUP,
               "%s needs %s; run a full build before opening a scene, and let the compiler find any other "
               "change to the engine's API",
               gdj_target(route->to)->name, release->setup);
    Str old_file = gdj_path_join(build->arena, route->module->godot_root,
                                 gdj_str(gdj_plugin_release(TARGET_0_17)->runtime_file));
    if (!gdj_str_is(gdj_path_name(old_file), release->runtime_file) &&
        gdj_disk_kind(build->arena, old_file) == DISK_FILE)
        NOTE_BUILD(build, (Origin){.path = old_file}, NOTE_SETUP,
                   "this file is no longer read; carry any settings of your own over to %s",
                   release->runtime_file);
}

static bool is_shared_with_unchosen(const BuildEdits *build, ConfigurationKey key, Str path) {
    VEC_EACH (move, build->migrator->moves) {
        const Configuration *configuration = move->route.module->configuration;
        if (!move->is_chosen && gdj_configures(configuration, key) &&
            gdj_str_equal(configuration->origins[key].path, path))
            return true;
    }
    return false;
}

// Returns whether gdjls.json has the key.
static bool configure(BuildEdits *build, ConfigurationKey key, const char *value) {
    const Configuration *configuration = build->move->route.module->configuration;
    if (!gdj_configures(configuration, key))
        return false;
    Origin origin = configuration->origins[key];
    Draft *draft = gdj_build_draft(build, origin.path, origin.text);
    Tokens tokens = gdj_draft_tokens(draft, (Span){origin.span.end, (uint32_t)draft->text.length});
    if (!gdj_accept(&tokens, ":") ||
        gdj_str_equal_ignoring_case(gdj_span_text(draft->text, gdj_string_content(tokens.next)),
                                    gdj_str(value)))
        return true;
    if (is_shared_with_unchosen(build, key, origin.path))
        NOTE_BUILD(build, origin, NOTE_BUILD_CHANGE,
                   "other modules share this setting, but `%.*s` now needs %s",
                   STR_ARG(build->move->route.module->path), value);
    else
        gdj_replace_string(draft, tokens.next.span, gdj_str(value));
    return true;
}

static const GradleProject *gradle_project_of(Discovery *discovery, const Module *module) {
    Str roots[] = {gdj_folder_holding(discovery, module->directory, SETTINGS_SCRIPTS), module->directory};
    for (size_t i = 0; module->is_gradle && i < COUNT_OF(roots); i++) {
        if (roots[i].length == 0)
            continue;
        GradleBuild *build = gdj_gradle_build(discovery, roots[i]);
        gdj_gradle_configure(build);
        VEC_EACH (project, build->projects)
            if (gdj_str_equal((*project)->directory, module->directory))
                return *project;
    }
    return NULL;
}

static void move_module(BuildEdits *build, Discovery *discovery, const Module *module) {
    build->project = gradle_project_of(discovery, module);
    if (build->project && module->applies_plugin && gdj_changes_target(&build->move->route))
        move_plugin(build, gdj_godot_plugin_version(build->project));
}

static void move_mode(BuildEdits *build) {
    Move *move = build->move;
    Route *route = &move->route;
    Str version = build->project && !gdj_changes_target(route) ? gdj_godot_plugin_version(build->project).text
                                                               : STR("");
    bool is_configured = configure(build, KEY_MODE, gdj_mode_name(route->new_mode));
    if (build->project) {
        move->has_saved_mode = gdj_set_mode(build, gdj_dialect_of(route->to, version));
        return;
    }
    bool had_modes = !gdj_target_has(gdj_target(route->from), TRAIT_EXPLICIT_ONLY);
    if (gdj_changes_mode(route) || (!had_modes && gdj_changes_target(route)))
        NOTE_BUILD(
            build, place_in_build(build), is_configured ? NOTE_SETUP : NOTE_BUILD_CHANGE,
            "there is no build script here; set `annotationProcessingMode` to %s wherever this is built",
            gdj_mode_name(route->new_mode));
}

void gdj_migrate_build(Migrator *migrator) {
    BuildEdits build = {.migrator = migrator, .arena = gdj_arena_new()};
    Discovery discovery = {.arena = build.arena, .project = NEW(build.arena, Project)};
    VEC_EACH (move, migrator->moves) {
        if (!move->is_chosen)
            continue;
        build.move = move;
        VEC_EACH (dependency, move->route.module->dependencies)
            move_module(&build, &discovery, *dependency);
        move_module(&build, &discovery, move->route.module);
        if (move->sets_mode)
            move_mode(&build);
        if (!gdj_changes_target(&move->route))
            continue;
        configure(&build, KEY_TARGET, gdj_target(move->route.to)->name);
        note_setup(&build);
    }
    VEC_EACH (file, migrator->result.files) {
        const Draft *draft = gdj_map_get(&build.drafts, (*file)->path);
        if (draft)
            gdj_edit_file(migrator, *file, &draft->edits);
    }
    gdj_arena_free(build.arena);
}
