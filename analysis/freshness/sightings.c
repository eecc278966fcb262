#include "analysis/freshness/sightings.h"

#include "analysis/freshness/inputs.h"

#include <time.h>

#define GRADLE_LOCK ".gradle/buildOutputCleanup/buildOutputCleanup.lock"

// After these, the holder writes who it is, with a random number. It cuts that off when it lets go.
enum { FREE_LOCK_BYTES = 17 };
// Reading holds up the editor's requests.
enum { LARGEST_READ_INPUT = 256 * 1024 };
enum { NANOSECONDS_PER_SECOND = 1000 * 1000 * 1000 };

typedef struct {
    uint64_t holder;
    GradleRun run;
} LockSighting;

struct JarSightings {
    Arena *arena;
    Map jars, sources, locks; // Of numbers, SourceSightings and LockSightings.
    StrVec source_paths;
    uint64_t changes;
    bool has_seen_gradle; // Until then no arrival can have been late.
    BuiltJar *spare_jar;
};

JarSightings *gdj_jar_sightings_new(void) {
    Arena *arena = gdj_arena_new();
    JarSightings *sightings = NEW(arena, JarSightings);
    sightings->arena = arena;
    return sightings;
}

void gdj_jar_sightings_free(JarSightings *sightings) {
    if (!sightings)
        return;
    gdj_built_jar_free(sightings->spare_jar);
    gdj_arena_free(sightings->arena);
}

// A new one has a value of `size` zero bytes.
static MapEntry entry_at(Arena *arena, Map *map, Str path, size_t size) {
    MapEntry *entry = gdj_map_entry(arena, map, path);
    if (!entry->value)
        *entry = (MapEntry){gdj_str_copy(arena, path), gdj_arena_alloc(arena, size)};
    return *entry;
}

bool gdj_is_other_jar(const JarSightings *sightings, Str godot_root, uint64_t jar) {
    const uint64_t *noted = gdj_map_get(&sightings->jars, godot_root);
    return noted && *noted != jar;
}

void gdj_note_jar(JarSightings *sightings, Str godot_root, uint64_t jar) {
    *(uint64_t *)entry_at(sightings->arena, &sightings->jars, godot_root, sizeof jar).value = jar;
}

BuiltJar *gdj_swap_spare_jar(JarSightings *sightings, BuiltJar *jar) {
    BuiltJar *held = sightings->spare_jar;
    sightings->spare_jar = jar;
    return held;
}

// The nearest folder that is left was changed then, or later.
static int64_t time_of_deletion(Arena *scratch, Str path) {
    FileStamp stamp = {0};
    while (!stamp.exists && (path = gdj_path_parent(path)).length)
        stamp = gdj_file_stamp(scratch, path);
    return stamp.modified;
}

// A file keeps even its change time when its folder is moved. That folder's then passes its other time.
static int64_t time_of_arrival(Str path, FileStamp file) {
    Arena *scratch = gdj_arena_new();
    int64_t time = file.changed;
    while ((path = gdj_path_parent(path)).length) {
        FileStamp folder = gdj_file_stamp(scratch, path);
        time = folder.changed > folder.modified && folder.changed > time ? folder.changed : time;
    }
    gdj_arena_free(scratch);
    return time;
}

static void note_content(JarSightings *sightings, Str path, FileStamp stamp, uint64_t content) {
    MapEntry entry = entry_at(sightings->arena, &sightings->sources, path, sizeof(SourceSighting));
    SourceSighting *sighting = entry.value;
    if (!sighting->change)
        VEC_PUSH(sightings->arena, sightings->source_paths, entry.key);
    if (!content || content != sighting->content)
        *sighting = (SourceSighting){content, ++sightings->changes, .first_saved = stamp.modified,
                                     .arrived = sightings->has_seen_gradle ? time_of_arrival(path, stamp)
                                                                           : stamp.changed};
    sighting->last_saved = stamp.modified;
}

void gdj_note_deletion(JarSightings *sightings, Str path) {
    Arena *scratch = gdj_arena_new();
    SourceSighting *sighting = gdj_map_get(&sightings->sources, path);
    if (sighting && !sighting->is_deleted && !gdj_file_stamp(scratch, path).exists)
        *sighting = (SourceSighting){.change = ++sightings->changes,
                                     .first_saved = time_of_deletion(scratch, path),
                                     .arrived = sighting->arrived,
                                     .is_deleted = true};
    gdj_arena_free(scratch);
}

