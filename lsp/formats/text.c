// Findings for a person: each on one line, or with the source and the fixes below it.
#include "lsp/formats/formats.h"

enum { SHOWN_BEFORE_BYTES = 80, SHOWN_BYTES = 160 };

void gdj_write_concise(const CheckResults *results, Printer *out) {
    VEC_EACH (placed, results->findings)
        gdj_print_placed_finding(out, placed);
}

static void print_with_tabs(Printer *out, Style style, Str text) {
    for (ptrdiff_t tab; (tab = gdj_str_find(text, STR("\t"))) >= 0;
         text = gdj_str_from(text, (size_t)tab + 1))
        gdj_print(out, style, "%.*s    ", (int)tab, text.data);
    gdj_print(out, style, "%.*s", STR_ARG(text));
}

static uint32_t start_of_character(Str text, uint32_t offset) {
    for (int i = 0;
         i < 3 && offset && offset < text.length && ((unsigned char)text.data[offset] & 0xC0) == 0x80; i++)
        offset--;
    return offset;
}

// A generated file may be one line of megabytes.
static Span shown_part(Str text, Span line, uint32_t focus) {
    if (line.end - line.start <= SHOWN_BYTES)
        return line;
    if (focus - line.start > SHOWN_BEFORE_BYTES)
        line.start = start_of_character(text, focus - SHOWN_BEFORE_BYTES);
    if (line.end - line.start > SHOWN_BYTES)
        line.end = start_of_character(text, line.start + SHOWN_BYTES);
    return line;
}

static uint32_t within(Span span, uint32_t offset) {
    return offset < span.start ? span.start : offset > span.end ? span.end : offset;
}

static void print_excerpt(Printer *out, const PlacedText *file, const PlacedFinding *placed, int margin) {
    Span line = gdj_lines_span(&file->lines, file->text, placed->start.line - 1), span = placed->finding.span;
    Span shown = shown_part(file->text, line, within(line, span.start));
    span = (Span){within(shown, span.start), within(shown, span.end)};
    gdj_print(out, STYLE_FAINT, "%*u | %s", margin, placed->start.line,
              shown.start > line.start ? "..." : "");
    print_with_tabs(out, STYLE_PLAIN, gdj_str_slice(file->text, shown.start, span.start));
    size_t first = out->column;
    print_with_tabs(out, STYLE_PLAIN, gdj_span_text(file->text, span));
    size_t width = out->column > first ? out->column - first : 1;
    print_with_tabs(out, STYLE_PLAIN, gdj_str_slice(file->text, span.end, shown.end));
    gdj_print(out, STYLE_FAINT, "%s", shown.end < line.end ? "..." : "");
    gdj_end_line(out);
    gdj_print(out, STYLE_FAINT, "%*s |", margin, "");
    gdj_print(out, gdj_severity_style(placed->finding.severity), "%*s%.*s", (int)(first - out->column), "",
              (int)width, (const char *)memset(gdj_arena_alloc(out->arena, width), '^', width));
    gdj_end_line(out);
}

static void print_further_lines(Printer *out, Str lines, int margin) {
    while (lines.length) {
        Str line = gdj_str_cut(&lines, '\n');
        gdj_print(out, STYLE_FAINT, "%*s |%s", margin, "", line.length ? " " : "");
        print_with_tabs(out, STYLE_PLAIN, line);
        gdj_end_line(out);
    }
}

static void print_help(Printer *out, const Fixes *fixes, int margin) {
    static const char *const ways[] = {
        [FIX_SAFE] = " (--fix)", [FIX_UNSAFE] = " (--fix --unsafe-fixes)", [FIX_CHOICE] = ""};
    VEC_EACH (fix, *fixes) {
        gdj_print(out, STYLE_GOOD, "%*s %s: ", margin, "", fix == fixes->items ? "help" : "  or");
        gdj_print(out, STYLE_PLAIN, "%.*s", STR_ARG(fix->title));
        gdj_print(out, STYLE_FAINT, "%s", fix == fixes->items ? ways[fix->safety] : "");
        gdj_end_line(out);
    }
}

void gdj_write_full(const CheckResults *results, Printer *out) {
    const Selection *selection = results->selection;
    VEC_EACH (placed, results->findings) {
        PlacedFinding head = *placed;
        Str further = placed->finding.message;
        head.finding.message = gdj_str_cut(&further, '\n');
        gdj_print_placed_finding(out, &head);
        int margin = snprintf(NULL, 0, "%u", placed->start.line) + 1;
        const PlacedText *file = gdj_placed_text(selection, placed->workspace, placed->absolute_path);
        // A finding about a whole file or folder has no place of its own.
        if (file->text.length && placed->finding.span.end)
            print_excerpt(out, file, placed, margin);
        print_further_lines(out, further, margin);
        gdj_print_related(selection, placed->workspace, out, &placed->finding.related);
        print_help(out, &placed->fixes, margin);
        gdj_end_line(out);
    }
}
