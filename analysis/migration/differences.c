// Lists what still differs once everything mechanical is done: in the API, and in the findings.
#include "analysis/migration/comparison.h"
#include "analysis/workspace/surveys.h"

static Language language_of(Whereabouts place) {
    return place.file ? place.file->unit->language : LANGUAGE_KOTLIN;
}

static const char *advice_on_gain(const Pair *pair, Verdict verdict) {
    if (verdict.reason == REASON_ANNOTATED)
        return "remove that annotation if it was not meant";
    if (verdict.reason == REASON_ENGINE_OVERRIDE)
        return "Godot will start to call it";
    return gdj_is_of_member(pair) && verdict.reason == REASON_AUTOMATIC ? "make it private to hide it"
                                                                        : "only Explicit can leave it out";
}

static Str selection_text(Arena *arena, const Pair *pair, Str name, Language language) {
    Outcome old = gdj_old_outcome(pair), now = gdj_new_outcome(pair);
    const Verdict *verdict = gdj_is_of_member(pair) ? (pair->now ? &pair->now->details->verdict : NULL)
                                                    : (pair->new_api ? &pair->new_api->verdict : NULL);
    const ApiMember *member = pair->now ? pair->now : pair->old;
    const char *change =
        old == OUTCOME_UNKNOWN || now == OUTCOME_UNKNOWN
            ? (now == OUTCOME_NOT_SELECTED || old == OUTCOME_SELECTED ? "may no longer see" : "may now see")
        : now == OUTCOME_SELECTED ? "now sees"
                                  : "no longer sees";
    Str head = gdj_str_format(arena, "Godot %s the %s `%.*s`%s", change,
                              gdj_kind_name(member ? member->kind : KIND_CLASS), STR_ARG(name),
                              now == OUTCOME_SELECTED && member && member->kind == KIND_PROPERTY &&
                                      !member->is_writable
                                  ? ", read-only"
                                  : "");
    if (!verdict)
        return gdj_str_concat(arena, head, STR(": no annotation can select it"));
    Explanation explanation = gdj_explain_verdict(arena, *verdict, member ? member->kind : KIND_CLASS,
                                                  pair->move->route.new_mode, language);
    if (now == OUTCOME_SELECTED)
        explanation.advice = gdj_str(advice_on_gain(pair, *verdict));
    return gdj_str_format(arena, "%s: %.*s", head.data, STR_ARG(gdj_explanation_text(arena, explanation)));
}

static Str signature_text(Arena *arena, const ApiMember *member) {
    if (member->kind == KIND_PROPERTY)
        return member->details->type.text;
    StrBuilder text = {.arena = arena};
    VEC_EACH (parameter, member->details->parameters)
        gdj_append_format(&text, "%s%.*s: %.*s", text.length ? ", " : "", STR_ARG(parameter->name),
                          STR_ARG(parameter->type.text));
    return gdj_str_format(arena, "(%s)%s%.*s", gdj_built(&text).data,
                          member->details->type.text.length ? " -> " : "",
                          STR_ARG(member->details->type.text));
}

static const char *as_code(Arena *arena, Str text) {
    return text.length ? gdj_str_format(arena, "`%.*s`", STR_ARG(text)).data : "none";
}

static void append_change(StrBuilder *text, const char *what, Str old, Str now) {
    gdj_append_format(text, "%s%s %s instead of %s", text->length ? ", and " : "", what,
                      as_code(text->arena, now), as_code(text->arena, old));
}

static void append_clause(StrBuilder *text, bool applies, const char *clause) {
    if (applies)
        gdj_append_format(text, "%s%s", text->length ? ", and " : "", clause);
}

static void append_member_changes(StrBuilder *text, const Pair *pair) {
    const ApiMember *old = pair->old, *now = pair->now;
    unsigned aspects = pair->aspects;
    if (aspects & (ASPECT_TYPE | ASPECT_PARAMETER_NAMES))
        append_change(text, "is now", signature_text(text->arena, old), signature_text(text->arena, now));
    append_clause(text, aspects & ASPECT_EXPORT,
                  now->is_exported ? "is now exported" : "is no longer exported");
    append_clause(text, (aspects & ASPECT_STORAGE) && !(aspects & ASPECT_EXPORT),
                  now->is_stored ? "is now saved in scenes" : "is no longer saved in scenes");
    append_clause(text, aspects & ASPECT_WRITING, now->is_writable ? "is now writable" : "is now read-only");
    if (aspects & ASPECT_HINT)
        append_change(text, "now has the hint", old->details->hint_text, now->details->hint_text);
    append_clause(
        text, aspects & ASPECT_ENUM_VALUES,
        "now counts by its enum's own values, so the numbers that scenes have saved change meaning");
    if (aspects & ASPECT_SETTINGS)
        append_change(text, "now has the settings", old->details->settings, now->details->settings);
}

