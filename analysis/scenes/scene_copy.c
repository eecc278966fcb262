#include "analysis/scenes/scene_copy.h"

typedef struct {
    Arena *arena;
    const Scene *scene;
    uint32_t next_gap, passed_lines; // Strings are met in the order of the text.
} Copier;

// `span` is where the string is written, perhaps with escapes.
static Str lasting_string(Copier *copier, Str string, Span span) {
    const Scene *scene = copier->scene;
    while (copier->next_gap < scene->gaps.count &&
           scene->gaps.items[copier->next_gap].at + copier->passed_lines < span.start)
        copier->passed_lines += scene->gaps.items[copier->next_gap++].lines;
    size_t start = span.start - copier->passed_lines;
    if (start <= scene->kept.length && gdj_str_starts_with(gdj_str_from(scene->kept, start), string))
        return gdj_str_slice(scene->kept, start, start + string.length);
    return string.length ? gdj_str_copy(copier->arena, string) : STR("");
}

// The reader bounds the depth of items.
static void settle_value(Copier *copier, SavedValue *value) {
    if (!value->has_items) {
        gdj_set_saved_text(value, lasting_string(copier, gdj_saved_text(value), value->text_span));
        return;
    }
    SavedItems items = gdj_saved_items(value);
    VEC_MOVE(copier->arena, items);
    gdj_set_saved_items(value, items);
    VEC_EACH (item, items)
        settle_value(copier, item);
}

static void settle_entries(Copier *copier, SceneEntries *entries) {
    VEC_EACH (entry, *entries) {
        entry->name = lasting_string(copier, entry->name, entry->span);
        settle_value(copier, &entry->value);
    }
}

void gdj_keep_entries(Arena *arena, SceneSection *sections, uint32_t count) {
    size_t entries = 0;
    for (uint32_t i = 0; i < count; i++)
        entries += sections[i].attributes.count + sections[i].keys.count;
    gdj_arena_reserve(arena, entries * sizeof(SceneEntry));
    for (uint32_t i = 0; i < count; i++) {
        VEC_MOVE(arena, sections[i].attributes);
        VEC_MOVE(arena, sections[i].keys);
    }
}

Scene *gdj_compact_scene(Arena *arena, const Scene *scene) {
    Scene *copy = gdj_arena_copy(arena, scene, sizeof(Scene));
    copy->uid = scene->uid.length ? gdj_str_copy(arena, scene->uid) : STR("");
    gdj_arena_reserve(arena,
                      scene->gaps.count * sizeof(SceneGap) + scene->sections.count * sizeof(SceneSection));
    VEC_MOVE(arena, copy->gaps);
    VEC_MOVE(arena, copy->sections);
    Copier copier = {arena, .scene = copy};
    VEC_EACH (section, copy->sections) {
        settle_entries(&copier, &section->attributes);
        settle_entries(&copier, &section->keys);
    }
    return copy;
}
