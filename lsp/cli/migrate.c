// `gdjls migrate`
#include "analysis/migration/migration.h"
#include "analysis/project/replacement.h"
#include "lsp/cli/changes.h"
#include "lsp/cli/commands.h"
#include "lsp/cli/findings.h"

#include <uv.h>

typedef struct {
    const Arguments *arguments;
    const Selection *selection;
    VEC(Route) routes;
    VEC(const MigratedFile *) files;
    uint32_t changed, removed, tasks;
} Plan;

static void complain_of(const Selection *selection, Mistake refusal) {
    Origin origin = refusal.origin;
    origin.evidence = STR("");
    bool has_place = origin.path.length && origin.kind != ORIGIN_OVERRIDE;
    origin.kind = ORIGIN_FILE;
    gdj_complain(selection->arena, "%s%s%.*s",
                 has_place ? gdj_origin_text(selection, &origin, NULL).data : "", has_place ? ": " : "",
                 STR_ARG(refusal.message));
}

static bool plan_workspace(Plan *plan, Workspace *workspace) {
    const Arguments *arguments = plan->arguments;
    Arena *arena = arguments->arena;
    Analyses chosen = {0};
    VEC_EACH (module, plan->selection->modules)
        if (module->workspace == workspace)
            VEC_PUSH(arena, chosen, module->analysis);
    if (chosen.count == 0)
        return true;
    Migration migration = gdj_migrate(arena, workspace, chosen,
                                      (Destination){arguments->has_new_target, arguments->has_new_mode,
                                                    arguments->new_target, arguments->new_mode});
    if (migration.refusal.message.length) {
        complain_of(plan->selection, migration.refusal);
        return false;
    }
    VEC_EACH (route, migration.routes)
        VEC_PUSH(arena, plan->routes, *route);
    VEC_EACH (file, migration.files) {
        VEC_PUSH(arena, plan->files, *file);
        plan->removed += (*file)->is_removed;
        plan->changed += gdj_is_changed(*file) && !(*file)->is_removed;
        VEC_EACH (note, (*file)->notes)
            plan->tasks += gdj_needs_person(note);
    }
    return true;
}

static const char *remove_file(const MigratedFile *file) {
    uv_fs_t request;
    int status = uv_fs_unlink(NULL, &request, file->path.data, NULL);
    uv_fs_req_cleanup(&request);
    return status < 0 ? uv_strerror(status) : NULL;
}

// Removals come last, since they alone cannot be taken back. One that fails leaves only a generated file.
static bool save(const Plan *plan) {
    Arena *arena = plan->arguments->arena;
    ChangedFiles changed = {0};
    VEC_EACH (item, plan->files) {
        const MigratedFile *file = *item;
        const char *failure =
            file->is_removed ? gdj_check_replaceable(arena, file->path, file->original) : NULL;
        if (failure) {
            gdj_complain(arena, "nothing was changed, since %.*s cannot be removed: %s",
                         STR_ARG(gdj_shown_path(plan->selection, file->path)), failure);
            return false;
        }
        if (gdj_is_changed(file) && !file->is_removed)
            VEC_PUSH(arena, changed,
                     (ChangedFile){.path = file->path, .original = file->original, .text = file->text});
    }
    WriteFailure failure = gdj_replace_all(plan->selection, changed);
    if (failure.reason) {
        gdj_complain(arena, "nothing %swas changed, since %.*s cannot be written: %s",
                     failure.has_left_changes ? "else " : "",
                     STR_ARG(gdj_shown_path(plan->selection, failure.path)), failure.reason);
        return false;
    }
    VEC_EACH (file, plan->files) {
        const char *reason = (*file)->is_removed ? remove_file(*file) : NULL;
        if (reason)
            gdj_complain(arena, "%.*s is no longer needed, but was not removed: %s",
                         STR_ARG(gdj_shown_path(plan->selection, (*file)->path)), reason);
    }
    return true;
}

static Str diff_of(const Plan *plan, const MigratedFile *file) {
    return gdj_file_diff(plan->selection, file->path, file->original, file->is_removed ? NULL : &file->text);
}

static void print_notes(const Plan *plan, Printer *out, bool needs_person) {
    VEC_EACH (item, plan->files) {
        const MigratedFile *file = *item;
        LineIndex lines = gdj_lines_index(out->arena, file->notes.count ? file->text : STR(""));
        ColumnMark mark = {0};
        VEC_EACH (note, file->notes) {
            if (gdj_needs_person(note) != needs_person)
                continue;
            Position place = gdj_next_position(&lines, file->text, note->offset, &mark);
            gdj_print(out, STYLE_STRONG, "%.*s:%u:%u: ", STR_ARG(gdj_shown_path(plan->selection, file->path)),
                      place.line, place.column);
            gdj_print(out, needs_person ? STYLE_WARNING : STYLE_FAINT, "%s[%s]",
                      needs_person ? "todo" : "note", gdj_note_kind_name(note->kind));
            gdj_print(out, STYLE_PLAIN, ": %.*s", STR_ARG(note->message));
            gdj_end_line(out);
        }
    }
}

static void print_route(Printer *out, const Route *route, bool names_module) {
    if (names_module)
        gdj_print(out, STYLE_PLAIN, "%.*s: ", STR_ARG(route->module->path));
    bool is_moving = route->from != route->to || route->old_mode != route->new_mode;
    gdj_print(out, STYLE_PLAIN, "%s %s, %s", is_moving ? "From" : "Already on", gdj_target(route->from)->name,
              gdj_mode_name(route->old_mode));
    if (is_moving)
        gdj_print(out, STYLE_PLAIN, ", to %s, %s", gdj_target(route->to)->name,
                  gdj_mode_name(route->new_mode));
    gdj_print(out, STYLE_PLAIN, ".");
    gdj_end_line(out);
}

