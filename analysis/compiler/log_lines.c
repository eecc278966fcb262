#include "analysis/compiler/log_lines.h"

#include "analysis/compiler/report.h"

#include <ctype.h>

enum { ESCAPE = 0x1B, BELL = 0x07, DELETE = 0x7F };

bool gdj_take_number(Str *rest, uint32_t *number) {
    enum { MOST_DIGITS = 9 };
    size_t digits = 0;
    uint32_t value = 0;
    for (; digits < rest->length && digits < MOST_DIGITS && isdigit((unsigned char)rest->data[digits]);
         digits++)
        value = value * 10 + (uint32_t)(rest->data[digits] - '0');
    if (digits == 0)
        return false;
    *number = value;
    *rest = gdj_str_from(*rest, digits);
    return true;
}

size_t gdj_indentation(Str line) {
    size_t count = 0;
    while (count < line.length && (line.data[count] == ' ' || line.data[count] == '\t'))
        count++;
    return count;
}

static bool holds_for_any(bool (*test)(Str, Str), Str text, const char *phrases) {
    for (Str rest = gdj_str(phrases); rest.length;)
        if (test(text, gdj_str_cut(&rest, '|')))
            return true;
    return false;
}

bool gdj_starts_with_any(Str text, const char *phrases) {
    return holds_for_any(gdj_str_starts_with, text, phrases);
}

bool gdj_contains_any(Str text, const char *phrases) {
    return holds_for_any(gdj_str_contains, text, phrases);
}

// A `9` in `shape` stands for any digit.
static bool take_shape(Str *rest, const char *shape) {
    size_t length = 0;
    for (; shape[length]; length++) {
        unsigned char byte = length < rest->length ? (unsigned char)rest->data[length] : 0;
        if (shape[length] == '9' ? !isdigit(byte) : byte != (unsigned char)shape[length])
            return false;
    }
    *rest = gdj_str_from(*rest, length);
    return true;
}

static void take_any_shape(Str *rest, const char *const *shapes) {
    while (*shapes && !take_shape(rest, *shapes))
        shapes++;
}
#define TAKE_ANY_SHAPE(rest, ...) take_any_shape(rest, (const char *const[]){__VA_ARGS__, NULL})

// As GitHub, GitLab, Azure, Jenkins, TeamCity and Gradle's `--debug` write it.
static bool take_timestamp(Str *line) {
    Str rest = *line;
    uint32_t fraction;
    gdj_take_prefix(&rest, "[");
    TAKE_ANY_SHAPE(&rest, "9999-99-99T", "9999-99-99 ");
    if (!take_shape(&rest, "99:99:99"))
        return false;
    if (gdj_take_prefix(&rest, ".") || gdj_take_prefix(&rest, ","))
        gdj_take_number(&rest, &fraction);
    TAKE_ANY_SHAPE(&rest, "Z", "+9999", "-9999", "+99:99", "-99:99");
    TAKE_ANY_SHAPE(&rest, "]W:", "]E:", "]i:", "] :", "]");
    TAKE_ANY_SHAPE(&rest, " 99O ", " 99E ", " 99O+", " 99E+", " ", "\t");
    Str tagged = rest;
    if (gdj_starts_with_any(rest, "[ERROR] [|[WARN] [|[QUIET] [|[LIFECYCLE] [")) {
        gdj_str_cut(&tagged, ']');
        gdj_str_cut(&tagged, ']');
        gdj_take_prefix(&tagged, " ");
    }
    *line = tagged;
    return true;
}

static Str without_prefixes(Str line) {
    static const char byte_order_mark[] = "\xEF\xBB\xBF";
    gdj_take_prefix(&line, byte_order_mark);
    if (!take_timestamp(&line)) {
        // `gh run view --log` puts the job and the step first.
        Str rest = line;
        Str job = gdj_str_cut(&rest, '\t'), step = gdj_str_cut(&rest, '\t');
        gdj_take_prefix(&rest, byte_order_mark);
        line = job.length && step.length && take_timestamp(&rest) ? rest : line;
    }
    TAKE_ANY_SHAPE(&line, "##[error]", "##[warning]");
    return line;
}

static bool is_control(char character) {
    return ((unsigned char)character < ' ' && character != '\t') || character == DELETE;
}

// Returns the offset of the last byte of the sequence that starts at `at`.
static size_t end_of_escape(Str line, size_t at) {
    char kind = ++at < line.length ? line.data[at] : '\0';
    if (kind == '[')
        while (++at < line.length && line.data[at] >= ' ' && line.data[at] < '@')
            continue;
    else if (kind == ']')
        while (++at < line.length && line.data[at] != BELL && line.data[at - 1] != ESCAPE)
            continue;
    return at;
}

static Str without_controls(Arena *arena, Str line) {
    char *plain = gdj_arena_alloc(arena, line.length);
    size_t length = 0;
    for (size_t at = 0; at < line.length; at++) {
        if (line.data[at] == ESCAPE) {
            at = end_of_escape(line, at);
            // What came before the cursor went up is Gradle's progress bar, which is about to be overwritten.
            length = at < line.length && line.data[at] == 'A' ? 0 : length;
        } else if (!is_control(line.data[at])) {
            plain[length++] = line.data[at];
        }
    }
    return (Str){plain, length};
}

bool gdj_add_log_lines(Arena *arena, Str text, StrVec *lines) {
    size_t length = text.length < LARGEST_OUTPUT_BYTES ? text.length : LARGEST_OUTPUT_BYTES, at = 0;
    while (at < length && lines->count < MOST_LOG_LINES) {
        size_t start = at;
        bool has_controls = false;
        for (; at < length && text.data[at] != '\n' && text.data[at] != '\r'; at++)
            has_controls |= is_control(text.data[at]);
        Str line = gdj_str_slice(text, start, at);
        // A terminal on Windows doubles the carriage return.
        while (at < length && text.data[at] == '\r')
            at++;
        at += at < length && text.data[at] == '\n';
        VEC_PUSH(arena, *lines, without_prefixes(has_controls ? without_controls(arena, line) : line));
    }
    return at == text.length;
}
