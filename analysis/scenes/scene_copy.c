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

static size_t size_of_items(const SavedValue *value) {
    size_t size = gdj_saved_items(value).count * sizeof(SavedValue);
    VEC_EACH (item, gdj_saved_items(value))
        size += size_of_items(item);
    return size;
}

static size_t size_of_entries(SceneEntries entries) {
    size_t size = entries.count * sizeof(SceneEntry);
    VEC_EACH (entry, entries)
        size += size_of_items(&entry->value);
    return size;
}

Scene *gdj_compact_scene(Arena *arena, const Scene *scene) {
    Scene *copy = gdj_arena_copy(arena, scene, sizeof(Scene));
    copy->uid = scene->uid.length ? gdj_str_copy(arena, scene->uid) : STR("");
    size_t size = scene->gaps.count * sizeof(SceneGap) + scene->sections.count * sizeof(SceneSection);
    VEC_EACH (section, scene->sections)
        size += size_of_entries(section->attributes) + size_of_entries(section->keys);
    gdj_arena_reserve(arena, size);
    VEC_MOVE(arena, copy->gaps);
    VEC_MOVE(arena, copy->sections);
    VEC_EACH (section, copy->sections) {
        VEC_MOVE(arena, section->attributes);
        VEC_MOVE(arena, section->keys);
    }
    Copier copier = {arena, .scene = copy};
    VEC_EACH (section, copy->sections) {
        settle_entries(&copier, &section->attributes);
        settle_entries(&copier, &section->keys);
    }
    return copy;
}
