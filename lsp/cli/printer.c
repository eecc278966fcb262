#include "lsp/cli/printer.h"

#include "analysis/base/utf8.h"

#include <stdlib.h>
#include <uv.h>

Printer gdj_printer(Arena *arena, FILE *stream) {
    const char *refusal = getenv("NO_COLOR"), *terminal = getenv("TERM");
    bool is_wanted = !(refusal && *refusal) && !(terminal && strcmp(terminal, "dumb") == 0);
    return (Printer){.arena = arena,
                     .stream = stream,
                     .has_colour = is_wanted && uv_guess_handle(fileno(stream)) == UV_TTY};
}

// As most terminals draw it. wcwidth would need a UTF-8 locale, which CI machines and Windows lack.
static size_t width_of(uint32_t code_point) {
    static const struct {
        uint32_t first, last;
        size_t width;
    } ranges[] = {{0x0300, 0x036F, 0},   {0x1100, 0x115F, 2},  {0x200B, 0x200F, 0}, {0x2E80, 0xA4CF, 2},
                  {0xAC00, 0xD7A3, 2},   {0xF900, 0xFAFF, 2},  {0xFE00, 0xFE0F, 0}, {0xFF00, 0xFF60, 2},
                  {0x1F300, 0x1FAFF, 2}, {0x20000, 0x3FFFD, 2}};
    for (size_t i = 0; i < COUNT_OF(ranges) && ranges[i].first <= code_point; i++)
        if (code_point <= ranges[i].last)
            return ranges[i].width;
    return 1;
}

// GitHub's runner obeys a line that starts with `::` or has `##[` anywhere in it.
static bool opens_command(Printer *printer, uint32_t code_point) {
    if (code_point > 0x7F || (code_point == ' ' && !printer->recent))
        return false;
    bool opens = code_point == ':' ? printer->recent == ':'
                                   : code_point == '[' && (printer->recent & 0xFFFF) == ('#' << 8 | '#');
    printer->recent = printer->recent << 8 | code_point;
    return opens;
}

static void write_escaped(Printer *printer, Str text) {
    const char *unwritten = text.data, *end = text.data + text.length;
    while (text.length) {
        const char *start = text.data;
        uint32_t code_point = gdj_utf8_next(&text);
        bool is_stray_byte = gdj_is_stray_byte(code_point, (size_t)(end - start) - text.length);
        if (!opens_command(printer, code_point) && code_point >= ' ' &&
            (code_point < 0x7F || code_point > 0x9F) && !is_stray_byte) {
            printer->column += width_of(code_point);
            continue;
        }
        printer->column += strlen("\\x00");
        fwrite(unwritten, 1, (size_t)(start - unwritten), printer->stream);
        fprintf(printer->stream, "\\x%02x", is_stray_byte ? (unsigned char)*start : code_point);
        unwritten = text.length ? text.data : end;
    }
    fwrite(unwritten, 1, (size_t)(end - unwritten), printer->stream);
}

void gdj_print(Printer *printer, Style style, const char *format, ...) {
    static const char *const codes[] = {[STYLE_STRONG] = "1",
                                        [STYLE_FAINT] = "2",
                                        [STYLE_GOOD] = "32",
                                        [STYLE_WARNING] = "33",
                                        [STYLE_BAD] = "31"};
    bool is_styled = printer->has_colour && style != STYLE_PLAIN;
    if (is_styled)
        fprintf(printer->stream, "\033[%sm", codes[style]);
    va_list arguments;
    va_start(arguments, format);
    Arena *piece = gdj_arena_new();
    write_escaped(printer, gdj_str_format_list(piece, format, arguments));
    gdj_arena_free(piece);
    va_end(arguments);
    if (is_styled)
        fputs("\033[0m", printer->stream);
}

void gdj_print_gap(Printer *printer, size_t column) {
    gdj_print(printer, STYLE_PLAIN, "%*s", column > printer->column + 2 ? (int)(column - printer->column) : 2,
              "");
}

void gdj_end_line(Printer *printer) {
    fputc('\n', printer->stream);
    printer->column = 0;
    printer->recent = 0;
}

void gdj_print_count(Printer *printer, Style style, uint32_t count, const char *one, const char *many) {
    gdj_print(printer, style, "%u %s", count, count == 1 ? one : many);
}

void gdj_complain(Arena *arena, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    Str message = gdj_str_format_list(arena, format, arguments);
    va_end(arguments);
    Printer printer = gdj_printer(arena, stderr);
    gdj_print(&printer, STYLE_PLAIN, "gdjls: %.*s", STR_ARG(message));
    gdj_end_line(&printer);
}
