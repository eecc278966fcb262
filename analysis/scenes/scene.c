#include "analysis/scenes/scene.h"

#include "analysis/scenes/scene_copy.h"
#include "analysis/scenes/values.h"

#include <stdlib.h>

enum { FIRST_SECTIONS = 32, BATCH_BYTES = 64 * 1024 };

typedef struct {
    Stream stream;
    bool is_settings;
    SceneSection section;
    size_t heading_end, last_end; // The stream's marks after the last heading, and the last heading or key.
    SceneEntries entries;         // They gather here until their heading or section ends.
    Arena *arena;                 // The scene's.
    Arena *recent;                // The entries of the sections from `kept_sections` on.
    uint32_t kept_sections;
    bool is_in_library, is_in_animation, is_in_method_track;
} Reader;

static const SceneEntry *last_entry(const SceneEntries *entries, Str name) {
    for (uint32_t i = entries->count; i--;)
        if (gdj_str_equal(entries->items[i].name, name))
            return &entries->items[i];
    return NULL;
}

const SceneEntry *gdj_scene_entry(const SceneEntries *entries, const char *name) {
    return last_entry(entries, gdj_str(name));
}

const SavedValue *gdj_saved_value(const SceneEntries *entries, const char *name) {
    const SceneEntry *entry = gdj_scene_entry(entries, name);
    return entry ? &entry->value : NULL;
}

bool gdj_has_key(const SceneSection *section, Str name) {
    return last_entry(&section->keys, name) != NULL;
}

Str gdj_attribute_text(const SceneSection *section, const char *name) {
    const SavedValue *value = gdj_saved_value(&section->attributes, name);
    return value ? gdj_saved_text(value) : STR("");
}

static SceneEntries take_entries(Reader *reader) {
    SceneEntries entries = reader->entries;
    VEC_MOVE(reader->recent, entries);
    reader->entries.count = 0;
    return entries;
}

// Whether no script is in force in the section, and no key says how paths or animations reach one.
static bool has_idle_keys(const Reader *reader) {
    const SceneSection *section = &reader->section;
    bool stands_alone =
        section->kind == SECTION_NODE
            ? gdj_attribute_text(section, "type").length && !gdj_scene_entry(&section->attributes, "instance")
            : section->kind == SECTION_SUB_RESOURCE || section->kind == SECTION_RESOURCE;
    if (!stands_alone || reader->is_in_library || reader->is_in_animation)
        return false;
    VEC_EACH (key, reader->entries)
        if (gdj_str_is_one_of(key->name, "script unique_name_in_owner root_node") ||
            gdj_str_starts_with(key->name, STR("libraries")))
            return false;
    return true;
}

// In batches, so that a small scene has them in one piece, and a large one is never in memory twice.
static void keep_recent_entries(Reader *reader) {
    Scene *scene = reader->stream.scene;
    if (scene->sections.count > reader->kept_sections)
        gdj_keep_entries(reader->arena, scene->sections.items + reader->kept_sections,
                         scene->sections.count - reader->kept_sections);
    reader->kept_sections = scene->sections.count;
    gdj_arena_free(reader->recent);
    reader->recent = NULL;
}

// The list is on the heap, where growing leaves nothing behind.
static void add_section(Scene *scene, SceneSection section) {
    if (scene->sections.count == scene->sections.capacity) {
        scene->sections.capacity = 2 * scene->sections.count + FIRST_SECTIONS;
        scene->sections.items = gdj_realloc(scene->sections.items, scene->sections.capacity * sizeof section);
    }
    scene->sections.items[scene->sections.count++] = section;
}

static void end_section(Reader *reader) {
    if (reader->stream.abridges && reader->entries.count && has_idle_keys(reader)) {
        reader->entries.count = 0;
        gdj_stream_drop_since(&reader->stream, reader->heading_end);
    }
    reader->section.keys = take_entries(reader);
    add_section(reader->stream.scene, reader->section);
    if (gdj_arena_size(reader->recent) > BATCH_BYTES) {
        keep_recent_entries(reader);
        reader->recent = gdj_arena_new();
    }
}

