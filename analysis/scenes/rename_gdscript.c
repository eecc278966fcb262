#include "analysis/scenes/rename_gdscript.h"

#include "analysis/project/disk.h"
#include "analysis/scenes/lists.h"

enum { MOST_PLACES = 50 };

typedef struct {
    Arena *arena; // NULL until it is read.
    Str text;
} GdscriptFile;

struct GdscriptIndex {
    Arena *arena;
    Map by_path;
    VEC(GdscriptFile *) files;
    Arena *mention_arena;
    Map mentions; // By Godot root.
};

GdscriptIndex *gdj_gdscript_new(void) {
    Arena *arena = gdj_arena_new();
    GdscriptIndex *index = NEW(arena, GdscriptIndex);
    *index = (GdscriptIndex){.arena = arena, .mention_arena = gdj_arena_new()};
    return index;
}

void gdj_gdscript_free(GdscriptIndex *index) {
    VEC_EACH (file, index->files)
        gdj_arena_free((*file)->arena);
    gdj_arena_free(index->mention_arena);
    gdj_arena_free(index->arena);
}

void gdj_gdscript_forget(GdscriptIndex *index) {
    gdj_arena_free(index->mention_arena);
    index->mention_arena = gdj_arena_new();
    index->mentions = (Map){0};
}

static GdscriptFile *file_at(GdscriptIndex *index, Str path) {
    GdscriptFile *file = gdj_map_get(&index->by_path, path);
    if (!file) {
        file = NEW(index->arena, GdscriptFile);
        gdj_map_put(index->arena, &index->by_path, gdj_str_copy(index->arena, path), file);
        VEC_PUSH(index->arena, index->files, file);
    }
    return file;
}

void gdj_gdscript_take(GdscriptIndex *index, Str path, const Str *text) {
    GdscriptFile *file = file_at(index, path), next = {.arena = text ? gdj_arena_new() : NULL};
    next.text = text ? gdj_str_copy(next.arena, *text) : STR("");
    gdj_arena_free(file->arena);
    *file = next;
    gdj_gdscript_forget(index);
}

bool gdj_gdscript_text(const GdscriptIndex *index, Str path, Str *text) {
    const GdscriptFile *file = gdj_map_get(&index->by_path, path);
    if (file && file->arena)
        *text = file->text;
    return file && file->arena;
}

static Str text_at(GdscriptIndex *index, Str path) {
    GdscriptFile *file = file_at(index, path);
    if (!file->arena) {
        file->arena = gdj_arena_new();
        if (gdj_read_file(file->arena, path, &file->text))
            file->text = STR("");
    }
    return file->text;
}

static bool is_word_part(char c) {
    return ((c | 0x20) >= 'a' && (c | 0x20) <= 'z') || (c >= '0' && c <= '9') || c == '_' || (c & 0x80);
}

// What is between the quotes that open at `*at`, which is left after them.
static Span take_string(Str text, uint32_t *at) {
    const char triple[] = {text.data[*at], text.data[*at], text.data[*at]};
    Str quotes = {triple, gdj_str_starts_with(gdj_str_from(text, *at), (Str){triple, 3}) ? 3 : 1};
    uint32_t start = *at + (uint32_t)quotes.length, end = start;
    while (end < text.length && !gdj_str_starts_with(gdj_str_from(text, end), quotes) &&
           (quotes.length == 3 || text.data[end] != '\n'))
        end += text.data[end] == '\\' && end + 1 < text.length ? 2 : 1;
    *at = end + (uint32_t)quotes.length;
    return (Span){start, end};
}

typedef struct {
    Map by_name[MENTION_CLASS + 1]; // RelatedPlaces without messages.
} Mentions;

static void note(Arena *arena, Map *by_name, Str text, Related place) {
    RelatedPlaces *places = gdj_list_at(arena, by_name, gdj_span_text(text, place.span));
    if (places->count < MOST_PLACES)
        VEC_PUSH(arena, *places, place);
}

static void note_mentions(Arena *arena, Mentions *mentions, Str path, Str text) {
    for (uint32_t at = 0; at < text.length;) {
        uint32_t start = at;
        char c = text.data[start];
        if (c == '"' || c == '\'') {
            Related string = {.path = path, .span = take_string(text, &at)};
            note(arena, &mentions->by_name[MENTION_MEMBER], text, string);
            note(arena, &mentions->by_name[MENTION_CLASS], text, string);
            continue;
        }
        for (at++; at < text.length &&
                   (c == '#' ? text.data[at] != '\n' : is_word_part(c) && is_word_part(text.data[at]));)
            at++;
        Str before = gdj_str_slice(text, 0, start);
        Mention mention = gdj_str_ends_with(before, STR(".")) ? MENTION_MEMBER : MENTION_CLASS;
        if (is_word_part(c) && !gdj_str_ends_with(before, STR("self.")))
            note(arena, &mentions->by_name[mention], text, (Related){.path = path, .span = {start, at}});
    }
}

static const Mentions *mentions_in(GdscriptIndex *index, GodotRoot *root) {
    Arena *arena = index->mention_arena;
    Mentions *mentions = gdj_map_get(&index->mentions, gdj_root_path(root));
    if (mentions)
        return mentions;
    mentions = NEW(arena, Mentions);
    gdj_map_put(arena, &index->mentions, gdj_root_path(root), mentions);
    VEC_EACH (file, gdj_resources_of_kind(root, RESOURCE_FOREIGN_SCRIPT))
        if (gdj_str_ends_with((*file)->path, STR(".gd")))
            note_mentions(arena, mentions, (*file)->path, text_at(index, (*file)->path));
    return mentions;
}

void gdj_add_gdscript_uses(GdscriptIndex *index, Arena *arena, GodotRoot *root, Mention mention, Str name,
                           RelatedPlaces *places) {
    const RelatedPlaces *found = gdj_map_get(&mentions_in(index, root)->by_name[mention], name);
    if (!found)
        return;
    Str message = gdj_str_format(arena, "GDScript may use `%.*s` here; change it by hand", STR_ARG(name));
    VEC_EACH (place, *found)
        VEC_PUSH(arena, *places, (Related){place->path, place->span, message});
}
