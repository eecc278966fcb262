// Holds one source against the last build: by the record, or else by upstream's hashes, or else by time.
#include "analysis/freshness/fingerprint.h"
#include "analysis/freshness/ledger.h"
#include "analysis/project/replacement.h"
#include "analysis/workspace/script_api.h"

const char *gdj_text_state_predicate(TextState text) {
    static const char *const predicates[] = {[TEXT_BUILT] = "is unchanged",
                                             [TEXT_EDITED] = "has changed",
                                             [TEXT_ADDED] = "is new",
                                             [TEXT_NEWER] = "is newer than the JAR",
                                             [TEXT_UNSURE] = "was saved after the last build began"};
    return predicates[text];
}

TextState gdj_judge_saved_text(const Ledger *ledger, Arena *arena, Str path, Str saved, int64_t cutoff) {
    const Md5 *built = gdj_map_get(&ledger->hashes.by_path, path);
    if (built) {
        Md5 now = gdj_md5(gdj_str_concat(arena, gdj_mark_on_disk(arena, path, saved), saved));
        return memcmp(&now, built, sizeof now) == 0 ? TEXT_BUILT : TEXT_EDITED;
    }
    VEC_EACH (root, ledger->hashes.roots)
        if (gdj_path_is_within(path, *root))
            return TEXT_ADDED;
    return gdj_file_stamp(arena, path).modified > cutoff ? TEXT_NEWER : TEXT_BUILT;
}

static TextState judge_without_record(const Ledger *ledger, Arena *arena, const SourceFile *source) {
    Str saved = source->text;
    if (source->has_unsaved_text && gdj_read_file(arena, source->path, &saved))
        return TEXT_ADDED;
    TextState state = gdj_judge_saved_text(ledger, arena, source->path, saved, ledger->jar->stamp.modified);
    if (state != TEXT_BUILT || saved.data == source->text.data || gdj_str_equal(saved, source->text))
        return state;
    bool is_same =
        gdj_fingerprint(source->language, saved) == gdj_fingerprint(source->language, source->text);
    return is_same ? TEXT_BUILT : TEXT_EDITED;
}

static void judge_by_record(const Ledger *ledger, Arena *arena, const SourceFile *source,
                            Judgement *judgement) {
    const RecordEntry *entry =
        gdj_record_find(ledger->record, RECORDED_SOURCES, gdj_recorded_name(ledger, arena, source->path));
    uint64_t content = gdj_source_fingerprint(source->path, source->language, source->text, entry).content;
    if (!entry)
        entry = gdj_map_get(&ledger->recorded_by_content, (Str){(const char *)&content, sizeof content});
    judgement->recorded = entry;
    judgement->text = !entry                            ? TEXT_ADDED
                      : entry->print.content == content ? TEXT_BUILT
                      : entry->print.content            ? TEXT_EDITED
                                                        : TEXT_UNSURE;
}

// Zero if it is not known. Another target's model says nothing of this one's.
static uint64_t recorded_digest(const Ledger *ledger, const ScriptApi *api) {
    const RecordEntry *entry = gdj_record_find(ledger->record, RECORDED_MODELS, api->qualified_name);
    return entry && entry->print.detail == ledger->module->target ? entry->print.content : 0;
}

static Differences differences_from_jar(Ledger *ledger, Arena *arena, const ScriptJudgement *script,
                                        TextState text) {
    gdj_read_built_members(ledger->jar, script->built);
    Differences differences = gdj_api_differences(arena, script->api, script->built);
    BuiltScript *heir = gdj_map_get(&ledger->heirs, script->built->api.registered_name);
    if (differences.count || !script->api->is_abstract || !heir || text == TEXT_BUILT)
        return differences;
    gdj_read_built_members(ledger->jar, heir);
    return gdj_members_missing_from(arena, script->api, heir);
}

// Its members may then be lost to the parser.
static bool has_broken_ancestor(const Ledger *ledger, const ScriptApi *api) {
    for (uint32_t i = 0; api->has_unknowns && i < api->ancestors.count; i++) {
        const Class *class =
            gdj_declaration_named(gdj_ledger_analysis(ledger), api->ancestors.items[i], NULL).class;
        if (class && class->file->unit && class->file->unit->errors.count)
            return true;
    }
    return false;
}

static void compare_script(Ledger *ledger, Arena *arena, TextState text, ScriptJudgement *script) {
    const ScriptApi *api = script->api;
    script->is_new = ledger->jar->state == JAR_LISTED && !script->built;
    uint64_t before = recorded_digest(ledger, api), now = before ? gdj_model_digest(arena, api) : 0;
    // Where a full build has seen this model, another could not make the JAR any more like it.
    script->is_vouched_for = before && before == now;
    if (script->is_new || script->is_vouched_for || has_broken_ancestor(ledger, api))
        return;
    if (script->built)
        script->differences = differences_from_jar(ledger, arena, script, text);
    if (now && script->differences.count == 0)
        VEC_PUSH(
            arena, script->differences,
            (Difference){.clause = gdj_str_format(arena, "`%.*s` has changed in what it registers",
                                                  STR_ARG(gdj_str_after_last(api->qualified_name, '.')))});
}

Judgement gdj_judge(Ledger *ledger, Arena *arena, const ModuleFile *file) {
    const SourceFile *source = file->source;
    Judgement judgement = {.is_broken = !source->unit || source->unit->errors.count};
    // The build itself writes generated sources.
    if (gdj_has_build(ledger) && file->role == ROLE_SCRIPT) {
        if (ledger->record)
            judge_by_record(ledger, arena, source, &judgement);
        else
            judgement.text = judge_without_record(ledger, arena, source);
    }
    VEC_EACH (api, gdj_file_apis(arena, gdj_ledger_analysis(ledger), file, ledger->module->mode)) {
        ScriptJudgement script = {*api, .built = gdj_built_script(ledger->jar, (*api)->qualified_name)};
        judgement.has_unknown_classes |= gdj_outcome((*api)->verdict) == OUTCOME_UNKNOWN;
        if (!script.built && !gdj_is_selected((*api)->verdict))
            continue;
        if (gdj_has_build(ledger) && !judgement.is_broken)
            compare_script(ledger, arena, judgement.text, &script);
        VEC_PUSH(arena, judgement.scripts, script);
    }
    return judgement;
}