static SectionKind kind_of_section(const Reader *reader, Str name) {
    static const char *const names[] = {"gd_scene", "ext_resource", "sub_resource", "resource",
                                        "node",     "connection",   "autoload",     "input"};
    for (SectionKind kind = 0; kind < SECTION_OTHER; kind++)
        if (gdj_str_is(name, names[kind]) && (kind >= SECTION_AUTOLOAD) == reader->is_settings)
            return kind;
    return gdj_str_is(name, "gd_resource") ? SECTION_HEADER : SECTION_OTHER;
}

static bool expect(Stream *stream, char token, Span span, const char *fault) {
    if (gdj_stream_next_token(stream) != token)
        return gdj_fail_here(stream, span, fault);
    stream->at++;
    return true;
}

static Str read_name(Stream *stream, ByteClass class, Span *span) {
    span->start = gdj_stream_offset(stream);
    gdj_stream_pass(stream, class);
    Str name = gdj_stream_since(stream, span->start);
    while (name.length && (uint8_t)name.data[name.length - 1] <= ' ')
        name.length--;
    span->end = span->start + (uint32_t)name.length;
    return name;
}

// name "=" value
static bool read_attribute(Reader *reader) {
    Stream *stream = &reader->stream;
    SceneEntry entry;
    entry.name = gdj_stream_lasting(stream, read_name(stream, BYTES_WORD, &entry.span));
    if (!expect(stream, '=', entry.span, "`=` must follow this name") ||
        !gdj_read_value(stream, DETAIL_ITEMS, &entry.value))
        return false;
    VEC_PUSH(reader->stream.arena, reader->entries, entry);
    return true;
}

// "[" name { attribute } "]"
static bool read_heading(Reader *reader) {
    Stream *stream = &reader->stream;
    Span span = {gdj_stream_offset(stream), 0}, name;
    stream->at++;
    gdj_stream_next_token(stream);
    SectionKind kind =
        kind_of_section(reader, read_name(stream, reader->is_settings ? BYTES_TITLE : BYTES_WORD, &name));
    span.end = name.end;
    while (!reader->is_settings && gdj_byte_classes[(uint8_t)gdj_stream_next_token(stream)] & BYTES_WORD)
        if (!read_attribute(reader))
            return false;
    if (!expect(stream, ']', span, "this heading is never closed") || !gdj_stream_count_part(stream))
        return false;
    reader->section =
        (SceneSection){kind, {span.start, gdj_stream_offset(stream)}, .attributes = take_entries(reader)};
    reader->heading_end = gdj_stream_mark(stream);
    return true;
}

static void note_type(Reader *reader) {
    const Scene *scene = reader->stream.scene;
    bool is_main = reader->section.kind == SECTION_RESOURCE && scene->sections.count;
    Str type = gdj_attribute_text(is_main ? &scene->sections.items[0] : &reader->section, "type");
    reader->is_in_library = gdj_str_is(type, "AnimationLibrary");
    reader->is_in_animation = gdj_str_is(type, "Animation");
}

static Detail detail_of_track_key(const Reader *reader, Str name) {
    Str part = gdj_str_after_last(name, '/');
    if (gdj_str_is(part, "keys"))
        return reader->is_in_method_track ? DETAIL_ITEMS : DETAIL_NONE;
    return gdj_str_is(part, "type") || gdj_str_is(part, "path") || gdj_str_is(part, "enabled")
               ? DETAIL_SUMMARY
               : DETAIL_NONE;
}

