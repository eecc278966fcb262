#include "analysis/scenes/stream.h"

#include "analysis/project/disk.h"

#include <stdlib.h>

enum { WINDOW_BYTES = 64 * 1024, LONGEST_SHORT_VALUE = 160 };
// What a scene may take of memory. The dropped lines count, since its text has them.
enum { LARGEST_TEXT_BYTES = 128 * 1024 * 1024, MOST_PARTS = 2000000 };

// clang-format off
#define IS_DIGIT(c) ((c) >= '0' && (c) <= '9')
#define IS_WORD(c) (IS_DIGIT(c) || (c) == '_' || (((c) | 32) >= 'a' && ((c) | 32) <= 'z'))
#define IS_IN_LINE(c) ((c) && (c) != '\n' && (c) != '\r')
#define IS_BRACKET(c) ((c) == '(' || (c) == ')' || ((c) | 32) == '{' || ((c) | 32) == '}')
#define CLASSES(c) (((c) && (c) <= ' ' ? BYTES_BLANK : 0) | \
                    (IS_WORD(c) ? BYTES_WORD : 0) | \
                    (IS_WORD(c) || (c) == '.' || (c) == '-' || (c) == '+' ? BYTES_NUMBER : 0) | \
                    (IS_IN_LINE(c) && (c) != '=' && (c) != ';' ? BYTES_KEY : 0) | \
                    (IS_IN_LINE(c) ? BYTES_LINE : 0) | \
                    (IS_IN_LINE(c) && (c) != '"' && (c) != '\\' ? BYTES_QUOTED : 0) | \
                    (IS_IN_LINE(c) && (c) != '"' && (c) != ';' && !IS_BRACKET(c) ? BYTES_BRACKETED : 0) | \
                    (IS_IN_LINE(c) && (c) != ']' ? BYTES_TITLE : 0))
#define CLASSES_4(c) CLASSES(c), CLASSES((c) + 1), CLASSES((c) + 2), CLASSES((c) + 3)
#define CLASSES_16(c) CLASSES_4(c), CLASSES_4((c) + 4), CLASSES_4((c) + 8), CLASSES_4((c) + 12)
#define CLASSES_64(c) CLASSES_16(c), CLASSES_16((c) + 16), CLASSES_16((c) + 32), CLASSES_16((c) + 48)
// clang-format on
const uint8_t gdj_byte_classes[256] = {CLASSES_64(0), CLASSES_64(64), CLASSES_64(128), CLASSES_64(192)};

bool gdj_stream_fail(Stream *stream, FaultKind kind, Span span, const char *fault) {
    if (stream->scene->fault.length == 0) {
        stream->scene->fault = gdj_str(fault);
        stream->scene->fault_span = span;
        stream->scene->fault_kind = kind;
    }
    return false;
}

static bool give_up(Stream *stream, const char *reason) {
    stream->is_drained = true;
    return gdj_stream_fail(stream, FAULT_UNREAD, (Span){0}, reason);
}

bool gdj_stream_count_part(Stream *stream) {
    return ++stream->parts <= MOST_PARTS ||
           give_up(stream, "it has more than 2,000,000 headings and values; split it");
}

Stream gdj_stream_on_text(Arena *arena, Scene *scene, Str text) {
    scene->kept = text;
    const char *start = text.data + (gdj_str_starts_with(text, BYTE_ORDER_MARK) ? BYTE_ORDER_MARK.length : 0);
    return (Stream){arena, scene, start, text.data + text.length, text.data, .is_drained = true};
}

