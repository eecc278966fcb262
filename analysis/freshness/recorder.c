#include "analysis/freshness/recorder.h"

#include "analysis/base/parallel.h"
#include "analysis/bytecode/jar.h"
#include "analysis/syntax/digest.h"

#include <stdatomic.h>

// What is known of a build that was not ours.
typedef struct {
    BuildIdentity build;
    int64_t start, began; // As in a GradleRun, or 0 if that was not seen. The next two then stand in.
    BuildTimes times;
    SourceHashes hashes;
} Hindsight;

typedef struct {
    RecordDraft *draft;
    Record *record;
    const Record *earlier;                           // May be NULL.
    const Hindsight *hindsight;                      // NULL for our own build.
    bool has_other_declarations, has_other_settings; // The build may not see what the workspace has.
    atomic_uint next_source;
} Recorder;

static const Record *earlier_record(const RecordDraft *draft) {
    return gdj_read_record(draft->arena, draft->places.record_folder, draft->earlier.id,
                           draft->earlier.packed);
}

static void add(const Recorder *recorder, RecordTable table, Str name, Fingerprint print) {
    gdj_record_add(recorder->draft->arena, recorder->record, table, name, print);
}

static void keep_earlier(const Recorder *recorder, RecordTable table) {
    if (recorder->earlier)
        VEC_EACH_VALUE (entry, recorder->earlier->entries[table])
            add(recorder, table, entry->name, entry->print);
}

// -- Sources

uint64_t gdj_digest_of_declarations(Parser *parser, Language language, Str text) {
    if (memchr(text.data, '\0', text.length))
        return 0;
    Arena *scratch = gdj_arena_new();
    uint64_t digest = gdj_digest(gdj_parse(scratch, parser, language, text)).members;
    gdj_arena_free(scratch);
    return digest;
}

// A later save may only have touched the file. `is_as_before` says that it is as the build before saw it.
static bool was_in_time(const Hindsight *hindsight, Arena *scratch, const DraftSource *source, Str saved,
                        bool is_as_before) {
    int64_t moment = source->stamp.modified;
    bool is_sighted = source->sighting.content == gdj_quick_fingerprint(saved);
    if (is_sighted && source->sighting.first_saved < moment)
        moment = source->sighting.first_saved;
    if (hindsight->start)
        return moment <= hindsight->start &&
               (is_sighted ? source->sighting.arrived : source->stamp.changed) <= hindsight->began;
    return gdj_judge_as_godot(&hindsight->hashes, scratch, source->path, saved,
                              moment > hindsight->build.packed) == TEXT_BUILT &&
           (is_as_before || !gdj_came_too_late(&hindsight->times, source->path, moment));
}

static Fingerprint fingerprint_of(const Recorder *recorder, Arena *scratch, Parser *parser,
                                  const DraftSource *source, Str saved) {
    const RecordEntry *earlier = gdj_record_find(recorder->earlier, RECORDED_SOURCES, source->name);
    Fingerprint print = gdj_source_fingerprint(source->path, source->language, saved, earlier);
    if (recorder->hindsight && !was_in_time(recorder->hindsight, scratch, source, saved,
                                            earlier && earlier->print.content == print.content))
        return (Fingerprint){0};
    print.detail = print.quick == source->quick ? source->declarations
                                                : gdj_digest_of_declarations(parser, source->language, saved);
    return print;
}

// A save while the file is read has to show in a stamp: for our own build in the next, else in this one.
static void read_source(const Recorder *recorder, Parser *parser, DraftSource *source) {
    Arena *scratch = gdj_arena_new();
    Str saved;
    if (!recorder->hindsight)
        source->stamp = gdj_file_stamp(scratch, source->path);
    source->is_on_disk = !gdj_read_file(scratch, source->path, &saved);
    if (recorder->hindsight)
        source->stamp = gdj_file_stamp(scratch, source->path);
    source->print =
        source->is_on_disk ? fingerprint_of(recorder, scratch, parser, source, saved) : (Fingerprint){0};
    gdj_arena_free(scratch);
}

