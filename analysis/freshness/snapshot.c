// Writes the records: of our own builds from a snapshot, and of other builds from what can be known after.
#include "analysis/freshness/compiled.h"
#include "analysis/freshness/fingerprint.h"
#include "analysis/freshness/ledger.h"
#include "analysis/syntax/digest.h"
#include "analysis/workspace/script_api.h"

struct BuildSnapshot {
    Arena *arena;
    Str project_root, godot_root, folder;
    Record record;
    const JarSightings *sightings; // NULL if nothing watches.
    uint64_t sighted_changes;      // When it was taken.
};

typedef struct {
    Ledger *ledger;
    Arena *arena;
    Record *record;
    const Record *earlier; // May be NULL.
    bool is_observed;
    int64_t cutoff; // Of an observed build: the last moment at which a change was surely in time for it.
    bool is_cutoff_its_start; // Otherwise it is a guess from what the build left.
    bool is_amending; // The JAR is the earlier record's, so what that says of a late file still holds.
    bool has_other_declarations, has_other_settings; // The build may not see what the workspace has.
} Recorder;

// A file that was saved after the cutoff may only have been touched. `is_as_before` says that it is as the
// build before saw it.
static bool was_in_time(const Recorder *recorder, Arena *scratch, Str path, Str saved, bool is_as_before) {
    const Ledger *ledger = recorder->ledger;
    bool has_had_text =
        gdj_has_had_text_since(ledger->workspace->options.jar_sightings, path, saved, recorder->cutoff);
    // Upstream takes its hashes after compiling, so they too may be of a later text.
    if (recorder->is_cutoff_its_start)
        return has_had_text || gdj_file_stamp(scratch, path).modified <= recorder->cutoff;
    TextState state = gdj_judge_saved_text(ledger, scratch, path, saved,
                                           is_as_before ? ledger->jar->stamp.modified : recorder->cutoff);
    return state == TEXT_BUILT || (state == TEXT_NEWER && has_had_text);
}

// Their digest, or 0 if the file is no text.
static uint64_t saved_declarations(const Ledger *ledger, Arena *scratch, const SourceFile *source,
                                   Str saved) {
    if (source->unit && gdj_str_equal(saved, source->text))
        return gdj_digest(source->unit).members;
    if (memchr(saved.data, '\0', saved.length))
        return 0;
    return gdj_digest(gdj_parse(scratch, ledger->workspace->store->parser, source->language, saved)).members;
}

static Fingerprint saved_fingerprint(Recorder *recorder, Arena *scratch, const SourceFile *source, Str saved,
                                     Str name) {
    const RecordEntry *earlier = gdj_record_find(recorder->earlier, RECORDED_SOURCES, name);
    Fingerprint print = gdj_source_fingerprint(source->path, source->language, saved, earlier);
    if (recorder->is_observed && !was_in_time(recorder, scratch, source->path, saved,
                                              earlier && earlier->print.content == print.content))
        return recorder->is_amending && earlier ? earlier->print : (Fingerprint){0};
    bool is_known = earlier && earlier->print.detail && earlier->print.quick == print.quick;
    print.detail =
        is_known ? earlier->print.detail : saved_declarations(recorder->ledger, scratch, source, saved);
    return print;
}

// While only bodies are unsaved, a stale file makes the edit method-only at least, as its saved text does at
// most.
bool gdj_unsaved_text_misleads(Workspace *workspace, const Module *module, Str path, Str saved) {
    const Ledger *ledger = gdj_ledger(workspace, module);
    const Account *account = gdj_map_get(&ledger->accounts_by_path, path);
    if (!account)
        return false;
    const SourceFile *source = account->source;
    if (gdj_fingerprint(source->language, saved) == gdj_fingerprint(source->language, source->text))
        return false;
    Arena *scratch = gdj_arena_new();
    bool misleads = !account->is_stale || !source->unit ||
                    saved_declarations(ledger, scratch, source, saved) != gdj_digest(source->unit).members;
    gdj_arena_free(scratch);
    return misleads;
}