Stream gdj_stream_on_file(Arena *arena, Scene *scene, Str path, bool abridges) {
    Stream stream = gdj_stream_on_text(arena, scene, STR(""));
    uint64_t size;
    const char *failure = gdj_open_file(path, &stream.file, &size);
    if (failure) {
        give_up(&stream, failure);
        return stream;
    }
    stream.at = stream.end = stream.unkept = stream.window = gdj_malloc(WINDOW_BYTES + 1);
    stream.window[0] = '\0';
    stream.is_drained = false;
    stream.abridges = abridges;
    if (gdj_str_equal(gdj_stream_ahead(&stream, BYTE_ORDER_MARK.length), BYTE_ORDER_MARK))
        stream.unkept = stream.at += BYTE_ORDER_MARK.length;
    return stream;
}

static void keep(Stream *stream, const char *data, size_t length) {
    if (stream->kept_length + length >= stream->kept_capacity) {
        stream->kept_capacity = 2 * (stream->kept_length + length) + 1;
        stream->kept = gdj_realloc(stream->kept, stream->kept_capacity);
    }
    memcpy(stream->kept + stream->kept_length, data, length);
    stream->kept_length += length;
}

static bool has_skipped_much(const Stream *stream) {
    return stream->is_long || gdj_stream_mark(stream) - stream->head_end > LONGEST_SHORT_VALUE;
}

// Empties the part of the window that has been passed.
static void flush(Stream *stream) {
    if (stream->is_skipping && stream->abridges && has_skipped_much(stream)) {
        if (stream->kept_length < stream->head_end)
            keep(stream, stream->unkept, stream->head_end - stream->kept_length);
        stream->kept_length = stream->head_end;
        stream->is_long = true;
    } else {
        keep(stream, stream->unkept, (size_t)(stream->at - stream->unkept));
    }
    stream->unkept = stream->at;
}

void gdj_stream_close(Stream *stream, Arena *arena) {
    if (!stream->window)
        return;
    flush(stream);
    stream->scene->kept = gdj_str_copy(arena, (Str){stream->kept, stream->kept_length});
    gdj_close_file(stream->file);
    free(stream->kept);
    free(stream->window);
}

bool gdj_stream_refill(Stream *stream) {
    if (stream->is_drained)
        return false;
    flush(stream);
    if (stream->kept_length + stream->dropped_lines + stream->lines > LARGEST_TEXT_BYTES)
        return give_up(stream, "it has more than 128 MiB of keys and short values; split it");
    size_t left = (size_t)(stream->end - stream->at), added = 0;
    memmove(stream->window, stream->at, left);
    const char *failure = gdj_read_chunk(stream->file, stream->window + left, WINDOW_BYTES - left, &added);
    added = failure ? 0 : added;
    stream->at = stream->unkept = stream->window;
    stream->end = stream->window + left + added;
    stream->window[left + added] = '\0';
    stream->is_drained = left + added < WINDOW_BYTES;
    return failure ? give_up(stream, failure) : added > 0;
}

Str gdj_stream_ahead(Stream *stream, size_t count) {
    if ((size_t)(stream->end - stream->at) < count)
        gdj_stream_refill(stream);
    size_t left = (size_t)(stream->end - stream->at);
    return (Str){stream->at, left < count ? left : count};
}

Str gdj_stream_since(Stream *stream, uint32_t start) {
    size_t length = gdj_stream_offset(stream) - start;
    if (length <= (size_t)(stream->at - stream->unkept))
        return (Str){stream->at - length, length};
    flush(stream);
    return (Str){stream->kept + stream->kept_length - length, length};
}

Str gdj_stream_lasting(const Stream *stream, Str text) {
    return stream->window ? gdj_str_copy(stream->arena, text) : text;
}

char gdj_stream_next_token(Stream *stream) {
    for (gdj_stream_pass(stream, BYTES_BLANK); *stream->at == ';'; gdj_stream_pass(stream, BYTES_BLANK))
        gdj_stream_pass(stream, BYTES_LINE);
    return *stream->at;
}

static void pass_line_break(Stream *stream) {
    if (*stream->at++ == '\r' && gdj_stream_peek(stream) == '\n')
        stream->at++;
    stream->lines++;
}

