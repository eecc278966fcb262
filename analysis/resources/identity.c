// The scanner's blind spots are Godot's, and are kept on purpose: it knows no strings, and no nested
// comments.
#include "analysis/resources/identity.h"

#include "analysis/base/utf8.h"
#include "analysis/project/disk.h"

static Span span_of(size_t start, size_t end) {
    return (Span){(uint32_t)start, (uint32_t)end};
}

static char byte_at(Str text, size_t at) {
    return (char)(at < text.length ? text.data[at] : 0);
}

// Sets `*size` to its length in bytes.
static uint32_t code_point_at(Str text, size_t at, size_t *size) {
    *size = 1;
    if ((uint8_t)text.data[at] < 0x80)
        return (uint8_t)text.data[at];
    Str rest = gdj_str_from(text, at);
    uint32_t code_point = gdj_utf8_next(&rest);
    *size = text.length - rest.length - at;
    return code_point;
}

static bool is_line_break(uint32_t c) {
    return (c >= '\n' && c <= '\r') || c == 0x85 || c == 0x2028 || c == 0x2029;
}

static bool is_blank(uint32_t c) {
    if (c < 0x80)
        return c == ' ' || (c >= '\t' && c <= '\r');
    return is_line_break(c) || c == 0xA0 || c == 0x1680 || (c >= 0x2000 && c <= 0x200B) || c == 0x202F ||
           c == 0x205F || c == 0x3000;
}

static bool ends_package(uint32_t c) {
    return is_blank(c) || c == ';' || c == '/';
}

static bool ends_class_name(uint32_t c) {
    return is_blank(c) || c == ':' || c == '{' || c == '<' || c == '[' || c == '(' || c == '/';
}

static bool is_word_byte(char c) {
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9') || c == '_';
}

static size_t first_where(Str text, size_t at, bool (*is_wanted)(uint32_t)) {
    for (size_t size; at < text.length && !is_wanted(code_point_at(text, at, &size));)
        at += size;
    return at;
}

// The star that opens a comment can also close it.
static size_t after_block_comment(Str text, size_t star) {
    ptrdiff_t end = gdj_str_find(gdj_str_from(text, star), STR("*/"));
    return end < 0 ? text.length : star + (size_t)end + 2;
}

// Past blanks and comments. A slash that opens no comment is passed too, and ends the skipping.
static size_t skip(Str text, size_t at) {
    for (size_t size; at < text.length;) {
        if (is_blank(code_point_at(text, at, &size)))
            at += size;
        else if (text.data[at] != '/' || at + 1 == text.length)
            break;
        else if (text.data[at + 1] == '/')
            at = first_where(text, at, is_line_break);
        else if (text.data[at + 1] == '*')
            at = after_block_comment(text, at + 1);
        else
            return at + 1;
    }
    return at;
}

// Only a slash can start something that hides a word, so all else is passed in a tight loop.
static Span find_word(Str text, size_t at, Str word) {
    for (; at < text.length; at++) {
        if (text.data[at] == '/')
            at = skip(text, at);
        if (byte_at(text, at) == word.data[0] && gdj_str_starts_with(gdj_str_from(text, at), word) &&
            !(at > 0 && is_word_byte(text.data[at - 1])) && !is_word_byte(byte_at(text, at + word.length)))
            return span_of(at, at + word.length);
    }
    return (Span){0};
}

static size_t closing_quote(Str text, size_t at) {
    while (at < text.length && (text.data[at] != '"' || text.data[at - 1] == '\\'))
        at++;
    return at;
}

static size_t after_arguments(Str text, size_t at) {
    at = skip(text, at);
    if (byte_at(text, at) != '(')
        return at;
    for (size_t depth = 0; at < text.length; at++) {
        if (text.data[at] == '"')
            at = closing_quote(text, at + 1);
        else if (text.data[at] == '(')
            depth++;
        else if (text.data[at] == ')' && --depth == 0)
            return skip(text, at + 1);
    }
    return text.length;
}

static void find_first_class(Str text, size_t at, ScannedName *scan) {
    Span keyword = find_word(text, at, STR("class"));
    if (gdj_span_is_empty(keyword))
        return;
    size_t start = skip(text, keyword.end);
    scan->class_keyword = keyword;
    scan->name = span_of(start, first_where(text, start, ends_class_name));
}