void gdj_note_passing(JarSightings *sightings, Str path) {
    Arena *scratch = gdj_arena_new();
    SourceSighting known = gdj_source_sighting(sightings, path);
    if (!known.change || known.was_deletion_watched) {
        int64_t moment = time_of_deletion(scratch, path);
        note_content(sightings, path, (FileStamp){.modified = moment, .changed = moment}, 0);
    }
    gdj_note_deletion(sightings, path);
    SourceSighting *sighting = gdj_map_get(&sightings->sources, path);
    sighting->was_deletion_watched = sighting->is_deleted;
    gdj_arena_free(scratch);
}

// 0 if it cannot be read.
static uint64_t content_of(Arena *scratch, Str path, FileStamp stamp, uint64_t most_bytes) {
    Str text;
    if (stamp.size > most_bytes)
        return gdj_hash_number(stamp.size, (uint64_t)stamp.modified) | 1;
    return gdj_read_file(scratch, path, &text) ? 0 : gdj_quick_fingerprint(text);
}

static void note_file(JarSightings *sightings, Str path, uint64_t most_bytes) {
    Arena *scratch = gdj_arena_new();
    FileStamp stamp = gdj_file_stamp(scratch, path);
    if (!stamp.exists)
        gdj_note_deletion(sightings, path);
    else if (!gdj_is_current_sighting(gdj_source_sighting(sightings, path), stamp))
        note_content(sightings, path, stamp, content_of(scratch, path, stamp, most_bytes));
    gdj_arena_free(scratch);
}

void gdj_note_save(JarSightings *sightings, Str path) {
    note_file(sightings, path, UINT64_MAX);
}

void gdj_note_input(JarSightings *sightings, Str path) {
    note_file(sightings, path, LARGEST_READ_INPUT);
}

SourceSighting gdj_source_sighting(const JarSightings *sightings, Str path) {
    const SourceSighting *sighting = sightings ? gdj_map_get(&sightings->sources, path) : NULL;
    return sighting ? *sighting : (SourceSighting){0};
}

StrVec gdj_sighted_sources(const JarSightings *sightings) {
    return sightings->source_paths;
}

uint64_t gdj_sighted_changes(const JarSightings *sightings) {
    return sightings->changes;
}

Str gdj_gradle_lock(Arena *arena, Str gradle_root) {
    return gdj_path_join(arena, gradle_root, STR(GRADLE_LOCK));
}

bool gdj_is_gradle_lock(Str path) {
    return gdj_str_ends_with(path, STR("/" GRADLE_LOCK));
}

bool gdj_is_gradle_about(Arena *scratch, Str gradle_root) {
    FileStamp stamp = gdj_file_stamp(scratch, gdj_gradle_lock(scratch, gradle_root));
    return stamp.size > FREE_LOCK_BYTES || time(NULL) - stamp.modified / NANOSECONDS_PER_SECOND <= 1;
}

// 0 if it is free. A daemon that was killed never lets go, so the next must be told from it.
static uint64_t holder_of(Arena *arena, Str lock, FileStamp stamp) {
    Str bytes;
    if (stamp.size <= FREE_LOCK_BYTES)
        return 0;
    if (gdj_read_file(arena, lock, &bytes))
        return 1;
    return bytes.length > FREE_LOCK_BYTES ? gdj_str_hash(0, gdj_str_from(bytes, FREE_LOCK_BYTES)) | 1 : 0;
}

bool gdj_note_gradle(JarSightings *sightings, Str asker, Str lock, GradleRun *run) {
    Arena *scratch = gdj_arena_new();
    LockSighting *sighting = entry_at(sightings->arena, &sightings->locks, asker, sizeof(LockSighting)).value;
    FileStamp stamp = gdj_file_stamp(scratch, lock);
    uint64_t holder = holder_of(scratch, lock, stamp);
    gdj_arena_free(scratch);
    bool has_ended = sighting->holder && !holder;
    if (has_ended)
        sighting->run = stamp.exists ? (GradleRun){sighting->run.start, stamp.modified, sighting->run.began}
                                     : (GradleRun){0};
    else if (holder != sighting->holder)
        sighting->run = (GradleRun){.start = stamp.modified, .began = stamp.changed};
    sighting->holder = holder;
    sightings->has_seen_gradle |= holder != 0;
    *run = sighting->run;
    return has_ended;
}
