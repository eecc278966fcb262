// Holds one source against the last build: by the record, or else by upstream's hashes, or else by time.
#include "analysis/freshness/fingerprint.h"
#include "analysis/freshness/ledger.h"
#include "analysis/workspace/script_api.h"

// Upstream takes its hashes after compiling, so they too may be of a text that came too late.
static TextState judge_without_record(const LastBuild *build, Arena *arena, const SourceFile *source) {
    Str saved = source->text;
    if (source->has_unsaved_text && gdj_read_file(arena, source->path, &saved))
        return TEXT_ADDED;
    int64_t modified = gdj_file_stamp(arena, source->path).modified;
    TextState state =
        gdj_judge_as_godot(&build->hashes, arena, source->path, saved, modified > build->identity.packed);
    if (state == TEXT_BUILT && gdj_came_too_late(&build->times, source->path, modified))
        return TEXT_UNSURE;
    if (state != TEXT_BUILT || saved.data == source->text.data || gdj_str_equal(saved, source->text))
        return state;
    bool is_same =
        gdj_fingerprint(source->language, saved) == gdj_fingerprint(source->language, source->text);
    return is_same ? TEXT_BUILT : TEXT_EDITED;
}

static TextState judge_by_record(const LastBuild *build, Account *account) {
    const SourceFile *source = account->source;
    const RecordEntry *entry = gdj_record_find(build->record, RECORDED_SOURCES, account->name);
    uint64_t content = gdj_source_fingerprint(source->path, source->language, source->text, entry).content;
    entry = account->recorded =
        entry ? entry : gdj_map_get(&build->recorded_by_content, gdj_number_key(&content));
    return !entry                            ? TEXT_ADDED
           : entry->print.content == content ? TEXT_BUILT
           : entry->print.content            ? TEXT_EDITED
                                             : TEXT_UNSURE;
}

void gdj_judge_text(const Ledger *ledger, Arena *scratch, Account *account) {
    const LastBuild *build = ledger->build;
    account->text = build->record ? judge_by_record(build, account)
                                  : judge_without_record(build, scratch, account->source);
}

// Zero if it is not known. Another target's model says nothing of this one's.
static uint64_t recorded_digest(const Ledger *ledger, const ScriptApi *api) {
    const RecordEntry *entry = gdj_record_find(ledger->build->record, RECORDED_MODELS, api->qualified_name);
    return entry && entry->print.detail == ledger->module->target ? entry->print.content : 0;
}

static Differences differences_from_jar(const Ledger *ledger, Arena *arena, const ScriptJudgement *script,
                                        TextState text) {
    gdj_read_built_members(ledger->build->jar, script->built);
    Differences differences = gdj_api_differences(arena, script->api, script->built);
    BuiltScript *heir = gdj_map_get(&ledger->build->jar->heirs, script->built->api.registered_name);
    if (differences.count || !script->api->is_abstract || !heir || text == TEXT_BUILT)
        return differences;
    gdj_read_built_members(ledger->build->jar, heir);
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

static void compare_script(const Ledger *ledger, Arena *arena, TextState text, ScriptJudgement *script) {
    const ScriptApi *api = script->api;
    script->is_new = ledger->build->jar->state == JAR_LISTED && !script->built;
    uint64_t before = recorded_digest(ledger, api), now = before ? script->model : 0;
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

Judgement gdj_judge_scripts(const Ledger *ledger, Arena *arena, const Account *account) {
    Judgement judgement = {0};
    VEC_EACH_VALUE (api, gdj_file_apis(arena, gdj_ledger_analysis(ledger),
                                       gdj_accounted_file(ledger, account), ledger->module->mode)) {
        ScriptJudgement script = {api, .built = gdj_built_script(ledger->build->jar, api->qualified_name)};
        if (gdj_outcome(api->verdict) == OUTCOME_UNKNOWN)
            VEC_PUSH(arena, judgement.unknown_classes, api->qualified_name);
        if (!script.built && !gdj_is_selected(api->verdict))
            continue;
        if (ledger->build->record || ledger->may_record)
            script.model = gdj_model_digest(arena, api);
        if (gdj_has_build(ledger) && !account->is_broken)
            compare_script(ledger, arena, account->text, &script);
        VEC_PUSH(arena, judgement.scripts, script);
    }
    return judgement;
}