static void read_share(void *context) {
    Recorder *recorder = context;
    Parser *parser = gdj_parser_new();
    for (unsigned i; (i = atomic_fetch_add(&recorder->next_source, 1)) < recorder->draft->sources.count;)
        read_source(recorder, parser, &recorder->draft->sources.items[i]);
    gdj_parser_free(parser);
}

static void read_sources(Recorder *recorder) {
    gdj_run_on_cores(recorder->draft->sources.count, read_share, recorder);
}

static void record_sources(Recorder *recorder) {
    read_sources(recorder);
    VEC_EACH (source, recorder->draft->sources) {
        if (source->is_on_disk)
            add(recorder, RECORDED_SOURCES, source->name, source->print);
        recorder->has_other_declarations |=
            !source->print.detail || source->print.detail != source->declarations;
    }
}

// The JAR may still hold their classes.
static void record_late_deletions(const Recorder *recorder) {
    const Hindsight *hindsight = recorder->hindsight;
    VEC_EACH (source, recorder->draft->deleted_sources) {
        int64_t moment = source->sighting.first_saved;
        if (hindsight->start ? moment > hindsight->start
                             : moment > hindsight->build.packed ||
                                   gdj_came_too_late(&hindsight->times, source->path, moment))
            add(recorder, RECORDED_SOURCES, source->name, (Fingerprint){0});
    }
}

// -- The rest

static bool was_input_in_time(const Hindsight *hindsight, const DraftInput *input, bool is_as_before) {
    int64_t moment = input->stamp.modified;
    bool is_sighted = gdj_is_current_sighting(input->sighting, input->stamp);
    if (hindsight->start)
        return (is_sighted ? input->sighting.arrived : input->stamp.changed) <= hindsight->began;
    return moment <= hindsight->build.delivered &&
           (is_as_before || !gdj_came_too_late(&hindsight->times, input->input.path, moment));
}

static Fingerprint read_input(const Recorder *recorder, DraftInput *input) {
    const RecordEntry *earlier = gdj_record_find(recorder->earlier, RECORDED_INPUTS, input->name);
    input->stamp = gdj_file_stamp(recorder->draft->arena, input->input.path);
    Fingerprint print = gdj_input_fingerprint(input->input, NULL, earlier);
    if (recorder->hindsight &&
        !was_input_in_time(recorder->hindsight, input, earlier && earlier->print.content == print.content))
        print.content = 0;
    return print;
}

static void record_inputs(Recorder *recorder) {
    VEC_EACH (input, recorder->draft->inputs) {
        Fingerprint print = read_input(recorder, input);
        recorder->has_other_settings |= input->content && input->content != print.content;
        add(recorder, RECORDED_INPUTS, input->name, print);
    }
    for (uint32_t i = 0; !recorder->has_other_settings && i < recorder->draft->dependencies.count; i++)
        add(recorder, RECORDED_DEPENDENCIES, recorder->draft->dependencies.items[i], (Fingerprint){0});
}

// A JAR is slow to open, and few builds give a reason to.
typedef struct {
    Str path;
    bool was_opened;
    zip_t *zip;
} LazyJar;

static bool has_entry(LazyJar *jar, Str location) {
    if (!jar->was_opened)
        jar->zip = gdj_open_jar(jar->path, &(const char *){0});
    jar->was_opened = true;
    return jar->zip && zip_name_locate(jar->zip, location.data, 0) >= 0;
}