static Detail detail_of_key(const Reader *reader, Str name) {
    SectionKind kind = reader->section.kind;
    if (kind == SECTION_AUTOLOAD || kind == SECTION_INPUT)
        return kind == SECTION_AUTOLOAD ? DETAIL_ITEMS : DETAIL_SUMMARY;
    if (!memchr(name.data, '/', name.length)) {
        bool lists_animations = reader->is_in_library ? gdj_str_is(name, "_data")
                                                      : kind == SECTION_NODE && gdj_str_is(name, "libraries");
        return lists_animations ? DETAIL_ITEMS : DETAIL_SUMMARY;
    }
    if (reader->is_in_animation && gdj_str_starts_with(name, STR("tracks/")))
        return detail_of_track_key(reader, name);
    return gdj_str_starts_with(name, STR("libraries/")) || gdj_str_is(name, CUSTOM_TYPE_KEY) ? DETAIL_SUMMARY
                                                                                             : DETAIL_NONE;
}

// Godot takes text without `=` for the start of the next key. That does no harm only at the end of the file,
// or before a key in quotes.
static bool pass_stray_text(Stream *stream, Span span) {
    char next = *stream->at;
    for (; next && next != '"'; next = gdj_stream_next_token(stream)) {
        if (gdj_fails_on_conflict(stream))
            return false;
        if (next == '=')
            return gdj_stream_fail(
                stream, FAULT_GARBLED, span,
                "this line has no `=`, so the next key or heading is lost; remove the line, "
                "or start it with `;`");
        gdj_stream_pass(stream, BYTES_KEY);
    }
    return next || stream->at == stream->end || gdj_fail_here(stream, span, "`=` must follow this key");
}

static bool pass_value(Reader *reader) {
    SavedValue value;
    if (!gdj_read_value(&reader->stream, DETAIL_NONE, &value))
        return false;
    gdj_stream_drop_since(&reader->stream, reader->last_end);
    return true;
}

// ( string | text ) "=" value
static bool read_key(Reader *reader) {
    Stream *stream = &reader->stream;
    SceneEntry entry;
    bool is_quoted = *stream->at == '"';
    if (is_quoted) {
        if (!gdj_read_value(stream, DETAIL_ITEMS, &entry.value))
            return false;
        entry.name = gdj_saved_text(&entry.value);
        entry.span = entry.value.text_span;
    } else {
        entry.name = read_name(stream, BYTES_KEY, &entry.span);
    }
    bool is_lasting = is_quoted || *stream->at != '=';
    if (is_lasting) {
        entry.name = gdj_stream_lasting(stream, entry.name);
        gdj_stream_next_token(stream);
        if (gdj_fails_on_conflict(stream))
            return false;
    }
    if (*stream->at != '=')
        return pass_stray_text(stream, entry.span);
    stream->at++;
    Detail detail = detail_of_key(reader, entry.name);
    if (detail == DETAIL_NONE)
        return pass_value(reader);
    entry.name = is_lasting ? entry.name : gdj_stream_lasting(stream, entry.name);
    if (!gdj_read_value(stream, detail, &entry.value))
        return false;
    if (reader->is_in_animation && gdj_str_ends_with(entry.name, STR("/type")))
        reader->is_in_method_track = gdj_str_is(gdj_saved_text(&entry.value), "method");
    VEC_PUSH(reader->stream.arena, reader->entries, entry);
    return true;
}

// What is older is passed over in silence, since Godot converts it.
static bool has_known_version(Stream *stream, const SavedValue *version, char oldest, char newest) {
    if (!version)
        return true;
    Str text = gdj_saved_text(version);
    if (text.length == 1 && text.data[0] <= newest)
        return text.data[0] >= oldest;
    return gdj_stream_fail(stream, FAULT_OPAQUE, version->span,
                           "its format is newer than gdjls knows; update gdjls");
}