static void find_class_named(Str text, size_t at, Str name, ScannedName *scan) {
    for (Span keyword; !gdj_span_is_empty(keyword = find_word(text, at, STR("class"))); at = keyword.end) {
        size_t start = skip(text, keyword.end), end = start + name.length;
        if (!gdj_str_starts_with(gdj_str_from(text, start), name) ||
            first_where(text, start, ends_class_name) != end)
            continue;
        scan->class_keyword = keyword;
        scan->name = span_of(start, end);
        return;
    }
}

Str gdj_file_stem(Str path) {
    Str name = gdj_path_name(path);
    return gdj_str_contains(name, STR(".")) ? gdj_str_before_last(name, '.') : name;
}

ScannedName gdj_scan_source(Arena *arena, Str path, Str text) {
    ScannedName scan = {.qualified_name = STR(""), .package_keyword = find_word(text, 0, STR("package"))};
    if (!gdj_span_is_empty(scan.package_keyword)) {
        size_t start = skip(text, scan.package_keyword.end);
        scan.package = span_of(start, first_where(text, start, ends_package));
    }
    scan.annotation = find_word(text, scan.package.end, STR("@Script"));
    if (!gdj_span_is_empty(scan.annotation))
        find_first_class(text, after_arguments(text, scan.annotation.end), &scan);
    Str stem = gdj_file_stem(path);
    if (gdj_span_is_empty(scan.name) && stem.length)
        find_class_named(text, scan.package.end, stem, &scan);
    if (gdj_span_is_empty(scan.name))
        return scan;
    StrBuilder name = {.arena = arena};
    gdj_append(&name, gdj_span_text(text, scan.package));
    gdj_append(&name, name.length ? STR(".") : STR(""));
    gdj_append(&name, gdj_span_text(text, scan.name));
    scan.qualified_name = gdj_built(&name);
    return scan;
}

Span gdj_scan_gdj(Str text) {
    for (Str rest = text; rest.length;) {
        Str line = gdj_str_cut(&rest, '\n'), value = line, key = gdj_str_cut(&value, '=');
        if (key.length == line.length || !gdj_str_is(gdj_str_trim(key), "fqName"))
            continue;
        value = gdj_str_trim(value);
        size_t start = value.length ? (size_t)(value.data - text.data) : 0;
        return span_of(start, start + value.length);
    }
    return (Span){0};
}

static uint64_t hash_on(uint64_t hash, Str text) {
    enum { MULTIPLIER = 33 };
    while (text.length)
        hash = hash * MULTIPLIER + gdj_utf8_next(&text);
    return hash;
}

Uid gdj_script_uid(Str qualified_name, Str path) {
    enum { FIRST_HASH = 5381 };
    static const struct {
        const char *extension, *salt;
    } salts[] = {{".kt", "GODOT_JVM_KT_f365477a"},
                 {".java", "GODOT_JVM_JAVA_f365477a"},
                 {".scala", "GODOT_JVM_SCALA_f365477a"},
                 {".gdj", "GODOT_JVM_GDJ_f365477a"}};
    for (size_t i = 0; qualified_name.length && i < COUNT_OF(salts); i++)
        if (gdj_str_ends_with(path, gdj_str(salts[i].extension)))
            return (Uid)(hash_on(hash_on(FIRST_HASH, qualified_name), gdj_str(salts[i].salt)) & INT64_MAX);
    return NO_UID;
}

// Godot counts one letter and one digit short, so it never writes `z` or `9`. It does read them.
enum { LETTER_COUNT = 25, UID_BASE = 34 };
#define UID_SCHEME "uid://"

Uid gdj_uid_from_text(Str text) {
    Str scheme = STR(UID_SCHEME);
    if (!gdj_str_starts_with(text, scheme) || text.length == scheme.length)
        return NO_UID;
    uint64_t number = 0;
    for (size_t i = scheme.length; i < text.length; i++) {
        char c = text.data[i];
        int digit = c >= 'a' && c <= 'z' ? c - 'a' : c >= '0' && c <= '9' ? c - '0' + LETTER_COUNT : -1;
        if (digit < 0)
            return NO_UID;
        number = number * UID_BASE + (uint64_t)digit;
    }
    return (Uid)(number & INT64_MAX);
}

Str gdj_uid_text(Arena *arena, Uid uid) {
    enum { MOST_DIGITS = 13 };
    if (uid < 0)
        return STR(UID_SCHEME "<invalid>");
    char digits[MOST_DIGITS];
    size_t start = sizeof digits;
    do {
        digits[--start] = "abcdefghijklmnopqrstuvwxy012345678"[uid % UID_BASE];
        uid /= UID_BASE;
    } while (uid);
    return gdj_str_concat(arena, STR(UID_SCHEME), (Str){digits + start, sizeof digits - start});
}