static void print_summary(const Plan *plan, Printer *out) {
    bool is_preview = plan->arguments->shows_diff;
    VEC_EACH (route, plan->routes)
        print_route(out, route, plan->routes.count > 1);
    gdj_print(out, STYLE_PLAIN, is_preview ? "Would change " : "Changed ");
    gdj_print_count(out, STYLE_PLAIN, plan->changed, "file", "files");
    if (plan->removed) {
        gdj_print(out, STYLE_PLAIN, is_preview ? " and remove " : " and removed ");
        gdj_print_count(out, STYLE_PLAIN, plan->removed, "generated file", "generated files");
    }
    gdj_print(out, STYLE_PLAIN, "; ");
    gdj_print_count(out, plan->tasks ? STYLE_WARNING : STYLE_GOOD, plan->tasks, "thing is", "things are");
    gdj_print(out, STYLE_PLAIN, " left to do by hand.");
    gdj_end_line(out);
}

// A patch has standard output to itself.
static void print_text(const Plan *plan, Printer *out) {
    Printer err = gdj_printer(out->arena, stderr), *notes = plan->arguments->shows_diff ? &err : out;
    for (uint32_t i = 0; plan->arguments->shows_diff && i < plan->files.count; i++)
        gdj_print_diff(out, diff_of(plan, plan->files.items[i]));
    fflush(out->stream);
    print_notes(plan, notes, false);
    print_notes(plan, notes, true);
    fflush(out->stream);
    print_summary(plan, &err);
}

static void add_route_json(cJSON *array, const Route *route) {
    cJSON *object = gdj_json_append_object(array);
    gdj_json_add_string(object, "path", route->module->path);
    cJSON_AddStringToObject(object, "fromTarget", gdj_target(route->from)->name);
    cJSON_AddStringToObject(object, "fromMode", gdj_mode_name(route->old_mode));
    cJSON_AddStringToObject(object, "target", gdj_target(route->to)->name);
    cJSON_AddStringToObject(object, "mode", gdj_mode_name(route->new_mode));
}

static void add_notes_json(const Plan *plan, cJSON *array, const MigratedFile *file) {
    LineIndex lines = gdj_lines_index(plan->arguments->arena, file->notes.count ? file->text : STR(""));
    ColumnMark mark = {0};
    VEC_EACH (note, file->notes) {
        cJSON *object = gdj_json_append_object(array);
        Position place = gdj_next_position(&lines, file->text, note->offset, &mark);
        cJSON_AddStringToObject(object, "kind", gdj_note_kind_name(note->kind));
        cJSON_AddBoolToObject(object, "todo", gdj_needs_person(note));
        gdj_json_add_string(object, "message", note->message);
        gdj_json_add_string(object, "path", gdj_shown_path(plan->selection, file->path));
        cJSON_AddNumberToObject(object, "line", place.line);
        cJSON_AddNumberToObject(object, "column", place.column);
        gdj_json_add_string_or_null(object, "class", note->class_name);
        gdj_json_add_string_or_null(object, "member", note->member);
        if (note->jvm_name.length)
            gdj_json_add_string(object, "jvmName", note->jvm_name);
    }
}

static void print_json(const Plan *plan, Printer *out) {
    cJSON *document = cJSON_CreateObject(), *modules = cJSON_AddArrayToObject(document, "modules"),
          *files = cJSON_AddArrayToObject(document, "files"),
          *notes = cJSON_AddArrayToObject(document, "notes");
    VEC_EACH (route, plan->routes)
        add_route_json(modules, route);
    VEC_EACH (file, plan->files) {
        add_notes_json(plan, notes, *file);
        if (!gdj_is_changed(*file))
            continue;
        cJSON *object = gdj_json_append_object(files);
        gdj_json_add_string(object, "path", gdj_shown_path(plan->selection, (*file)->path));
        cJSON_AddStringToObject(object, "change", (*file)->is_removed ? "removed" : "changed");
        if (plan->arguments->shows_diff)
            gdj_json_add_string(object, "diff", diff_of(plan, *file));
    }
    cJSON_AddBoolToObject(document, "written", !plan->arguments->shows_diff);
    gdj_print_json(out, document);
}

static int migrate_selection(const Arguments *arguments, const Selection *selection, Printer *out) {
    Plan plan = {.arguments = arguments, .selection = selection};
    VEC_EACH (workspace, selection->workspaces)
        if (!plan_workspace(&plan, *workspace))
            return EXIT_TROUBLE;
    if (!arguments->shows_diff && !save(&plan))
        return EXIT_TROUBLE;
    (arguments->format == FORMAT_JSON ? print_json : print_text)(&plan, out);
    return plan.tasks ? EXIT_ERRORS_FOUND : 0;
}

int gdj_run_migrate(const Arguments *arguments, Printer *out) {
    if (!arguments->has_new_target && !arguments->has_new_mode) {
        gdj_complain(arguments->arena, "`migrate` needs `--to 1.0`, `--to 0.17` or `--to-mode MODE`");
        return EXIT_TROUBLE;
    }
    return gdj_act_on_selection(arguments, migrate_selection, out);
}
