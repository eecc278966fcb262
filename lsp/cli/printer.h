// Writes lines for people. Control characters and the marks of CI commands are escaped, so users' text stays
// text.
#ifndef GDJ_PRINTER_H
#define GDJ_PRINTER_H
#include "analysis/base/str.h"

#include <stdio.h>

enum { EXIT_ERRORS_FOUND = 1, EXIT_TROUBLE = 2 };

typedef enum { STYLE_PLAIN, STYLE_STRONG, STYLE_FAINT, STYLE_GOOD, STYLE_WARNING, STYLE_BAD } Style;

typedef struct {
    Arena *arena;
    FILE *stream;
    bool has_colour;
    size_t column;
    uint32_t recent; // The line's last ASCII characters, a byte each, without its indentation.
} Printer;

// Colour is used on a terminal, unless NO_COLOR is set.
Printer gdj_printer(Arena *arena, FILE *stream);
PRINTF_LIKE(3) void gdj_print(Printer *printer, Style style, const char *format, ...);
// Pads to `column`, with at least two spaces.
void gdj_print_gap(Printer *printer, size_t column);
void gdj_end_line(Printer *printer);
// "1 class", "2 classes".
void gdj_print_count(Printer *printer, Style style, uint32_t count, const char *one, const char *many);

// One line on standard error.
PRINTF_LIKE(2) void gdj_complain(Arena *arena, const char *format, ...);
#endif
