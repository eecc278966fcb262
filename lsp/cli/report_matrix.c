// The report for people, with the three modes side by side.
#include "lsp/cli/report.h"

enum { FIRST_CELL_COLUMN = 44, CELL_WIDTH = 11 };

static bool has_row(const Report *report, Declaration declaration) {
    for (Mode mode = 0; mode < MODE_COUNT; mode++) {
        Verdict verdict = gdj_verdict_of(declaration, mode);
        if (!verdict.is_unlisted && (report->arguments->lists_all || verdict.is_intended ||
                                     gdj_outcome(verdict) != OUTCOME_NOT_SELECTED))
            return true;
    }
    return false;
}

static void print_cell(Printer *out, Verdict verdict) {
    if (gdj_is_selected(verdict))
        gdj_print(out, STYLE_GOOD, "selected");
    else if (!verdict.is_unlisted && gdj_outcome(verdict) == OUTCOME_UNKNOWN)
        gdj_print(out, STYLE_WARNING, "unknown");
    else if (!verdict.is_unlisted && verdict.is_intended)
        gdj_print(out, STYLE_BAD, "missing");
    else
        gdj_print(out, STYLE_FAINT, "-");
}

// Modes that share a reason share a line.
static void print_reasons(const Report *report, Arena *scratch, Printer *out,
                          const Description descriptions[MODE_COUNT]) {
    Str texts[MODE_COUNT + 1] = {{0}};
    for (Mode mode = 0; mode < MODE_COUNT; mode++) {
        Verdict verdict = descriptions[mode].verdict;
        if (!gdj_is_selected(verdict) && !verdict.is_unlisted &&
            (report->arguments->lists_all || verdict.is_intended || gdj_outcome(verdict) == OUTCOME_UNKNOWN))
            texts[mode] = gdj_explanation_text(scratch, descriptions[mode].explanation);
    }
    for (Mode mode = 0; mode < MODE_COUNT; mode++) {
        if (texts[mode].length == 0)
            continue;
        gdj_print(out, STYLE_FAINT, "%s%s", out->column ? ", " : "      ", gdj_mode_name(mode));
        if (!gdj_str_equal(texts[mode], texts[mode + 1])) {
            gdj_print(out, STYLE_FAINT, ": %.*s", STR_ARG(texts[mode]));
            gdj_end_line(out);
        }
    }
}

static void print_row(const Report *report, Printer *out, Declaration declaration) {
    Description descriptions[MODE_COUNT];
    for (Mode mode = 0; mode < MODE_COUNT; mode++)
        descriptions[mode] = gdj_describe(declaration, mode);
    gdj_print(out, STYLE_PLAIN, "  %-8s  %.*s", gdj_kind_name(descriptions[0].kind),
              STR_ARG(descriptions[0].name));
    for (Mode mode = 0; mode < MODE_COUNT; mode++) {
        gdj_print_gap(out, FIRST_CELL_COLUMN + (size_t)mode * CELL_WIDTH);
        print_cell(out, descriptions[mode].verdict);
    }
    gdj_end_line(out);
    print_reasons(report, gdj_scratch_of(declaration), out, descriptions);
}

// Returns how many of its declarations have no row.
static uint32_t print_class(const Report *report, Printer *out, Declaration class) {
    Declarations all = {0}, rows = {0};
    VEC_PUSH(gdj_scratch_of(class), all, class);
    if (gdj_may_have_members(&class.analysis->registration, class.class))
        VEC_EACH (member, gdj_model(&class.analysis->registration, class.class)->members)
            VEC_PUSH(gdj_scratch_of(class), all, (Declaration){class.analysis, class.class, *member});
    uint32_t rest = 0;
    VEC_EACH (declaration, all) {
        if (has_row(report, *declaration))
            VEC_PUSH(gdj_scratch_of(class), rows, *declaration);
        else
            rest += !gdj_verdict_of(*declaration, MODE_AUTOMATIC).is_unlisted;
    }
    if (rows.count == 0)
        return rest;
    gdj_end_line(out);
    gdj_print(out, STYLE_STRONG, "%.*s", STR_ARG(class.class->symbol->full_name));
    for (Mode mode = 0; mode < MODE_COUNT; mode++) {
        gdj_print_gap(out, FIRST_CELL_COLUMN + (size_t)mode * CELL_WIDTH);
        gdj_print(out, STYLE_STRONG, "%s", gdj_mode_name(mode));
    }
    gdj_print(out, STYLE_FAINT, "  %s", gdj_place_text(report->selection, class).data);
    gdj_end_line(out);
    VEC_EACH (row, rows)
        print_row(report, out, *row);
    return rest;
}

void gdj_print_mode_matrix(const Report *report, Printer *out) {
    uint32_t rest = 0;
    Counts counts[MODE_COUNT] = {0};
    Prospect prospects[MODE_COUNT];
    for (Mode mode = 0; mode < MODE_COUNT; mode++)
        prospects[mode] = gdj_start_prospect(report, mode);
    VEC_EACH (class, report->classes) {
        rest += print_class(report, out, *class);
        for (Mode mode = 0; mode < MODE_COUNT; mode++) {
            gdj_count_class(&counts[mode], *class, mode);
            gdj_pass_class(report, &prospects[mode], *class);
        }
    }
    gdj_end_line(out);
    if (rest) {
        gdj_print_count(out, STYLE_FAINT, rest, "other declaration is", "other declarations are");
        gdj_print(out, STYLE_FAINT, " selected in no mode. --all lists everything, with reasons.");
        gdj_end_line(out);
    }
    for (Mode mode = 0; mode < MODE_COUNT; mode++)
        gdj_print_prospect(report, &prospects[mode], &counts[mode], out);
    if (gdj_has_trait(&report->module->analysis->registration, TRAIT_SELECTS_DUMMIES)) {
        gdj_print(out, STYLE_WARNING, "Note: %s.", gdj_automatic_mode_message);
        gdj_end_line(out);
    }
}
