#include "analysis/freshness/sightings.h"

#include "analysis/project/disk.h"

typedef struct {
    bool is_seen;
    uint64_t content;
    int64_t first_saved, last_saved; // With that content.
} Sighting;

struct JarSightings {
    Arena *arena;
    Map by_path; // Of Godot roots and of sources.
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
        *sighting = (Sighting){is_read, content, is_same ? sighting->first_saved : saved, saved};
    }
    gdj_arena_free(scratch);
}

bool gdj_has_had_text_since(const JarSightings *sightings, Str path, Str text, int64_t moment) {
    const Sighting *sighting = gdj_map_get(&sightings->by_path, path);
    return sighting && sighting->is_seen && sighting->content == gdj_str_hash(0, text) &&
           sighting->first_saved <= moment;
}