static bool read_header(Reader *reader) {
    Stream *stream = &reader->stream;
    if (gdj_str_is_one_of(gdj_stream_ahead(stream, 2), "\xFF\xFE \xFE\xFF"))
        return gdj_stream_fail(stream, FAULT_BROKEN, (Span){0}, "it is UTF-16; save it as UTF-8");
    if (reader->is_settings)
        return true;
    Str pointer = STR("version https://git-lfs");
    if (gdj_str_equal(gdj_stream_ahead(stream, pointer.length), pointer))
        return gdj_stream_fail(stream, FAULT_OPAQUE, (Span){0},
                               "it is a Git LFS pointer; fetch the file with `git lfs pull`");
    bool has_heading = gdj_stream_next_token(stream) == '[';
    if (has_heading && !read_heading(reader))
        return false;
    stream->scene->uid = gdj_attribute_text(&reader->section, "uid");
    if (reader->section.kind == SECTION_HEADER)
        return has_known_version(stream, gdj_saved_value(&reader->section.attributes, "format"), '3', '4');
    return gdj_fail_here(stream, reader->section.span,
                         "it does not start with `[gd_scene]` or `[gd_resource]` in UTF-8");
}

// False if nothing is to be made of the file.
static bool read_sections(Reader *reader) {
    Stream *stream = &reader->stream;
    reader->last_end = gdj_stream_mark(stream);
    for (char next; (next = gdj_stream_next_token(stream)) || stream->at != stream->end;
         reader->last_end = gdj_stream_mark(stream)) {
        if (next == '[') {
            end_section(reader);
            if (!read_heading(reader))
                return false;
            note_type(reader);
        } else if (gdj_fails_on_conflict(stream) || !read_key(reader)) {
            return false;
        }
    }
    end_section(reader);
    return has_known_version(
        stream, gdj_saved_value(&stream->scene->sections.items[0].keys, "config_version"), '5', '5');
}

// NULL if some span has lost its column. It frees the stream's arena.
static Scene *read_scene(Arena *arena, Str path, Stream stream) {
    enum { SHOWN_AFTER_FAULT = 200 };
    Reader reader = {stream, gdj_str_ends_with(path, STR(".godot")), .section.kind = SECTION_OTHER,
                     .arena = arena, .recent = gdj_arena_new()};
    if (!read_header(&reader) || !read_sections(&reader) || stream.scene->fault.length) {
        stream.scene->sections.count = 0;
        Str rest = gdj_stream_ahead(&reader.stream, SHOWN_AFTER_FAULT);
        reader.stream.at += gdj_str_cut(&rest, '\n').length;
    }
    keep_recent_entries(&reader);
    gdj_stream_close(&reader.stream, arena);
    Scene *scene = reader.stream.has_lost_columns ? NULL : gdj_compact_scene(arena, stream.scene);
    free(stream.scene->sections.items);
    gdj_arena_free(stream.arena);
    return scene;
}

Scene *gdj_parse_scene(Arena *arena, Str path, Str text) {
    return read_scene(arena, path, gdj_stream_on_text(gdj_arena_new(), &(Scene){0}, text));
}

Scene *gdj_read_scene(Arena *arena, Str path) {
    Scene *scene = read_scene(arena, path, gdj_stream_on_file(gdj_arena_new(), &(Scene){0}, path, true));
    return scene ? scene
                 : read_scene(arena, path, gdj_stream_on_file(gdj_arena_new(), &(Scene){0}, path, false));
}

Str gdj_scene_text(Arena *arena, const Scene *scene) {
    if (scene->gaps.count == 0)
        return scene->kept;
    size_t length = scene->kept.length, done = 0;
    VEC_EACH (gap, scene->gaps)
        length += gap->lines;
    char *text = gdj_arena_alloc(arena, length + 1), *next = text;
    VEC_EACH (gap, scene->gaps) {
        memcpy(next, scene->kept.data + done, gap->at - done);
        next = (char *)memset(next + gap->at - done, '\n', gap->lines) + gap->lines;
        done = gap->at;
    }
    memcpy(next, scene->kept.data + done, scene->kept.length - done);
    return (Str){text, length};
}
