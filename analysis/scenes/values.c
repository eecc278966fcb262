#include "analysis/scenes/values.h"

#include "analysis/base/utf8.h"
#include "analysis/registration/godot_types.h"

#include <stdlib.h>

enum { MARKER_LENGTH = 7, DEEPEST_ITEMS = 8, PREVIEW_BYTES = 128 };

bool gdj_fails_on_conflict(Stream *stream) {
    char next = gdj_stream_peek(stream);
    if ((next != '<' && next != '=' && next != '>' && next != '|') ||
        !gdj_str_is_one_of(gdj_stream_ahead(stream, MARKER_LENGTH), "<<<<<<< ======= >>>>>>> |||||||"))
        return false;
    uint32_t here = gdj_stream_offset(stream);
    gdj_stream_fail(stream, FAULT_BROKEN, (Span){here, here + MARKER_LENGTH},
                    "it has a merge conflict; resolve it and remove the markers");
    return true;
}

bool gdj_fail_here(Stream *stream, Span span, const char *fault) {
    if (gdj_fails_on_conflict(stream))
        return false;
    bool is_binary = *stream->at == '\0' && stream->at != stream->end;
    return gdj_stream_fail(stream, FAULT_BROKEN, span,
                           is_binary ? "it is not UTF-8 text; save it as UTF-8" : fault);
}

static bool fail_at_token(Stream *stream, const char *fault) {
    uint32_t here = gdj_stream_offset(stream);
    return gdj_fail_here(stream, (Span){here, here}, fault);
}

static uint32_t cut_hexadecimal(Str *rest, size_t digits) {
    char text[8] = {0};
    digits = digits < rest->length ? digits : rest->length;
    memcpy(text, rest->data, digits);
    *rest = gdj_str_from(*rest, digits);
    return (uint32_t)strtoul(text, NULL, 16);
}

static Str unescaped(Arena *arena, Str rest) {
    static const char letters[] = "btnfr", meanings[] = "\b\t\n\f\r";
    StrBuilder text = {.arena = arena};
    for (gdj_append(&text, gdj_str_cut(&rest, '\\')); rest.length;
         gdj_append(&text, gdj_str_cut(&rest, '\\'))) {
        char escape = rest.data[0];
        const char *letter = strchr(letters, escape);
        rest = gdj_str_from(rest, 1);
        if (escape == 'u' || escape == 'U')
            gdj_append_code_point(&text, cut_hexadecimal(&rest, escape == 'u' ? 4 : 6));
        else
            gdj_append_char(&text, *(letter ? &meanings[letter - letters] : &escape));
    }
    return gdj_built(&text);
}

Str gdj_escaped_for_scene(Arena *arena, Str text) {
    StrBuilder escaped = {.arena = arena};
    for (size_t i = 0; i < text.length; i++) {
        if (text.data[i] == '"' || text.data[i] == '\\')
            gdj_append_char(&escaped, '\\');
        gdj_append_char(&escaped, text.data[i]);
    }
    return gdj_built(&escaped);
}

// Where items are wanted nothing is dropped, since the places after it on its line count.
static bool pass_enclosed(Stream *stream, Detail detail, SavedValue *value) {
    Span head = {value->span.start, gdj_stream_offset(stream) + 1};
    const char *fault = *stream->at == '"' ? "this string is never closed" : "this bracket is never closed";
    if (detail != DETAIL_ITEMS)
        gdj_stream_start_skipping(stream);
    bool is_closed = gdj_stream_pass_enclosed(stream);
    value->is_long = detail != DETAIL_ITEMS && gdj_stream_stop_skipping(stream);
    value->span.end = value->is_long ? head.end : gdj_stream_offset(stream);
    return is_closed || gdj_fail_here(stream, head, fault);
}

static bool read_string(Stream *stream, Detail detail, SavedValue *value) {
    uint32_t start = gdj_stream_offset(stream) + 1;
    if (!pass_enclosed(stream, detail, value))
        return false;
    if (value->is_long || detail == DETAIL_NONE)
        return true;
    Str text = gdj_stream_since(stream, start);
    text.length--;
    value->text_span = (Span){start, start + (uint32_t)text.length};
    gdj_set_saved_text(value, memchr(text.data, '\\', text.length) ? unescaped(stream->arena, text)
                                                                   : gdj_stream_lasting(stream, text));
    return true;
}

