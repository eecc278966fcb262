#include "analysis/scenes/rename_gdscript.h"

#include "analysis/project/disk.h"

enum { MOST_PLACES = 50 };

typedef struct {
    Arena *arena; // NULL until it is read.
    Str text;
} GdscriptFile;

struct GdscriptIndex {
    Arena *arena;
    Map by_path;
    VEC(GdscriptFile *) files;
    Arena *answer_arena;
    Map answers;
};

GdscriptIndex *gdj_gdscript_new(void) {
    Arena *arena = gdj_arena_new();
    GdscriptIndex *index = NEW(arena, GdscriptIndex);
    *index = (GdscriptIndex){.arena = arena, .answer_arena = gdj_arena_new()};
    return index;
}

void gdj_gdscript_free(GdscriptIndex *index) {
    VEC_EACH (file, index->files)
        gdj_arena_free((*file)->arena);
    gdj_arena_free(index->answer_arena);
    gdj_arena_free(index->arena);
}

void gdj_gdscript_forget(GdscriptIndex *index) {
    gdj_arena_free(index->answer_arena);
    index->answer_arena = gdj_arena_new();
    index->answers = (Map){0};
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

// The next string or word that could be such a mention. Empty at the end.
static Span next_mention(Str text, uint32_t *at, Mention mention) {
    while (*at < text.length) {
        uint32_t start = *at;
        char c = text.data[start];
        if (c == '"' || c == '\'') {
            Span string = take_string(text, at);
            if (!gdj_span_is_empty(string))
                return string;
            continue;
        }
        for (++*at; *at < text.length &&
                    (c == '#' ? text.data[*at] != '\n' : is_word_part(c) && is_word_part(text.data[*at]));)
            ++*at;
        Str before = gdj_str_slice(text, 0, start);
        bool is_member = gdj_str_ends_with(before, STR("."));
        if (is_word_part(c) && is_member == (mention == MENTION_MEMBER) &&
            !gdj_str_ends_with(before, STR("self.")))
            return (Span){start, *at};
    }
    return (Span){0};
}

static RelatedPlaces *search(GdscriptIndex *index, GodotRoot *root, Mention mention, Str name) {
    Arena *arena = index->answer_arena;
    RelatedPlaces *places = NEW(arena, RelatedPlaces);
    VEC_EACH (resource, gdj_resources_of_kind(root, RESOURCE_FOREIGN_SCRIPT)) {
        Str path = (*resource)->path;
        Str text = gdj_str_ends_with(path, STR(".gd")) ? text_at(index, path) : STR("");
        uint32_t at = gdj_str_contains(text, name) ? 0 : (uint32_t)text.length;
        for (Span span;
             places->count < MOST_PLACES && !gdj_span_is_empty(span = next_mention(text, &at, mention));)
            if (gdj_str_equal(gdj_span_text(text, span), name))
                VEC_PUSH(arena, *places, (Related){.path = path, .span = span});
    }
    return places;
}

void gdj_add_gdscript_uses(GdscriptIndex *index, Arena *arena, GodotRoot *root, Mention mention, Str name,
                           RelatedPlaces *places) {
    Str question = gdj_str_format(arena, "%p %d %.*s", (void *)root, mention, STR_ARG(name));
    RelatedPlaces *found = gdj_map_get(&index->answers, question);
    if (!found) {
        found = search(index, root, mention, name);
        gdj_map_put(index->answer_arena, &index->answers, gdj_str_copy(index->answer_arena, question), found);
    }
    Str message = gdj_str_format(arena, "GDScript may use `%.*s` here; change it by hand", STR_ARG(name));
    VEC_EACH (place, *found)
        VEC_PUSH(arena, *places, (Related){place->path, place->span, message});
}