void gdj_record_passing_inputs(const RecordDraft *draft, Record *record, Str jar, int64_t start) {
    LazyJar jars[] = {{.path = jar}, {.path = gdj_bootstrap_path(draft->arena, jar)}};
    VEC_EACH (input, draft->deleted_inputs)
        if (input->sighting.first_saved >= start && !gdj_record_find(record, RECORDED_INPUTS, input->name) &&
            (input->is_input_by_name ||
             (input->location.length &&
              has_entry(&jars[input->input.kind == INPUT_LIBRARY], input->location))))
            gdj_record_add(draft->arena, record, RECORDED_INPUTS, input->name,
                           (Fingerprint){.detail = input->input.kind});
    for (size_t i = 0; i < COUNT_OF(jars); i++)
        if (jars[i].zip)
            zip_discard(jars[i].zip);
}

// One that came and went during the build may have been an editor's temporary file.
static void record_deleted_inputs(const Recorder *recorder, Str jar) {
    const Hindsight *hindsight = recorder->hindsight;
    VEC_EACH (input, recorder->draft->deleted_inputs)
        if (input->sighting.arrived <= hindsight->began && input->sighting.first_saved > hindsight->start)
            add(recorder, RECORDED_INPUTS, input->name, (Fingerprint){.detail = input->input.kind});
    if (hindsight->start)
        gdj_record_passing_inputs(recorder->draft, recorder->record, jar, hindsight->start + 1);
}

// Someone else's build may have been a fast one, which keeps the old registrars.
static void record_models(const Recorder *recorder) {
    if (recorder->has_other_declarations || recorder->has_other_settings)
        return;
    VEC_EACH (model, recorder->draft->models) {
        const RecordEntry *earlier = gdj_record_find(recorder->earlier, RECORDED_MODELS, model->entry.name);
        Fingerprint print = model->entry.print;
        if (recorder->hindsight && !model->is_as_built) {
            if (!model->is_built || !earlier || earlier->print.content != print.content)
                continue;
            print.quick = earlier->print.quick;
        }
        add(recorder, RECORDED_MODELS, model->entry.name, print);
    }
}

bool gdj_tie_models_to_registrars(Arena *arena, Record *record, BuiltJar *jar) {
    enum { DIGEST_OF_NO_MODEL = 1 };
    Map checksums = gdj_registrar_checksums(arena, jar);
    bool do_all_hold = true;
    VEC_EACH_VALUE (model, record->entries[RECORDED_MODELS]) {
        const uint64_t *found = gdj_map_get(&checksums, model->name);
        uint64_t checksum = (found ? *found : 0) | 1;
        if (model->print.quick && model->print.quick != checksum) {
            model->print.content = DIGEST_OF_NO_MODEL;
            do_all_hold = false;
        }
        model->print.quick = checksum;
    }
    return do_all_hold;
}

Record *gdj_record_start(RecordDraft *draft, bool is_fast) {
    Recorder recorder = {draft, NEW(draft->arena, Record), .earlier = earlier_record(draft)};
    recorder.record->kind = RECORD_OF_OWN_BUILD;
    record_sources(&recorder);
    record_inputs(&recorder);
    if (is_fast)
        keep_earlier(&recorder, RECORDED_MODELS);
    else
        record_models(&recorder);
    return recorder.record;
}

// -- Other builds

static bool has_delivered(const ObservedRun *observed) {
    GradleRun run = observed->run;
    int64_t delivered = observed->build.delivered;
    return run.start && run.start <= delivered && (!run.end || delivered <= run.end);
}

static Hindsight hindsight_of(const RecordDraft *draft, const ObservedRun *observed) {
    if (has_delivered(observed))
        return (Hindsight){observed->build, .start = observed->run.start, .began = observed->run.began};
    return (Hindsight){
        observed->build,
        .times = gdj_build_times(draft->arena, &draft->places.build_directories, observed->build.packed),
        .hashes = gdj_read_source_hashes(draft->arena, draft->places.godot_root)};
}

