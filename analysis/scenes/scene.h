// One .tscn, .tres or project.godot, as it is written. Values are summarised, and long ones are only skipped.
#ifndef GDJ_SCENE_H
#define GDJ_SCENE_H
#include "analysis/base/span.h"

typedef enum {
    SAVED_NULL,
    SAVED_BOOL,
    SAVED_INT,
    SAVED_FLOAT,
    SAVED_STRING,
    SAVED_STRING_NAME,
    SAVED_NODE_PATH,
    SAVED_EXT_RESOURCE,
    SAVED_SUB_RESOURCE,
    SAVED_ARRAY,
    SAVED_DICTIONARY,
    SAVED_CONSTRUCTED, // Any other `Name(...)`.
} SavedKind;

// A game has very many, so text and items share their room.
typedef struct SavedValue SavedValue;
struct SavedValue {
    SavedKind kind : 8;
    bool is_true : 1;
    bool is_long : 1;          // Then `span` covers only its beginning, and a string has no text.
    bool holds_node_paths : 1; // An array with a `NodePath(...)` among its first items.
    bool has_items : 1;
    uint32_t count;
    Span span;
    Span text_span; // Inside the quotes. It is longer than the text if there are escapes.
    union {
        const char *bytes; // Use gdj_saved_text.
        SavedValue *first; // Use gdj_saved_items.
    };
};
typedef VEC(SavedValue) SavedItems;

#define STRING_LIST "PackedStringArray"

// A string's, name's, path's or id's content without escapes; a constructor's name; a number as written.
static inline Str gdj_saved_text(const SavedValue *value) {
    if (value->has_items)
        return value->kind == SAVED_CONSTRUCTED ? STR(STRING_LIST) : STR("");
    return (Str){value->bytes, value->count};
}

// Only in headings, method tracks and lists of animations. A dictionary's keys and values alternate.
// Accepts NULL.
static inline SavedItems gdj_saved_items(const SavedValue *value) {
    return value && value->has_items ? (SavedItems){value->first, value->count, value->count}
                                     : (SavedItems){0};
}

static inline void gdj_set_saved_text(SavedValue *value, Str text) {
    value->bytes = text.data;
    value->count = (uint32_t)text.length;
}

static inline void gdj_set_saved_items(SavedValue *value, SavedItems items) {
    value->has_items = true;
    value->first = items.items;
    value->count = items.count;
}

// A heading's attribute, or a key below it.
typedef struct {
    Str name;
    Span span; // Of the name, without quotes.
    SavedValue value;
} SceneEntry;
typedef VEC(SceneEntry) SceneEntries;

// Here the editor notes the UID of the script of what was created by its class's name.
#define CUSTOM_TYPE_KEY "metadata/_custom_type_script"

typedef enum {
    SECTION_HEADER, // `gd_scene` or `gd_resource`.
    SECTION_EXT_RESOURCE,
    SECTION_SUB_RESOURCE,
    SECTION_RESOURCE,
    SECTION_NODE,
    SECTION_CONNECTION,
    SECTION_AUTOLOAD, // This and the next are in project.godot.
    SECTION_INPUT,
    SECTION_OTHER,
} SectionKind;

typedef struct {
    SectionKind kind;
    Span span; // Of the heading, with its brackets.
    SceneEntries attributes;
    // In order. Those with a `/` are the engine's, and are left out unless they lead to a track or a script.
    SceneEntries keys;
} SceneSection;

// The line breaks of a long value that was skipped. They belong at `at` in `Scene.kept`.
typedef struct {
    uint32_t at, lines;
} SceneGap;

typedef enum {
    FAULT_BROKEN,  // Godot cannot load it either.
    FAULT_GARBLED, // Godot loads it, but not as it was meant.
    FAULT_UNREAD,  // The disk or a limit is in the way.
    FAULT_OPAQUE,  // Nothing need be wrong with it.
} FaultKind;

// Spans count in gdj_scene_text.
typedef struct {
    VEC(SceneSection) sections; // Empty if it has a fault, or is for Godot 3.
    Str fault;                  // Why it cannot be read, as a lower-case clause. Usually empty.
    Span fault_span;
    FaultKind fault_kind;
    Str uid; // Its own, as written. It is known even after a fault further down.
    Str kept;
    VEC(SceneGap) gaps;
} Scene;

// `path` tells the kind of file. The scene borrows `text`, which must end in a NUL, and is its own whole
// text.
Scene *gdj_parse_scene(Arena *arena, Str path, Str text);
// Streams the file. Long values leave nothing but their line breaks in its text, and so do the keys of a
// node or resource that cannot have a script. Safe on any thread.
Scene *gdj_read_scene(Arena *arena, Str path);
Str gdj_scene_text(Arena *arena, const Scene *scene);

// The last of that name, as it is the one that counts. NULL if there is none.
const SceneEntry *gdj_scene_entry(const SceneEntries *entries, const char *name);
// The same for its value.
const SavedValue *gdj_saved_value(const SceneEntries *entries, const char *name);
bool gdj_has_key(const SceneSection *section, Str name);
// Empty if there is no such attribute.
Str gdj_attribute_text(const SceneSection *section, const char *name);
// As it is written between quotes.
Str gdj_escaped_for_scene(Arena *arena, Str text);
// Godot's number for its type, or -1.
int gdj_saved_variant(const SavedValue *value);
#endif