static void record_source(Recorder *recorder, const SourceFile *source) {
    Arena *scratch = gdj_arena_new();
    Str name = gdj_recorded_name(recorder->ledger, recorder->arena, source->path), saved;
    Fingerprint print = {0};
    bool is_on_disk = !gdj_read_file(scratch, source->path, &saved);
    if (is_on_disk) {
        print = saved_fingerprint(recorder, scratch, source, saved, name);
        gdj_record_add(recorder->arena, recorder->record, RECORDED_SOURCES, name, print);
    }
    recorder->has_other_declarations |=
        !source->unit || !print.detail ||
        (!gdj_str_equal(saved, source->text) && print.detail != gdj_digest(source->unit).members);
    gdj_arena_free(scratch);
}

static void record_input(Recorder *recorder, Input input) {
    const Ledger *ledger = recorder->ledger;
    Str name = gdj_recorded_name(ledger, recorder->arena, input.path);
    const RecordEntry *earlier = gdj_record_find(recorder->earlier, RECORDED_INPUTS, name);
    Fingerprint print = gdj_input_fingerprint(input, NULL, earlier);
    bool is_as_before = earlier && earlier->print.content == print.content;
    int64_t cutoff =
        recorder->is_cutoff_its_start && !is_as_before ? recorder->cutoff : ledger->jar->stamp.modified;
    if (recorder->is_observed && gdj_file_stamp(recorder->arena, input.path).modified > cutoff)
        print.content = 0;
    const Str *text = gdj_settings_text(ledger, input.path);
    recorder->has_other_settings |= text && gdj_input_fingerprint(input, text, NULL).content != print.content;
    gdj_record_add(recorder->arena, recorder->record, RECORDED_INPUTS, name, print);
}

static void record_files(Recorder *recorder) {
    const Ledger *ledger = recorder->ledger;
    const Analysis *analysis = gdj_ledger_analysis(ledger);
    VEC_EACH (file, analysis->files)
        if (gdj_is_built_source(*file) && (*file)->role == ROLE_SCRIPT)
            record_source(recorder, (*file)->source);
    VEC_EACH (input, gdj_list_build_files(recorder->arena, ledger->workspace->project, analysis).files)
        record_input(recorder, *input);
    if (!recorder->has_other_settings)
        VEC_EACH (name, gdj_list_dependencies(recorder->arena, ledger->module).names)
            gdj_record_add(recorder->arena, recorder->record, RECORDED_DEPENDENCIES, *name, (Fingerprint){0});
}

// Someone else's build may have been a fast one, which keeps the old registrars.
static bool is_registered_so(const Recorder *recorder, Arena *arena, const ScriptApi *api,
                             Fingerprint model) {
    const RecordEntry *earlier = gdj_record_find(recorder->earlier, RECORDED_MODELS, api->qualified_name);
    BuiltJar *jar = recorder->ledger->jar;
    BuiltScript *built = gdj_built_script(jar, api->qualified_name);
    if (!built)
        return jar->state != JAR_LISTED;
    if (earlier && earlier->print.content == model.content)
        return true;
    gdj_read_built_members(jar, built);
    return gdj_api_differences(arena, api, built).count == 0;
}

static void record_models_of(Recorder *recorder, const ModuleFile *file) {
    const Ledger *ledger = recorder->ledger;
    Arena *scratch = gdj_arena_new();
    VEC_EACH (api, gdj_file_apis(scratch, gdj_ledger_analysis(ledger), file, ledger->module->mode)) {
        Fingerprint model = {.content = gdj_model_digest(scratch, *api), .detail = ledger->module->target};
        if (gdj_is_selected((*api)->verdict) &&
            (!recorder->is_observed || is_registered_so(recorder, scratch, *api, model)))
            gdj_record_add(recorder->arena, recorder->record, RECORDED_MODELS,
                           gdj_str_copy(recorder->arena, (*api)->qualified_name), model);
    }
    gdj_arena_free(scratch);
}