static Str difference_text(Arena *arena, const Pair *pair, Str name, Language language) {
    if (pair->aspects & ASPECT_SELECTION)
        return selection_text(arena, pair, name, language);
    StrBuilder text = {.arena = arena};
    if (gdj_is_of_member(pair))
        append_member_changes(&text, pair);
    if (pair->aspects & ASPECT_NAME)
        append_change(&text, "is now registered as", pair->old_api->registered_name,
                      pair->new_api->registered_name);
    append_clause(&text, pair->aspects & ASPECT_TOOL,
                  pair->new_api->is_tool ? "is now a tool script" : "is no longer a tool script");
    return gdj_str_format(arena, "`%.*s` %s", STR_ARG(name), gdj_built(&text).data);
}

static void note_difference(Migrator *migrator, Arena *arena, const Pair *pair) {
    const ScriptApi *api = pair->old_api ? pair->old_api : pair->new_api;
    const ApiMember *member =
        pair->old && (!pair->now || gdj_is_selected(pair->old->details->verdict)) ? pair->old : pair->now;
    Whereabouts place = gdj_locate(pair);
    if (!place.file && member)
        place = gdj_locate(&(Pair){pair->move, pair->old_api, pair->new_api, .aspects = 0});
    Str owner = member ? *member->owner : api->qualified_name, name = gdj_str_after_last(owner, '.');
    // Accessors may make a property, and a property functions.
    bool is_derived =
        member && place.decl && (place.decl->kind == DECL_FUNCTION) != (member->kind == KIND_FUNCTION);
    if (member)
        name = gdj_str_format(arena, "%.*s.%.*s", STR_ARG(name),
                              STR_ARG(is_derived ? member->names->jvm : member->names->source));
    Note *note = gdj_add_note(migrator, gdj_known_file(migrator, place.file ? place.file->path : api->path),
                              NOTE_API_CHANGE, place.name.start, "%s",
                              difference_text(arena, pair, name, language_of(place)).data);
    note->class_name = gdj_str_copy(migrator->arena, owner);
    note->member = gdj_str_copy(migrator->arena, member ? member->names->source : STR(""));
    if (member && !gdj_str_equal(member->names->jvm, member->names->source))
        note->jvm_name = gdj_str_copy(migrator->arena, member->names->jvm);
}

static void note_api(Migrator *migrator, Arena *arena) {
    Map noted = {0};
    VEC_EACH (pair, gdj_compare_apis(migrator, arena)) {
        if (!pair->aspects || gdj_map_get(&noted, pair->key))
            continue;
        gdj_map_put(arena, &noted, pair->key, pair);
        note_difference(migrator, arena, pair);
    }
}

// The message is left out, since releases word one fault differently.
static uint32_t *count_of(Arena *arena, Map *counts, Str path, const Finding *finding) {
    MapEntry *entry = gdj_map_entry(arena, counts,
                                    gdj_str_format(arena, "%.*s %d %d %.*s %.*s", STR_ARG(path),
                                                   (int)finding->rule, (int)finding->severity,
                                                   STR_ARG(finding->class_name), STR_ARG(finding->member)));
    entry->value = entry->value ? entry->value : NEW(arena, uint32_t);
    return entry->value;
}

static StrVec paths_with_findings(Workspace *workspace, Arena *arena) {
    gdj_workspace_update(workspace, arena);
    StrVec paths = gdj_surveyed_paths(workspace, arena), distinct = {0};
    VEC_EACH (source, workspace->store->files)
        VEC_PUSH(arena, paths, (*source)->path);
    VEC_EACH (setting, workspace->setting_findings)
        VEC_PUSH(arena, paths, setting->path);
    Map seen = {0};
    VEC_EACH (path, paths) {
        if (!gdj_map_get(&seen, *path))
            VEC_PUSH(arena, distinct, *path);
        gdj_map_put(arena, &seen, *path, path);
    }
    return distinct;
}

static void note_finding(Migrator *migrator, Str path, const Finding *finding) {
    Note *note = gdj_add_note(migrator, gdj_known_file(migrator, path), NOTE_NEW_FINDING, finding->span.start,
                              "new %s[%s]: %.*s", gdj_severity_name(finding->severity),
                              gdj_rule(finding->rule)->name, STR_ARG(finding->message));
    note->class_name = gdj_str_copy(migrator->arena, finding->class_name);
    note->member = gdj_str_copy(migrator->arena, finding->member);
}

static void note_findings(Migrator *migrator, Arena *arena) {
    Map counts = {0};
    VEC_EACH (path, paths_with_findings(migrator->before, arena))
        VEC_EACH (finding, gdj_workspace_findings(migrator->before, arena, *path))
            ++*count_of(arena, &counts, *path, finding);
    VEC_EACH (path, paths_with_findings(migrator->after, arena)) {
        VEC_EACH (finding, gdj_workspace_findings(migrator->after, arena, *path)) {
            uint32_t *known = count_of(arena, &counts, *path, finding);
            if (*known)
                --*known;
            else if (finding->severity != SEVERITY_INFO)
                note_finding(migrator, *path, finding);
        }
    }
}

// Updating the workspaces may replace their analyses, so the findings come last of all.
void gdj_note_differences(Migrator *migrator) {
    Arena *arena = gdj_arena_new();
    note_api(migrator, arena);
    note_findings(migrator, arena);
    gdj_arena_free(arena);
}
