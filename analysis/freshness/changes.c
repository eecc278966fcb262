// Changes to whole files, and what has changed in the build files, the resources and the dependencies.
#include "analysis/freshness/dependencies.h"
#include "analysis/freshness/ledger.h"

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
    int64_t modified = gdj_file_stamp(ledger->inputs.arena, input.path).modified;
    if (modified > ledger->build->identity.delivered)
        return TEXT_NEWER;
    if (gdj_came_too_late(&ledger->build->times, input.path, modified))
        return TEXT_UNSURE;
    bool is_saved = !text || gdj_input_fingerprint(input, text, NULL).content ==
                                 gdj_input_fingerprint(input, NULL, NULL).content;
    return is_saved ? TEXT_BUILT : TEXT_EDITED;
}

static TextState judge_input(const Ledger *ledger, Input input) {
    const Str *text = gdj_settings_text(ledger, input.path);
    if (!ledger->build->record)
        return judge_by_time(ledger, input, text);
    const RecordEntry *entry = gdj_record_find(ledger->build->record, RECORDED_INPUTS,
                                               gdj_recorded_name(ledger, ledger->inputs.arena, input.path));
    if (!entry || !entry->print.content)
        return entry ? TEXT_UNSURE : TEXT_ADDED;
    return gdj_input_fingerprint(input, text, entry).content == entry->print.content ? TEXT_BUILT
                                                                                     : TEXT_EDITED;
}

static void add_input_change(const Ledger *ledger, Input input, const char *predicate, Changes *changes) {
    EditClass edit = input.kind == INPUT_RESOURCE  ? EDIT_METHOD_ONLY
                     : input.kind == INPUT_LIBRARY ? EDIT_INCOMPATIBLE
                                                   : EDIT_STRUCTURAL;
    VEC_PUSH(ledger->inputs.arena, *changes,
             gdj_file_change(ledger, ledger->inputs.arena, edit, input.path, predicate));
}

static void add_deleted_inputs(const Ledger *ledger, Changes *changes) {
    Map present = {0};
    VEC_EACH (input, ledger->inputs.files.files)
        gdj_map_put(ledger->inputs.arena, &present, input->path, input);
    VEC_EACH (entry, ledger->build->record->entries[RECORDED_INPUTS]) {
        Input input = {(InputKind)(*entry)->print.detail,
                       gdj_path_join(ledger->inputs.arena, ledger->workspace->project->root, (*entry)->name)};
        if (!gdj_map_get(&present, input.path))
            add_input_change(ledger, input, "is gone", changes);
    }
}

// The wrapper only chooses Gradle's version.
static bool may_declare_dependencies(const Change *change) {
    return change->edit == EDIT_STRUCTURAL &&
           !gdj_str_is(gdj_path_name(change->path), "gradle-wrapper.properties");
}

static void add_dependency_changes(const Ledger *ledger, Changes *changes) {
    bool has_other_settings = false;
    VEC_EACH (change, *changes)
        has_other_settings |= may_declare_dependencies(change);
    if (!has_other_settings)
        return;
    Arena *arena = ledger->inputs.arena;
    VEC_EACH (clause, gdj_dependency_changes(arena, ledger))
        VEC_PUSH(arena, *changes,
                 (Change){EDIT_INCOMPATIBLE, .message = gdj_str_concat(arena, *clause, STR(RESTART))});
}

Changes gdj_input_changes(const Ledger *ledger) {
    Changes changes = {0};
    VEC_EACH (input, ledger->inputs.files.files) {
        TextState state = judge_input(ledger, *input);
        if (state != TEXT_BUILT)
            add_input_change(ledger, *input, gdj_text_state_predicate(state), &changes);
    }
    if (ledger->build->record)
        add_deleted_inputs(ledger, &changes);
    add_dependency_changes(ledger, &changes);
    return changes;
}

Changes gdj_module_changes(Ledger *ledger, Arena *arena) {
    Changes changes = {0};
    VEC_EACH (change, ledger->inputs.changes)
        VEC_PUSH(arena, changes, *change);
    VEC_EACH (change, gdj_roll(ledger)->file_changes)
        VEC_PUSH(arena, changes, *change);
    return changes;
}

// Godot loads a library module once, with the other dependencies.
Change gdj_source_change(const Ledger *ledger, Arena *arena, const Account *account) {
    bool is_own = gdj_accounted_file(ledger, account)->owner == ledger->module;
    return gdj_file_change(ledger, arena, is_own ? EDIT_METHOD_ONLY : EDIT_INCOMPATIBLE,
                           account->source->path, gdj_text_state_predicate(account->text));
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