static void record_models(Recorder *recorder) {
    if (recorder->has_other_declarations || recorder->has_other_settings)
        return;
    VEC_EACH (file, gdj_ledger_analysis(recorder->ledger)->files)
        if (gdj_is_built_source(*file))
            record_models_of(recorder, *file);
}

static void keep_earlier(Recorder *recorder, RecordTable table) {
    if (recorder->earlier)
        VEC_EACH (entry, recorder->earlier->entries[table])
            gdj_record_add(recorder->arena, recorder->record, table,
                           gdj_str_copy(recorder->arena, (*entry)->name), (*entry)->print);
}

void gdj_sight_sources(const Ledger *ledger) {
    VEC_EACH (file, gdj_ledger_analysis(ledger)->files)
        if (gdj_is_built_source(*file))
            gdj_note_save(ledger->workspace->options.jar_sightings, (*file)->source->path);
}

BuildSnapshot *gdj_snapshot_new(Workspace *workspace, const Module *module, bool is_fast) {
    if (!gdj_expects_jar(module))
        return NULL;
    Ledger *ledger = gdj_ledger(workspace, module);
    Arena *arena = gdj_arena_new();
    BuildSnapshot *snapshot = NEW(arena, BuildSnapshot);
    *snapshot = (BuildSnapshot){
        arena, gdj_str_copy(arena, workspace->project->root), gdj_str_copy(arena, module->godot_root),
        gdj_str_copy(arena, ledger->record_folder), .record.kind = RECORD_OF_OWN_BUILD};
    Recorder recorder = {ledger, arena, &snapshot->record, .earlier = ledger->record};
    snapshot->sightings = workspace->options.jar_sightings;
    if (snapshot->sightings) {
        gdj_sight_sources(ledger);
        snapshot->sighted_changes = gdj_sighted_changes(snapshot->sightings);
    }
    record_files(&recorder);
    if (is_fast)
        keep_earlier(&recorder, RECORDED_MODELS);
    else
        record_models(&recorder);
    return snapshot;
}

static bool is_untouched(const BuildSnapshot *snapshot, RecordTable table, const RecordEntry *entry) {
    Arena *scratch = gdj_arena_new();
    Str path = gdj_path_join(scratch, snapshot->project_root, entry->name), text;
    Language language;
    Fingerprint print = {0};
    if (table == RECORDED_INPUTS)
        print = gdj_input_fingerprint((Input){(InputKind)entry->print.detail, path}, NULL, entry);
    else if (gdj_language_of_path(path, &language) && !gdj_read_file(scratch, path, &text))
        print = gdj_source_fingerprint(path, language, text, entry);
    bool was_undone = print.quick == entry->print.quick && snapshot->sightings &&
                      gdj_has_changed_since(snapshot->sightings, path, snapshot->sighted_changes);
    gdj_arena_free(scratch);
    return print.content == entry->print.content && !was_undone;
}

// The compiler may have read either version of a file that was saved meanwhile.
static void doubt_changed_files(BuildSnapshot *snapshot, RecordTable table) {
    Record *record = &snapshot->record;
    VEC_EACH (entry, record->entries[table]) {
        if (is_untouched(snapshot, table, *entry))
            continue;
        (*entry)->print = (Fingerprint){.detail = table == RECORDED_INPUTS ? (*entry)->print.detail : 0};
        record->entries[RECORDED_MODELS].count = 0;
    }
}

const char *gdj_snapshot_commit(BuildSnapshot *snapshot) {
    BuiltJar *jar = gdj_built_jar_new(snapshot->godot_root);
    snapshot->record.build_id = gdj_build_id(jar);
    snapshot->record.jar_modified = jar->stamp.modified;
    gdj_built_jar_free(jar);
    if (!snapshot->record.build_id)
        return "the build left no readable JAR in jvm/";
    doubt_changed_files(snapshot, RECORDED_SOURCES);
    doubt_changed_files(snapshot, RECORDED_INPUTS);
    return gdj_write_record(snapshot->arena, snapshot->folder, &snapshot->record);
}

