// What a build of ours starts from, and whether that stood still while it ran.
#include "analysis/freshness/fingerprint.h"
#include "analysis/freshness/recorder.h"

struct BuildSnapshot {
    RecordDraft *draft; // Its arena holds all.
    Str directory;      // Of the module.
    bool is_fast, has_other_registrars;
    Record *record;
    const JarSightings *sightings; // NULL if nothing watches.
    uint64_t sighted_changes;      // When it was taken.
};

// While only bodies are unsaved, a stale file makes the edit method-only at least, as its saved text does at
// most.
bool gdj_unsaved_text_misleads(Workspace *workspace, const Module *module, Str path, Str saved) {
    const Account *account = gdj_map_get(&gdj_ledger(workspace, module)->accounts_by_path, path);
    if (!account)
        return false;
    const SourceFile *source = account->source;
    return gdj_fingerprint(source->language, saved) != gdj_fingerprint(source->language, source->text) &&
           (!account->is_stale || !account->declarations ||
            gdj_digest_of_declarations(workspace->store->parser, source->language, saved) !=
                account->declarations);
}

void gdj_expect_snapshot(Workspace *workspace, const Module *module) {
    if (gdj_expects_jar(module))
        gdj_open_accounts(gdj_ledger(workspace, module), true);
}

BuildSnapshot *gdj_snapshot_new(Workspace *workspace, const Module *module, bool is_fast) {
    if (!gdj_expects_jar(module))
        return NULL;
    Ledger *ledger = gdj_checked_ledger(workspace, module);
    Arena *arena = gdj_arena_new();
    BuildSnapshot *snapshot = NEW(arena, BuildSnapshot);
    *snapshot =
        (BuildSnapshot){gdj_draft_record(arena, ledger, ledger->build->identity),
                        gdj_str_copy(arena, module->directory), is_fast, .sightings = ledger->sightings,
                        .sighted_changes = ledger->sightings ? gdj_sighted_changes(ledger->sightings) : 0};
    // Only those that go during the build matter.
    snapshot->draft->deleted_sources.count = snapshot->draft->deleted_inputs.count = 0;
    return snapshot;
}

void gdj_snapshot_read(BuildSnapshot *snapshot) {
    snapshot->record = gdj_record_start(snapshot->draft, snapshot->is_fast);
}

// One that is still there may go later, and the JAR would then have what no file explains.
static void note_passing_files(BuildSnapshot *snapshot, const Ledger *ledger, const StrVec *paths) {
    RecordDraft *draft = snapshot->draft;
    BuildFiles files =
        gdj_list_build_files(draft->arena, ledger->workspace->project, gdj_ledger_analysis(ledger));
    VEC_EACH (path, *paths)
        gdj_draft_deletion(draft, ledger, &files, *path, (SourceSighting){0});
    VEC_EACH (source, draft->deleted_sources)
        gdj_record_add(draft->arena, snapshot->record, RECORDED_SOURCES, source->name, (Fingerprint){0});
}

void gdj_snapshot_note_saves(BuildSnapshot *snapshot, Workspace *workspace, const StrVec *touched) {
    VEC_EACH (source, snapshot->draft->sources)
        source->sighting = gdj_source_sighting(snapshot->sightings, source->path);
    VEC_EACH (input, snapshot->draft->inputs)
        input->sighting = gdj_source_sighting(snapshot->sightings, input->input.path);
    for (uint32_t i = 0; workspace && i < workspace->analyses.count; i++) {
        const Module *module = workspace->analyses.items[i]->module;
        if (gdj_str_equal(module->directory, snapshot->directory))
            note_passing_files(snapshot, gdj_ledger(workspace, module), touched);
    }
}

// A file that has been written again may have had any text meanwhile, unless each save was watched.
static bool has_stood_still(const BuildSnapshot *snapshot, Arena *scratch, const DraftSource *source) {
    FileStamp stamp = gdj_file_stamp(scratch, source->path);
    Str text;
    if (gdj_is_untouched(source->stamp, stamp)) // Its folder may still have been away.
        return source->sighting.change <= snapshot->sighted_changes ||
               (!source->sighting.is_deleted && source->sighting.arrived <= stamp.changed);
    if (source->sighting.last_saved != stamp.modified || gdj_read_file(scratch, source->path, &text))
        return false;
    Fingerprint print = gdj_source_fingerprint(source->path, source->language, text, NULL);
    bool was_undone =
        print.quick == source->print.quick && source->sighting.change > snapshot->sighted_changes;
    return print.content == source->print.content && !was_undone;
}

static bool has_input_stood_still(const BuildSnapshot *snapshot, const DraftInput *input) {
    FileStamp stamp = gdj_file_stamp(snapshot->draft->arena, input->input.path);
    return gdj_is_untouched(input->stamp, stamp) || (gdj_is_current_sighting(input->sighting, stamp) &&
                                                     input->sighting.change <= snapshot->sighted_changes);
}

// The compiler may have read either version.
static void doubt(Record *record, RecordTable table, Str name) {
    RecordEntry *entry = gdj_map_get(&record->by_name[table], name);
    if (entry)
        entry->print = (Fingerprint){.detail = table == RECORDED_INPUTS ? entry->print.detail : 0};
    record->entries[RECORDED_MODELS].count = 0;
}

static void doubt_saved_files(const BuildSnapshot *snapshot) {
    const RecordDraft *draft = snapshot->draft;
    VEC_EACH (source, draft->sources) {
        Arena *scratch = gdj_arena_new();
        if (!has_stood_still(snapshot, scratch, source))
            doubt(snapshot->record, RECORDED_SOURCES, source->name);
        gdj_arena_free(scratch);
    }
    VEC_EACH (input, draft->inputs)
        if (!has_input_stood_still(snapshot, input))
            doubt(snapshot->record, RECORDED_INPUTS, input->name);
}

const char *gdj_snapshot_commit(BuildSnapshot *snapshot) {
    const RecordDraft *draft = snapshot->draft;
    BuiltJar *jar = gdj_built_jar_new(draft->places.godot_root);
    BuildIdentity identity = gdj_build_identity(draft->arena, jar->stamp, jar->content);
    if (identity.id) {
        gdj_record_passing_inputs(draft, snapshot->record, jar->stamp.path, 0);
        snapshot->has_other_registrars = !gdj_tie_models_to_registrars(draft->arena, snapshot->record, jar);
    }
    gdj_built_jar_free(jar);
    if (!identity.id)
        return "the build left no readable JAR in jvm/";
    snapshot->record->build_id = identity.id;
    snapshot->record->jar_modified = identity.packed;
    doubt_saved_files(snapshot);
    return gdj_write_record(draft->arena, draft->places.record_folder, snapshot->record);
}

bool gdj_has_other_registrars(const BuildSnapshot *snapshot) {
    return snapshot->has_other_registrars;
}

void gdj_snapshot_free(BuildSnapshot *snapshot) {
    if (snapshot)
        gdj_arena_free(snapshot->draft->arena);
}
