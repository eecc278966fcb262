#include "analysis/migration/migrator.h"
#include "analysis/project/configuration.h"
#include "analysis/project/sources.h"

#include <stdlib.h>

// Each round mends one more link of a chain such as `Callable(a, b).bind(1).call()`.
enum { MOST_ROUNDS = 16 };

const char *gdj_note_kind_name(NoteKind kind) {
    static const char *const names[] = {
        [NOTE_API_CHANGE] = "api",     [NOTE_CODE_CHANGE] = "code",    [NOTE_BUILD_CHANGE] = "build",
        [NOTE_SCENE_CHANGE] = "scene", [NOTE_NEW_FINDING] = "finding", [NOTE_REMOVAL] = "removed",
        [NOTE_SETUP] = "setup"};
    return names[kind];
}

static bool is_among(Analyses chosen, const Analysis *analysis) {
    VEC_EACH (each, chosen)
        if (*each == analysis)
            return true;
    return false;
}

static void check_route(Migrator *migrator, const Move *move, Destination destination) {
    const Route *route = &move->route;
    const Module *module = route->module;
    const char *from = gdj_target(route->from)->name, *to = gdj_target(route->to)->name;
    if (gdj_plugin_release(route->to)->generation < gdj_plugin_release(route->from)->generation)
        gdj_refuse(migrator, module->target_origin,
                   "the project is on %s, and migrate does not go back to %s; if its sources are older, give "
                   "their release with `--target`",
                   from, to);
    else if (destination.has_target && !gdj_plugin_release(route->to)->plugin_id)
        gdj_refuse(migrator, (Origin){0}, "migrate cannot move to %s; use `--to 1.0` or `--to 0.17`", to);
    else if (destination.has_mode && gdj_target_has(gdj_target(route->to), TRAIT_EXPLICIT_ONLY))
        gdj_refuse(migrator, module->target_origin, "%s has no modes; add `--to 1.0` or `--to 0.17`", to);
    else if (module->predates_targets && module->target_origin.kind != ORIGIN_OVERRIDE)
        gdj_refuse(migrator, module->target_origin,
                   "this release is older than any that migrate knows; move to 0.11 first, or take it for "
                   "one with `--target 0.14`");
    else if (gdj_origin_of_mode_in_use(module)->kind == ORIGIN_COMPUTED)
        gdj_refuse(migrator, module->mode_origin,
                   "only Gradle can compute the present mode; say which it is with `--mode`");
}

static void plan_moves(Migrator *migrator, Analyses chosen, Destination destination) {
    VEC_EACH (analysis, migrator->before->analyses) {
        const Module *module = (*analysis)->module;
        Move move = {.route = {module, module->target, module->target, (*analysis)->mode, (*analysis)->mode},
                     .is_chosen = is_among(chosen, *analysis),
                     .sets_mode = destination.has_mode ||
                                  gdj_target_has(gdj_target(module->target), TRAIT_EXPLICIT_ONLY),
                     .before = *analysis};
        if (move.is_chosen) {
            move.route.to = destination.has_target ? destination.target : move.route.from;
            move.route.new_mode = destination.has_mode ? destination.mode : move.route.old_mode;
            check_route(migrator, &move, destination);
        } else if (destination.has_target && module->target != destination.target) {
            gdj_refuse(
                migrator, (Origin){.path = module->directory},
                "this module shares the plugin, so it has to move too; run migrate on the whole build");
        }
        VEC_PUSH(migrator->arena, migrator->moves, move);
    }
}

static void check_source(Migrator *migrator, const Move *move, const ModuleFile *file) {
    const SourceFile *source = file->source;
    bool is_sound = source->unit && source->unit->errors.count == 0;
    if (file->compiled || file->role == ROLE_GENERATED || (file->role == ROLE_SCRIPT && is_sound))
        return;
    if (file->role == ROLE_SCRIPT && !gdj_is_excluded(file->owner->configuration, source->path)) {
        Origin origin = {.path = source->path, .text = source->text};
        origin.span = source->unit ? source->unit->errors.items[0].span : (Span){0};
        gdj_refuse(migrator, origin, "%s; mend this first",
                   source->unit ? source->unit->errors.items[0].message : source->read_error);
    } else if (file->role == ROLE_SCRIPT ||
               (gdj_changes_target(&move->route) && gdj_names_godot(source->language, source->text))) {
        gdj_add_note(migrator, gdj_known_file(migrator, source->path), NOTE_CODE_CHANGE, 0,
                     "this file was left as it is, since %s",
                     file->role == ROLE_SCRIPT ? "gdjls cannot read it" : "the build does not compile it");
    }
}

static bool is_moving(const Move *move) {
    return gdj_changes_target(&move->route) || gdj_changes_mode(&move->route);
}

// Returns whether there is anything to do.
static bool check_sources(Migrator *migrator) {
    bool has_work = false;
    VEC_EACH (move, migrator->moves) {
        has_work |= is_moving(move);
        for (uint32_t i = 0; is_moving(move) && i < move->before->files.count; i++)
            check_source(migrator, move, move->before->files.items[i]);
    }
    return has_work;
}