static Record *observed_record(RecordDraft *draft, const ObservedRun *observed, const Record *earlier) {
    Hindsight hindsight = hindsight_of(draft, observed);
    Recorder recorder = {draft, NEW(draft->arena, Record), earlier, .hindsight = &hindsight};
    *recorder.record = (Record){observed->build.id, observed->build.packed, .kind = RECORD_OF_OBSERVED_BUILD};
    record_sources(&recorder);
    record_late_deletions(&recorder);
    record_inputs(&recorder);
    record_deleted_inputs(&recorder, observed->jar.stamp.path);
    record_models(&recorder);
    BuiltJar *jar = gdj_built_jar_new(draft->places.godot_root);
    gdj_tie_models_to_registrars(draft->arena, recorder.record, jar);
    gdj_built_jar_free(jar);
    return recorder.record;
}

void gdj_record_observed_build(RecordDraft *draft, const ObservedRun *observed) {
    // A JAR that was only touched, or put back, is still what its record says.
    if (!has_delivered(observed) && gdj_read_record(draft->arena, draft->places.record_folder,
                                                    observed->build.id, observed->build.packed))
        return;
    gdj_write_record(draft->arena, draft->places.record_folder,
                     observed_record(draft, observed, earlier_record(draft)));
}

// A compile task that fails puts the old class files back, with their times. So a new one shows that all the
// sources of its language were compiled. Returns a bit for each such language, if they made no difference.
static uint32_t equally_compiled(const RecordDraft *draft, const ObservedRun *observed) {
    Str directory = draft->places.build_directories.items[0];
    uint32_t languages = 0;
    for (int language = 0; language < SOURCE_LANGUAGE_COUNT; language++)
        if (gdj_last_compiled(directory, (Language)language) > observed->run.start)
            languages |= 1U << language;
    return languages && gdj_jar_has_compiled_classes(draft->arena, directory, observed->jar.stamp.path,
                                                     observed->jar.content)
               ? languages
               : 0;
}

static bool has_same_dependencies(const Recorder *recorder) {
    const StrVec *now = &recorder->draft->dependencies;
    Map distinct = {0};
    VEC_EACH (name, *now) {
        if (!gdj_record_find(recorder->earlier, RECORDED_DEPENDENCIES, *name))
            return false;
        gdj_map_put(recorder->draft->arena, &distinct, *name, name);
    }
    return distinct.count == recorder->earlier->entries[RECORDED_DEPENDENCIES].count;
}

// The dependencies are packed by another task, which need not have run.
static void amend_inputs(const Recorder *recorder) {
    if (!has_same_dependencies(recorder))
        return;
    VEC_EACH (input, recorder->draft->inputs) {
        Fingerprint print =
            input->input.kind == INPUT_LIBRARY ? (Fingerprint){0} : read_input(recorder, input);
        if (print.content && (!input->content || input->content == print.content))
            add(recorder, RECORDED_INPUTS, input->name, print);
    }
}

// Gradle leaves the JAR alone if the bytecode is the same, as after rewording a comment.
void gdj_record_equal_build(RecordDraft *draft, const ObservedRun *observed) {
    bool was_packed =
        gdj_was_packed_again(draft->arena, draft->places.build_directories.items[0], observed->jar.stamp.path,
                             observed->jar.content, observed->run.start);
    uint32_t languages = was_packed ? ~0U : equally_compiled(draft, observed);
    if (!languages)
        return;
    const Record *earlier = earlier_record(draft);
    earlier = earlier ? earlier : observed_record(draft, observed, NULL);
    Record record = {earlier->build_id, earlier->jar_modified, .kind = earlier->kind};
    Hindsight hindsight = {observed->build, .start = observed->run.start, .began = observed->run.began};
    Recorder recorder = {draft, &record, earlier, .hindsight = &hindsight};
    read_sources(&recorder);
    VEC_EACH (source, draft->sources)
        if (source->is_own && (languages & 1U << source->language) && source->print.content)
            add(&recorder, RECORDED_SOURCES, source->name, source->print);
    if (was_packed)
        amend_inputs(&recorder);
    for (int table = 0; table < RECORD_TABLE_COUNT; table++)
        keep_earlier(&recorder, (RecordTable)table);
    gdj_write_record(draft->arena, draft->places.record_folder, &record);
}
