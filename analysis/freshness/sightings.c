#include "analysis/freshness/sightings.h"

#include "analysis/project/disk.h"

#define GRADLE_LOCK ".gradle/buildOutputCleanup/buildOutputCleanup.lock"

// After these, the holder writes who it is, with a random number. It cuts that off when it lets go.
enum { FREE_LOCK_BYTES = 17 };

typedef struct {
    bool is_seen;
    uint64_t content;
    int64_t first_saved, last_saved; // With that content.
    uint64_t change;                 // The number of the one that brought it.
    GradleRun run;
} Sighting;

struct JarSightings {
    Arena *arena;
    Map by_path; // Of Godot roots, of sources, and of those who ask after Gradle.
    uint64_t changes;
};

JarSightings *gdj_jar_sightings_new(void) {
    Arena *arena = gdj_arena_new();
    JarSightings *sightings = NEW(arena, JarSightings);
    sightings->arena = arena;
    return sightings;
}

void gdj_jar_sightings_free(JarSightings *sightings) {
    if (sightings)
        gdj_arena_free(sightings->arena);
}

static Sighting *sighting_at(JarSightings *sightings, Str path) {
    MapEntry *entry = gdj_map_entry(sightings->arena, &sightings->by_path, path);
    if (!entry->value)
        *entry = (MapEntry){gdj_str_copy(sightings->arena, path), NEW(sightings->arena, Sighting)};
    return entry->value;
}

bool gdj_note_jar(JarSightings *sightings, Str godot_root, uint64_t jar) {
    Sighting *sighting = sighting_at(sightings, godot_root);
    bool is_replaced = sighting->is_seen && sighting->content != jar;
    *sighting = (Sighting){.is_seen = true, .content = jar};
    return is_replaced;
}

void gdj_note_save(JarSightings *sightings, Str path) {
    Arena *scratch = gdj_arena_new();
    Sighting *sighting = sighting_at(sightings, path);
    int64_t saved = gdj_file_stamp(scratch, path).modified;
    if (!sighting->is_seen || saved != sighting->last_saved) {
        Str text = {0};
        bool is_read = !gdj_read_file(scratch, path, &text);
        uint64_t content = gdj_str_hash(0, text);
        bool is_same = sighting->is_seen && content == sighting->content;
        if (!is_same)
            *sighting = (Sighting){is_read, content, saved, .change = ++sightings->changes};
        sighting->last_saved = saved;
    }
    gdj_arena_free(scratch);
}

bool gdj_has_had_text_since(const JarSightings *sightings, Str path, Str text, int64_t moment) {
    const Sighting *sighting = gdj_map_get(&sightings->by_path, path);
    return sighting && sighting->is_seen && sighting->content == gdj_str_hash(0, text) &&
           sighting->first_saved <= moment;
}

uint64_t gdj_sighted_changes(const JarSightings *sightings) {
    return sightings->changes;
}

bool gdj_has_changed_since(const JarSightings *sightings, Str path, uint64_t count) {
    const Sighting *sighting = gdj_map_get(&sightings->by_path, path);
    return sighting && sighting->change > count;
}

Str gdj_gradle_lock(Arena *arena, Str gradle_root) {
    return gdj_path_join(arena, gradle_root, STR(GRADLE_LOCK));
}

bool gdj_is_gradle_lock(Str path) {
    return gdj_str_ends_with(path, STR("/" GRADLE_LOCK));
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

GradleNews gdj_note_gradle(JarSightings *sightings, Str asker, Str lock, GradleRun *run) {
    Arena *scratch = gdj_arena_new();
    Sighting *sighting = sighting_at(sightings, asker);
    FileStamp stamp = gdj_file_stamp(scratch, lock);
    uint64_t holder = holder_of(scratch, lock, stamp);
    gdj_arena_free(scratch);
    GradleNews news = holder == sighting->content ? GRADLE_AS_BEFORE : holder ? GRADLE_STARTED : GRADLE_ENDED;
    sighting->content = holder;
    if (news == GRADLE_STARTED)
        sighting->run = (GradleRun){.start = stamp.modified};
    else if (news == GRADLE_ENDED)
        sighting->run = stamp.exists ? (GradleRun){sighting->run.start, stamp.modified} : (GradleRun){0};
    *run = sighting->run;
    return news;
}