void gdj_snapshot_free(BuildSnapshot *snapshot) {
    if (snapshot)
        gdj_arena_free(snapshot->arena);
}

static int64_t end_of_compiling(Arena *arena, const Module *module, int64_t latest) {
    for (int language = 0; language < SOURCE_LANGUAGE_COUNT; language++) {
        int64_t modified = gdj_last_compiled(arena, module, (Language)language);
        latest = modified > latest ? modified : latest;
    }
    return latest;
}

// Making the JAR takes seconds after the compilers have finished.
static int64_t cutoff_of(const Ledger *ledger, Arena *arena) {
    int64_t compiled = end_of_compiling(arena, ledger->module, 0), packed = ledger->jar->stamp.modified;
    VEC_EACH (dependency, ledger->module->dependencies)
        compiled = end_of_compiling(arena, *dependency, compiled);
    return compiled && compiled < packed ? compiled : packed;
}

static Record *observed_record(Ledger *ledger, Arena *arena, const Record *earlier) {
    int64_t packed = ledger->jar->stamp.modified;
    GradleRun run = ledger->run;
    bool saw_start = run.start && run.start <= packed && (!run.end || packed <= run.end);
    Record *record = NEW(arena, Record);
    *record = (Record){ledger->build_id, packed, .kind = RECORD_OF_OBSERVED_BUILD};
    Recorder recorder = {ledger,
                         arena,
                         record,
                         earlier,
                         .is_observed = true,
                         .cutoff = saw_start ? run.start : cutoff_of(ledger, arena),
                         .is_cutoff_its_start = saw_start};
    record_files(&recorder);
    record_models(&recorder);
    return record;
}

bool gdj_record_observed_build(Ledger *ledger, const Record *earlier) {
    Arena *arena = gdj_arena_new();
    bool is_written =
        !gdj_write_record(arena, ledger->record_folder, observed_record(ledger, arena, earlier));
    gdj_arena_free(arena);
    return is_written;
}

// A compile task that fails puts the old class files back, with their times. So a new one shows that all the
// sources of its language were compiled. Returns a bit for each such language.
static uint32_t compiled_languages(const Ledger *ledger, Arena *arena) {
    uint32_t languages = 0;
    for (int language = 0; ledger->run.start && language < SOURCE_LANGUAGE_COUNT; language++)
        if (gdj_last_compiled(arena, ledger->module, (Language)language) > ledger->run.start)
            languages |= 1U << language;
    return languages;
}

static void record_compiled_sources(Recorder *recorder, uint32_t languages) {
    const Ledger *ledger = recorder->ledger;
    VEC_EACH (file, gdj_ledger_analysis(ledger)->files)
        if (gdj_is_built_source(*file) && (*file)->role == ROLE_SCRIPT && (*file)->owner == ledger->module &&
            (languages & 1U << (*file)->source->language))
            record_source(recorder, (*file)->source);
}

// Gradle leaves the JAR alone if the bytecode is the same, as after rewording a comment.
bool gdj_record_equal_build(Ledger *ledger) {
    Arena *arena = gdj_arena_new();
    uint32_t languages = compiled_languages(ledger, arena);
    bool is_written = false;
    if (languages && gdj_jar_has_compiled_classes(arena, ledger->module, ledger->jar)) {
        const Record *earlier = ledger->record ? ledger->record : observed_record(ledger, arena, NULL);
        Record record = {earlier->build_id, earlier->jar_modified, .kind = earlier->kind};
        Recorder recorder = {ledger,
                             arena,
                             &record,
                             earlier,
                             .is_observed = true,
                             .cutoff = ledger->run.start,
                             .is_cutoff_its_start = true,
                             .is_amending = true};
        record_compiled_sources(&recorder, languages);
        for (int table = 0; table < RECORD_TABLE_COUNT; table++)
            keep_earlier(&recorder, (RecordTable)table);
        is_written = !gdj_write_record(arena, ledger->record_folder, &record);
    }
    gdj_arena_free(arena);
    return is_written;
}