static void configure_module(const Migrator *migrator, Module *module) {
    VEC_EACH (move, migrator->moves) {
        if (!gdj_str_equal(move->route.module->directory, module->directory))
            continue;
        module->target = move->route.to;
        module->mode = move->route.new_mode;
        module->chosen_mode_origin = (Origin){0};
        module->class_prefix = gdj_changes_target(&move->route) ? STR("") : module->class_prefix;
    }
}

static bool find_new_text(const void *context, Arena *arena, Str path, Str *text) {
    const MigratedFile *file = gdj_map_get(context, path);
    if (file && gdj_is_changed(file))
        *text = gdj_str_copy(arena, file->text);
    return file && gdj_is_changed(file);
}

static void open_after(Migrator *migrator) {
    Arena *arena = gdj_arena_new();
    Str error;
    Project *project =
        gdj_project_discover_unsaved(arena, migrator->before->project->start,
                                     (UnsavedTexts){&migrator->files_by_path, find_new_text}, &error);
    if (project) {
        VEC_EACH (module, project->modules)
            configure_module(migrator, *module);
        migrator->after = gdj_workspace_new(arena, project, (WorkspaceOptions){.is_live = true});
    }
    if (!project || migrator->after->analyses.count != migrator->moves.count)
        gdj_refuse(migrator, (Origin){0}, "the project changed while it was being read");
    else
        for (uint32_t i = 0; i < migrator->moves.count; i++)
            migrator->moves.items[i].after = migrator->after->analyses.items[i];
    if (!project)
        gdj_arena_free(arena);
}

static void repeat(Migrator *migrator, SourceStep *step) {
    for (int round = 0; round < MOST_ROUNDS && gdj_rewrite_sources(migrator, step); round++)
        continue;
}

static void check_results(Migrator *migrator) {
    VEC_EACH (file, migrator->result.files) {
        const SourceFile *source = gdj_map_get(&migrator->after->store->by_path, (*file)->path);
        if (source && gdj_is_changed(*file) && source->unit->errors.count)
            gdj_refuse(migrator, (Origin){.path = (*file)->path},
                       "the new text would have a syntax error, which is a fault in gdjls");
    }
}

static void rewrite_project(Migrator *migrator) {
    gdj_rewrite_sources(migrator, gdj_move_names);
    gdj_rewrite_sources(migrator, gdj_import_neighbours);
    gdj_rewrite_sources(migrator, gdj_settle_ambiguities);
    gdj_rewrite_sources(migrator, gdj_rename_markers);
    gdj_rewrite_sources(migrator, gdj_mend_overrides);
    gdj_rewrite_sources(migrator, gdj_shorten_entries);
    repeat(migrator, gdj_mend_calls);
    gdj_rewrite_sources(migrator, gdj_note_doubtful_calls);
    gdj_keep_selection(migrator);
    repeat(migrator, gdj_remove_dead_imports);
    gdj_rewrite_sources(migrator, gdj_note_missing_imports);
    check_results(migrator);
    gdj_repoint_scenes(migrator);
    gdj_note_differences(migrator);
}

static int compare_files(const void *a, const void *b) {
    return gdj_str_compare((*(MigratedFile *const *)a)->path, (*(MigratedFile *const *)b)->path);
}

static int compare_notes(const void *a, const void *b) {
    const Note *first = a, *second = b;
    if (first->offset != second->offset)
        return first->offset < second->offset ? -1 : 1;
    int order = first->kind != second->kind ? (int)first->kind - (int)second->kind
                                            : gdj_str_compare(first->message, second->message);
    return order ? order : gdj_str_compare(first->jvm_name, second->jvm_name);
}

// Modules that share a file would each say the same of it.
static void sort_notes(MigratedFile *file) {
    if (file->notes.count)
        qsort(file->notes.items, file->notes.count, sizeof(Note), compare_notes);
    uint32_t kept = 0;
    VEC_EACH (note, file->notes)
        if (kept == 0 || compare_notes(&file->notes.items[kept - 1], note) != 0)
            file->notes.items[kept++] = *note;
    file->notes.count = kept;
}

static bool is_refused(const Migrator *migrator) {
    return migrator->result.refusal.message.length;
}

Migration gdj_migrate(Arena *arena, Workspace *workspace, Analyses chosen, Destination destination) {
    Migrator migrator = {.arena = arena, .before = workspace};
    plan_moves(&migrator, chosen, destination);
    bool has_work = check_sources(&migrator);
    if (!is_refused(&migrator))
        gdj_migrate_build(&migrator);
    if (has_work && !is_refused(&migrator))
        open_after(&migrator);
    if (has_work && !is_refused(&migrator))
        rewrite_project(&migrator);
    if (migrator.after)
        gdj_workspace_free(migrator.after);

    Migration *result = &migrator.result;
    VEC_EACH (move, migrator.moves)
        if (move->is_chosen)
            VEC_PUSH(arena, result->routes, move->route);
    if (result->files.count)
        qsort((void *)result->files.items, result->files.count, sizeof(MigratedFile *), compare_files);
    VEC_EACH (file, result->files)
        sort_notes(*file);
    return *result;
}