static bool pass_string(Stream *stream) {
    for (stream->at++;;) {
        gdj_stream_pass(stream, BYTES_QUOTED);
        switch (*stream->at) {
        case '\0':
            return false;
        case '"':
            stream->at++;
            return true;
        case '\\':
            stream->at++;
            stream->at += gdj_stream_peek(stream) == '"' || *stream->at == '\\';
            break;
        default:
            pass_line_break(stream);
        }
    }
}

bool gdj_stream_pass_enclosed(Stream *stream) {
    for (size_t depth = 0;; gdj_stream_pass(stream, BYTES_BRACKETED)) {
        switch (*stream->at) {
        case '\0':
            return false;
        case '"':
            if (!pass_string(stream))
                return false;
            break;
        case ';':
            gdj_stream_pass(stream, BYTES_LINE);
            break;
        case '\n':
        case '\r':
            pass_line_break(stream);
            if (gdj_stream_peek(stream) == '<')
                return false; // A merge conflict starts here.
            break;
        case '(':
        case '[':
        case '{':
            depth++;
            stream->at++;
            break;
        default:
            depth--;
            stream->at++;
        }
        if (depth == 0)
            return true;
    }
}

void gdj_stream_start_skipping(Stream *stream) {
    stream->is_skipping = true;
    stream->head_end = gdj_stream_mark(stream) + 1; // With the bracket or quote.
    stream->lines = 0;
}

static bool ends_line(Stream *stream) {
    enum { MOST_TRAILING_BLANKS = 256 };
    Str rest = gdj_stream_ahead(stream, MOST_TRAILING_BLANKS);
    size_t blanks = 0;
    while (blanks < rest.length && (rest.data[blanks] == ' ' || rest.data[blanks] == '\t'))
        blanks++;
    return blanks == rest.length ? blanks < MOST_TRAILING_BLANKS
                                 : strchr("\r\n;<", rest.data[blanks]) != NULL;
}

static void add_gap(Stream *stream, uint32_t lines) {
    Scene *scene = stream->scene;
    if (scene->gaps.count && VEC_LAST(scene->gaps).at == stream->kept_length)
        VEC_LAST(scene->gaps).lines += lines;
    else if (lines)
        VEC_PUSH(stream->arena, scene->gaps, (SceneGap){(uint32_t)stream->kept_length, lines});
    stream->dropped_lines += lines;
}

static uint32_t count_lines(Str text) {
    uint32_t lines = 0;
    for (const char *at = text.data, *end = at + text.length; (at = memchr(at, '\n', (size_t)(end - at)));
         at++)
        lines++;
    for (const char *at = text.data, *end = at + text.length; (at = memchr(at, '\r', (size_t)(end - at)));
         at++)
        lines += at + 1 == end || at[1] != '\n';
    return lines;
}

void gdj_stream_drop_since(Stream *stream, size_t mark) {
    if (!stream->abridges)
        return;
    flush(stream);
    if (stream->kept[stream->kept_length - 1] != '\n' && !ends_line(stream))
        return;
    uint32_t lines = count_lines((Str){stream->kept + mark, stream->kept_length - mark});
    for (Scene *scene = stream->scene; scene->gaps.count && VEC_LAST(scene->gaps).at > mark;
         scene->gaps.count--) {
        lines += VEC_LAST(scene->gaps).lines;
        stream->dropped_lines -= VEC_LAST(scene->gaps).lines;
    }
    stream->kept_length = mark;
    add_gap(stream, lines);
}

bool gdj_stream_stop_skipping(Stream *stream) {
    bool is_long = has_skipped_much(stream), is_dropped = is_long && stream->abridges;
    if (is_dropped) {
        flush(stream);
        keep(stream, "...", 3);
        add_gap(stream, stream->lines);
    }
    stream->is_skipping = stream->is_long = false;
    stream->lines = 0;
    stream->has_lost_columns |= is_dropped && !ends_line(stream);
    return is_long;
}
