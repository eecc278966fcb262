// Changes to whole files, and what has changed in the build files, the resources and the dependencies.
#include "analysis/freshness/ledger.h"
#include "analysis/project/discovery.h"

#include <stdlib.h>

#define RESTART "; restart Godot after the next build"

const char *gdj_edit_class_name(EditClass edit) {
    static const char *const names[] = {"unchanged", "method-only", "structural", "incompatible"};
    return names[edit];
}

Change gdj_file_change(const Ledger *ledger, Arena *arena, EditClass edit, Str path, const char *predicate) {
    Str name = gdj_recorded_name(ledger, arena, path);
    return (Change){edit,
                    gdj_str_format(arena, "`%.*s` %s%s", STR_ARG(name), predicate,
                                   edit == EDIT_INCOMPATIBLE ? RESTART : ""),
                    .path = path};
}

const Str *gdj_settings_text(const Ledger *ledger, Str path) {
    return gdj_map_get(&ledger->workspace->project->settings_texts, path);
}

static TextState judge_by_time(const Ledger *ledger, Input input, const Str *text) {
    if (gdj_file_stamp(ledger->arena, input.path).modified > ledger->jar->stamp.modified)
        return TEXT_NEWER;
    bool is_saved = !text || gdj_input_fingerprint(input, text, NULL).content ==
                                 gdj_input_fingerprint(input, NULL, NULL).content;
    return is_saved ? TEXT_BUILT : TEXT_EDITED;
}

static TextState judge_input(const Ledger *ledger, Input input) {
    const Str *text = gdj_settings_text(ledger, input.path);
    if (!ledger->record)
        return judge_by_time(ledger, input, text);
    const RecordEntry *entry = gdj_record_find(ledger->record, RECORDED_INPUTS,
                                               gdj_recorded_name(ledger, ledger->arena, input.path));
    if (!entry || !entry->print.content)
        return entry ? TEXT_UNSURE : TEXT_ADDED;
    return gdj_input_fingerprint(input, text, entry).content == entry->print.content ? TEXT_BUILT
                                                                                     : TEXT_EDITED;
}

static void add_input_change(const Ledger *ledger, Input input, const char *predicate, Changes *changes) {
    EditClass edit = input.kind == INPUT_RESOURCE  ? EDIT_METHOD_ONLY
                     : input.kind == INPUT_LIBRARY ? EDIT_INCOMPATIBLE
                                                   : EDIT_STRUCTURAL;
    VEC_PUSH(ledger->arena, *changes, gdj_file_change(ledger, ledger->arena, edit, input.path, predicate));
}

static void add_deleted_inputs(const Ledger *ledger, Changes *changes) {
    Map present = {0};
    VEC_EACH (input, ledger->build_files.files)
        gdj_map_put(ledger->arena, &present, input->path, input);
    VEC_EACH (entry, ledger->record->entries[RECORDED_INPUTS]) {
        Input input = {(InputKind)(*entry)->print.detail,
                       gdj_path_join(ledger->arena, ledger->workspace->project->root, (*entry)->name)};
        if (!gdj_map_get(&present, input.path))
            add_input_change(ledger, input, "is gone", changes);
    }
}

static void add_restart(const Ledger *ledger, Str subject, const char *predicate, Changes *changes) {
    VEC_PUSH(ledger->arena, *changes,
             (Change){EDIT_INCOMPATIBLE, .message = gdj_str_format(ledger->arena, "%.*s %s" RESTART,
                                                                   STR_ARG(subject), predicate)});
}

static void add_dependency_changes(const Ledger *ledger, Changes *changes) {
    bool has_other_settings = false;
    VEC_EACH (change, *changes)
        has_other_settings |= change->edit == EDIT_STRUCTURAL;
    if (!has_other_settings || !ledger->record->entries[RECORDED_DEPENDENCIES].count)
        return;
    Dependencies now = gdj_list_dependencies(ledger->arena, ledger->module);
    VEC_EACH (entry, ledger->record->entries[RECORDED_DEPENDENCIES])
        if (!gdj_paths_include(&now.names, (*entry)->name))
            add_restart(ledger, (*entry)->name, "is no longer used", changes);
    VEC_EACH (name, now.names)
        if (!gdj_record_find(ledger->record, RECORDED_DEPENDENCIES, *name))
            add_restart(ledger, *name, "is new", changes);
    if (now.has_unknown)
        add_restart(ledger, STR("a dependency that only Gradle can compute"), "may have changed", changes);
}

Changes gdj_build_changes(const Ledger *ledger) {
    Changes changes = {0};
    VEC_EACH (input, ledger->build_files.files) {
        TextState state = judge_input(ledger, *input);
        if (state != TEXT_BUILT)
            add_input_change(ledger, *input, gdj_text_state_predicate(state), &changes);
    }
    if (ledger->record) {
        add_deleted_inputs(ledger, &changes);
        add_dependency_changes(ledger, &changes);
    }
    return changes;
}

// Godot loads a library module once, with the other dependencies.
Change gdj_source_change(const Ledger *ledger, Arena *arena, const ModuleFile *file, TextState text) {
    return gdj_file_change(ledger, arena,
                           file->owner == ledger->module ? EDIT_METHOD_ONLY : EDIT_INCOMPATIBLE,
                           file->source->path, gdj_text_state_predicate(text));
}

static int compare_changes(const void *a, const void *b) {
    const Change *first = a, *second = b;
    if (first->edit != second->edit)
        return first->edit > second->edit ? -1 : 1;
    int order = gdj_str_compare(first->path, second->path);
    order = order ? order : gdj_str_compare(first->class_name, second->class_name);
    return order ? order : gdj_str_compare(first->message, second->message);
}

void gdj_sort_changes(Changes *changes) {
    if (changes->count)
        qsort(changes->items, changes->count, sizeof(Change), compare_changes);
}
