// Writes the records: of our own builds from a snapshot, and of other builds from what can be known after.
#include "analysis/freshness/fingerprint.h"
#include "analysis/freshness/ledger.h"
#include "analysis/freshness/sightings.h"
#include "analysis/syntax/digest.h"
#include "analysis/workspace/script_api.h"

enum { DEEPEST_PACKAGE = 32 };

struct BuildSnapshot {
    Arena *arena;
    Str project_root, godot_root, folder;
    Record record;
};

typedef struct {
    Ledger *ledger;
    Arena *arena;
    Record *record;
    const Record *earlier; // May be NULL.
    bool is_observed;
    int64_t cutoff; // Of an observed build: the last moment at which a change was surely in time for it.
    bool has_other_declarations, has_other_settings; // The build may not see what the workspace has.
} Recorder;

// A file that was saved after the cutoff may only have been touched. `is_as_before` says that it is as the
// build before saw it.
static bool was_in_time(const Recorder *recorder, Arena *scratch, Str path, Str saved, bool is_as_before) {
    const Ledger *ledger = recorder->ledger;
    TextState state = gdj_judge_saved_text(ledger, scratch, path, saved,
                                           is_as_before ? ledger->jar->stamp.modified : recorder->cutoff);
    return state == TEXT_BUILT ||
           (state == TEXT_NEWER &&
            gdj_has_had_text_since(ledger->workspace->options.jar_sightings, path, saved, recorder->cutoff));
}

static Fingerprint saved_fingerprint(Recorder *recorder, Arena *scratch, const SourceFile *source, Str saved,
                                     Str name) {
    const RecordEntry *earlier = gdj_record_find(recorder->earlier, RECORDED_SOURCES, name);
    Fingerprint print = gdj_source_fingerprint(source->path, source->language, saved, earlier);
    if (recorder->is_observed && !was_in_time(recorder, scratch, source->path, saved,
                                              earlier && earlier->print.content == print.content))
        return (Fingerprint){0};
    if (source->unit && gdj_str_equal(saved, source->text))
        print.detail = gdj_digest(source->unit).members;
    else if (!memchr(saved.data, '\0', saved.length))
        print.detail = gdj_digest(gdj_parse(scratch, recorder->ledger->workspace->store->parser,
                                            source->language, saved))
                           .members;
    return print;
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
    Fingerprint print =
        gdj_input_fingerprint(input, NULL, gdj_record_find(recorder->earlier, RECORDED_INPUTS, name));
    if (recorder->is_observed &&
        gdj_file_stamp(recorder->arena, input.path).modified > ledger->jar->stamp.modified)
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

static void keep_earlier_models(Recorder *recorder) {
    if (recorder->earlier)
        VEC_EACH (entry, recorder->earlier->entries[RECORDED_MODELS])
            gdj_record_add(recorder->arena, recorder->record, RECORDED_MODELS,
                           gdj_str_copy(recorder->arena, (*entry)->name), (*entry)->print);
}

BuildSnapshot *gdj_snapshot_new(Workspace *workspace, const Module *module, bool is_fast) {
    if (!gdj_expects_jar(module))
        return NULL;
    Ledger *ledger = gdj_ledger(workspace, module);
    Arena *arena = gdj_arena_new();
    BuildSnapshot *snapshot = NEW(arena, BuildSnapshot);
    *snapshot = (BuildSnapshot){arena, gdj_str_copy(arena, workspace->project->root),
                                gdj_str_copy(arena, module->godot_root),
                                .folder = gdj_str_copy(arena, ledger->record_folder)};
    Recorder recorder = {ledger, arena, &snapshot->record, .earlier = ledger->record};
    record_files(&recorder);
    (is_fast ? keep_earlier_models : record_models)(&recorder);
    return snapshot;
}

static uint64_t content_now(const BuildSnapshot *snapshot, RecordTable table, const RecordEntry *entry) {
    Arena *scratch = gdj_arena_new();
    Str path = gdj_path_join(scratch, snapshot->project_root, entry->name), text;
    Language language;
    Fingerprint print = {0};
    if (table == RECORDED_INPUTS)
        print = gdj_input_fingerprint((Input){(InputKind)entry->print.detail, path}, NULL, entry);
    else if (gdj_language_of_path(path, &language) && !gdj_read_file(scratch, path, &text))
        print = gdj_source_fingerprint(path, language, text, entry);
    gdj_arena_free(scratch);
    return print.content;
}

// The compiler may have read either version of a file that was saved meanwhile.
static void doubt_changed_files(BuildSnapshot *snapshot, RecordTable table) {
    Record *record = &snapshot->record;
    VEC_EACH (entry, record->entries[table]) {
        if (content_now(snapshot, table, *entry) == (*entry)->print.content)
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
    return gdj_write_record(snapshot->arena, snapshot->folder, RECORD_OF_OWN_BUILD, &snapshot->record);
}

void gdj_snapshot_free(BuildSnapshot *snapshot) {
    if (snapshot)
        gdj_arena_free(snapshot->arena);
}

static int64_t newest_class(Arena *arena, Str folder, uint32_t depth) {
    int64_t newest = 0;
    Listing listing;
    gdj_list_folder(arena, folder, &listing);
    VEC_EACH (entry, listing) {
        Str path = gdj_path_join(arena, folder, entry->name);
        int64_t modified = entry->kind != DISK_FOLDER ? gdj_file_stamp(arena, path).modified
                           : depth < DEEPEST_PACKAGE  ? newest_class(arena, path, depth + 1)
                                                      : 0;
        newest = modified > newest ? modified : newest;
    }
    return newest;
}

static int64_t end_of_compiling(Arena *arena, const Module *module, int64_t latest) {
    for (int language = 0; language < SOURCE_LANGUAGE_COUNT; language++) {
        int64_t modified = newest_class(
            arena, gdj_class_folder(arena, gdj_build_directory(arena, module), (Language)language), 0);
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

bool gdj_record_observed_build(Ledger *ledger, const Record *earlier) {
    Arena *arena = gdj_arena_new();
    Record record = {ledger->build_id, .jar_modified = ledger->jar->stamp.modified};
    Recorder recorder = {
        ledger, arena, &record, earlier, .is_observed = true, .cutoff = cutoff_of(ledger, arena)};
    record_files(&recorder);
    record_models(&recorder);
    bool is_written = !gdj_write_record(arena, ledger->record_folder, RECORD_OF_OBSERVED_BUILD, &record);
    gdj_arena_free(arena);
    return is_written;
}