static Str read_word(Stream *stream, ByteClass class, SavedValue *value) {
    gdj_stream_pass(stream, class);
    value->span.end = gdj_stream_offset(stream);
    value->text_span = value->span;
    return gdj_stream_since(stream, value->span.start);
}

static bool read_number(Stream *stream, Detail detail, SavedValue *value) {
    Str text = read_word(stream, BYTES_NUMBER, value);
    if (detail == DETAIL_NONE)
        return true;
    value->kind = SAVED_INT;
    for (size_t i = text.data[0] == '-'; i < text.length; i++)
        value->kind = text.data[i] >= '0' && text.data[i] <= '9' ? value->kind : SAVED_FLOAT;
    gdj_set_saved_text(value, gdj_stream_lasting(stream, text));
    return true;
}

static bool read_any(Stream *stream, Detail detail, unsigned depth, SavedValue *value);

// "[" values "]" | "{" value ":" value, ... "}" | "(" values ")"
static bool read_items(Stream *stream, unsigned depth, SavedValue *value) {
    if (depth == DEEPEST_ITEMS)
        return pass_enclosed(stream, DETAIL_ITEMS, value);
    Span head = {value->span.start, gdj_stream_offset(stream) + 1};
    SavedItems items = {0};
    stream->at++;
    for (char next; !strchr(")]}", next = gdj_stream_next_token(stream));) {
        SavedValue item;
        if (next == ',' || next == ':')
            stream->at++;
        else if (read_any(stream, DETAIL_ITEMS, depth + 1, &item))
            VEC_PUSH(stream->arena, items, item);
        else
            return false;
    }
    if (*stream->at == '\0')
        return gdj_fail_here(stream, head, "this bracket is never closed");
    stream->at++;
    gdj_set_saved_items(value, items);
    value->span.end = gdj_stream_offset(stream);
    return true;
}

static bool read_container(Stream *stream, Detail detail, unsigned depth, SavedValue *value) {
    if (detail == DETAIL_SUMMARY && value->kind == SAVED_ARRAY) {
        Str preview = gdj_stream_ahead(stream, PREVIEW_BYTES);
        value->holds_node_paths = gdj_str_contains(gdj_str_cut(&preview, ']'), STR("NodePath("));
    }
    return detail == DETAIL_ITEMS ? read_items(stream, depth, value) : pass_enclosed(stream, detail, value);
}

// "(" string ")", or a bare number in old files.
static bool read_reference(Stream *stream, SavedValue *value) {
    SavedValue argument;
    stream->at++;
    if (!read_any(stream, DETAIL_ITEMS, DEEPEST_ITEMS, &argument))
        return false;
    if (gdj_stream_next_token(stream) != ')')
        return fail_at_token(stream, "`)` is expected here");
    stream->at++;
    value->span.end = gdj_stream_offset(stream);
    gdj_set_saved_text(value, gdj_saved_text(&argument));
    value->text_span = argument.text_span;
    return true;
}

static SavedKind kind_of_word(Str word) {
    static const struct {
        Str word;
        SavedKind kind;
    } words[] = {
#define WORD(text, kind) {{text, sizeof(text) - 1}, SAVED_##kind}
        WORD("true", BOOL),
        WORD("false", BOOL),
        WORD("null", NULL),
        WORD("nil", NULL),
        WORD("inf", FLOAT),
        WORD("inf_neg", FLOAT),
        WORD("nan", FLOAT),
        WORD("NodePath", NODE_PATH),
        WORD("ExtResource", EXT_RESOURCE),
        WORD("SubResource", SUB_RESOURCE),
        WORD("Array", ARRAY),
        WORD("Dictionary", DICTIONARY),
#undef WORD
    };
    for (size_t i = 0; i < COUNT_OF(words); i++)
        if (gdj_str_equal(word, words[i].word))
            return words[i].kind;
    return SAVED_CONSTRUCTED;
}

// Name [ "[" types "]" ] "(" arguments ")"
static bool read_named(Stream *stream, Detail detail, unsigned depth, SavedValue *value) {
    Str word = read_word(stream, BYTES_WORD, value);
    Span name = value->span;
    value->kind = kind_of_word(word);
    value->is_true = value->kind == SAVED_BOOL && word.data[0] == 't';
    if (value->kind <= SAVED_FLOAT)
        return true;
    if (value->kind == SAVED_CONSTRUCTED && detail != DETAIL_NONE)
        gdj_set_saved_text(value, gdj_stream_lasting(stream, word));
    bool is_container = value->kind == SAVED_ARRAY || value->kind == SAVED_DICTIONARY;
    if (gdj_stream_next_token(stream) == '[' && is_container && !pass_enclosed(stream, DETAIL_ITEMS, value))
        return false;
    if (gdj_stream_next_token(stream) != '(')
        return gdj_fail_here(stream, name, "this is not a value");
    if (is_container) {
        bool is_read = read_container(stream, detail, depth, value);
        SavedItems arguments = gdj_saved_items(value);
        if (arguments.count == 1)
            gdj_set_saved_items(value, gdj_saved_items(arguments.items));
        return is_read;
    }
    if (detail == DETAIL_ITEMS && gdj_str_is(gdj_saved_text(value), STRING_LIST))
        return read_items(stream, depth, value);
    bool is_reference = value->kind != SAVED_CONSTRUCTED && detail != DETAIL_NONE && depth < DEEPEST_ITEMS;
    return is_reference ? read_reference(stream, value) : pass_enclosed(stream, detail, value);
}

static bool read_any(Stream *stream, Detail detail, unsigned depth, SavedValue *value) {
    char first = gdj_stream_next_token(stream);
    *value = (SavedValue){.kind = SAVED_STRING, .span.start = gdj_stream_offset(stream)};
    if (detail != DETAIL_NONE && !gdj_stream_count_part(stream))
        return false;
    switch (first) {
    case '&':
    case '@':
        stream->at++;
        value->kind = SAVED_STRING_NAME;
        return gdj_stream_peek(stream) == '"' ? read_string(stream, detail, value)
                                              : fail_at_token(stream, "a string is expected here");
    case '"':
        return read_string(stream, detail, value);
    case '[':
    case '{':
        value->kind = first == '[' ? SAVED_ARRAY : SAVED_DICTIONARY;
        return read_container(stream, detail, depth, value);
    case '#':
        stream->at++;
        read_word(stream, BYTES_WORD, value);
        value->kind = SAVED_CONSTRUCTED;
        gdj_set_saved_text(value, STR("Color"));
        return true;
    default:
        if (first == '-' || (first >= '0' && first <= '9'))
            return read_number(stream, detail, value);
        return gdj_byte_classes[(uint8_t)first] & BYTES_WORD
                   ? read_named(stream, detail, depth, value)
                   : fail_at_token(stream, "a value is expected here");
    }
}

bool gdj_read_value(Stream *stream, Detail detail, SavedValue *value) {
    return read_any(stream, detail, 0, value);
}

int gdj_saved_variant(const SavedValue *value) {
    static const char *const names[] = {[SAVED_BOOL] = "bool",
                                        [SAVED_INT] = "int",
                                        [SAVED_FLOAT] = "float",
                                        [SAVED_STRING] = "String",
                                        [SAVED_STRING_NAME] = "StringName",
                                        [SAVED_NODE_PATH] = "NodePath",
                                        [SAVED_EXT_RESOURCE] = "Object",
                                        [SAVED_SUB_RESOURCE] = "Object",
                                        [SAVED_ARRAY] = "Array",
                                        [SAVED_DICTIONARY] = "Dictionary"};
    if (value->kind != SAVED_CONSTRUCTED)
        return value->kind == SAVED_NULL ? 0 : gdj_variant_id(gdj_str(names[value->kind]));
    return gdj_str_is(gdj_saved_text(value), "Resource") ? VARIANT_OBJECT
                                                         : gdj_variant_id(gdj_saved_text(value));
}
