// The report for people, in one mode.
#include "analysis/registration/exposure.h"
#include "lsp/cli/report.h"

enum { NAME_COLUMN = 13, DETAILS_COLUMN = 52 };

void gdj_print_module_heading(const Report *report, Printer *out) {
    const Selection *selection = report->selection;
    const Module *module = report->module->analysis->module;
    gdj_print(out, STYLE_STRONG, "Module %.*s", STR_ARG(gdj_shown_path(selection, module->directory)));
    gdj_end_line(out);
    gdj_print(out, STYLE_PLAIN, "  target %s ", gdj_target(module->target)->name);
    gdj_print(out, STYLE_FAINT, "(%s)", gdj_origin_text(selection, &module->target_origin, "--target").data);
    gdj_end_line(out);
    gdj_print(out, STYLE_PLAIN, "  mode %s ", gdj_mode_name(report->module->analysis->mode));
    bool has_modes = !gdj_target_has(gdj_target(module->target), TRAIT_EXPLICIT_ONLY);
    gdj_print(out, STYLE_FAINT, "(%s)",
              has_modes ? gdj_origin_text(selection, gdj_origin_of_mode_in_use(module), "--mode").data
                        : "this release has no other");
    gdj_end_line(out);
    if (has_modes && gdj_has_chosen_mode(module) && module->is_gradle) {
        gdj_print(out, STYLE_PLAIN, "  the build's mode %s ", gdj_mode_name(module->mode));
        gdj_print(out, STYLE_FAINT, "(%s)", gdj_origin_text(selection, &module->mode_origin, NULL).data);
        gdj_end_line(out);
    }
    if (module->name_mode_origin.kind != ORIGIN_DEFAULT) {
        gdj_print(out, STYLE_PLAIN, "  name mode %s ", gdj_name_mode_name(module->name_mode));
        gdj_print(out, STYLE_FAINT, "(%s)", gdj_origin_text(selection, &module->name_mode_origin, NULL).data);
        gdj_end_line(out);
    }
}

static void print_label(Printer *out, Style style, const char *label) {
    gdj_print(out, style, "  %s", label);
    gdj_print_gap(out, NAME_COLUMN);
}

static void print_selected(const Report *report, Printer *out, const Description *member) {
    print_label(out, STYLE_GOOD, gdj_kind_name(member->kind));
    gdj_print(out, STYLE_PLAIN, "%.*s", STR_ARG(member->signature));
    Str why = report->arguments->lists_all ? member->explanation.why : STR("");
    if (member->details.length || why.length) {
        gdj_print_gap(out, DETAILS_COLUMN);
        gdj_print(out, STYLE_FAINT, "%.*s%s%.*s", STR_ARG(member->details),
                  member->details.length && why.length ? "; " : "", STR_ARG(why));
    }
    gdj_end_line(out);
}

static void print_absent(Printer *out, Declaration declaration, const Description *absent) {
    bool is_unknown = gdj_outcome(absent->verdict) == OUTCOME_UNKNOWN,
         is_missing = gdj_is_missing(absent->verdict);
    print_label(out,
                is_unknown   ? STYLE_WARNING
                : is_missing ? STYLE_BAD
                             : STYLE_FAINT,
                is_unknown   ? "unknown"
                : is_missing ? "missing"
                             : "left out");
    gdj_print(out, STYLE_PLAIN, "%s %.*s, line %u: %.*s", gdj_kind_name(absent->kind), STR_ARG(absent->name),
              gdj_line_of(declaration),
              STR_ARG(gdj_explanation_text(gdj_scratch_of(declaration), absent->explanation)));
    gdj_end_line(out);
}

static void print_inherited(const Report *report, Printer *out, Declaration script) {
    OwnedMembers inherited =
        gdj_inherited_members(&script.analysis->registration, script.class, report->first_mode);
    VEC_EACH (entry, inherited) {
        bool is_first = entry == inherited.items || entry[-1].owner != entry->owner;
        if (is_first) {
            print_label(out, STYLE_GOOD, "inherits");
            gdj_print(out, STYLE_PLAIN, "from %.*s: ", STR_ARG(entry->owner->symbol->name));
        }
        Str name = gdj_snake_case(gdj_scratch_of(script), entry->member->name);
        gdj_print(out, STYLE_PLAIN, "%s%.*s", is_first ? "" : ", ", STR_ARG(name));
        if (entry == &VEC_LAST(inherited) || entry[1].owner != entry->owner)
            gdj_end_line(out);
    }
}

static bool is_noteworthy(Verdict verdict) {
    return gdj_is_missing(verdict) || gdj_outcome(verdict) == OUTCOME_UNKNOWN;
}

static void print_members(const Report *report, Printer *out, Declaration class,
                          const Declarations *members) {
    Mode mode = report->first_mode;
    bool is_script = gdj_is_selected(gdj_verdict_of(class, mode));
    for (DeclarationKind kind = KIND_PROPERTY; kind <= KIND_FUNCTION; kind++) {
        VEC_EACH (member, *members) {
            if (member->member->kind == kind && gdj_is_selected(gdj_verdict_of(*member, mode))) {
                Description description = gdj_describe(*member, mode);
                print_selected(report, out, &description);
            }
        }
    }
    if (is_script)
        print_inherited(report, out, class);
    uint32_t rest = 0;
    VEC_EACH (member, *members) {
        Verdict verdict = gdj_verdict_of(*member, mode);
        bool is_shown = is_noteworthy(verdict) || report->arguments->lists_all;
        rest += !gdj_is_selected(verdict) && !is_shown;
        if (!gdj_is_selected(verdict) && is_shown) {
            Description description = gdj_describe(*member, mode);
            print_absent(out, *member, &description);
        }
    }
    if (rest) {
        print_label(out, STYLE_FAINT, "left out");
        gdj_print_count(out, STYLE_FAINT, rest, "other member", "other members");
        gdj_end_line(out);
    }
}

// Returns whether it was shown.
static bool print_class(const Report *report, Printer *out, Declaration class) {
    Description description = gdj_describe(class, report->first_mode);
    Declarations members =
        gdj_listed_members(gdj_scratch_of(class), class.analysis, class.class, report->first_mode);
    bool is_script = gdj_is_selected(description.verdict);
    bool is_shown = is_script || is_noteworthy(description.verdict) ||
                    (report->arguments->lists_all && !description.verdict.is_unlisted);
    bool passes_on = false;
    VEC_EACH (member, members) {
        Verdict verdict = gdj_verdict_of(*member, report->first_mode);
        passes_on |= !is_script && gdj_is_selected(verdict);
        is_shown |= passes_on || is_noteworthy(verdict);
    }
    if (!is_shown)
        return description.verdict.is_unlisted;
    gdj_end_line(out);
    gdj_print(out, STYLE_STRONG, "%.*s",
              STR_ARG(is_script ? description.signature : class.class->symbol->full_name));
    if (is_script && description.details.length)
        gdj_print(out, STYLE_PLAIN, " (%.*s)", STR_ARG(description.details));
    if (passes_on)
        gdj_print(out, STYLE_PLAIN, " (inherited by scripts)");
    gdj_print_gap(out, DETAILS_COLUMN);
    gdj_print(out, STYLE_FAINT, "%s", gdj_place_text(report->selection, class).data);
    gdj_end_line(out);
    if (!is_script && !description.verdict.is_unlisted &&
        (!passes_on || is_noteworthy(description.verdict) || report->arguments->lists_all))
        print_absent(out, class, &description);
    print_members(report, out, class, &members);
    return true;
}

static void count(Counts *counts, Declaration declaration, Mode mode) {
    Verdict verdict = gdj_verdict_of(declaration, mode);
    counts->selected[declaration.member ? declaration.member->kind : KIND_CLASS] += gdj_is_selected(verdict);
    counts->missing += gdj_is_missing(verdict);
    counts->unknown += gdj_outcome(verdict) == OUTCOME_UNKNOWN;
}

void gdj_count_class(Counts *counts, Declaration class, Mode mode) {
    count(counts, class, mode);
    VEC_EACH (member, gdj_listed_members(gdj_scratch_of(class), class.analysis, class.class, mode))
        count(counts, *member, mode);
}

void gdj_print_prospect(const Report *report, Prospect *prospect, const Counts *counts, Printer *out) {
    gdj_finish_prospect(report, prospect);
    gdj_print(out, STYLE_STRONG, "%s: ", gdj_mode_name(prospect->mode));
    gdj_print_count(out, STYLE_PLAIN, counts->selected[KIND_CLASS], "script, ", "scripts, ");
    gdj_print_count(out, STYLE_PLAIN, counts->selected[KIND_PROPERTY], "property, ", "properties, ");
    gdj_print_count(out, STYLE_PLAIN, counts->selected[KIND_SIGNAL], "signal, ", "signals, ");
    gdj_print_count(out, STYLE_PLAIN, counts->selected[KIND_FUNCTION], "function; ", "functions; ");
    gdj_print(out, counts->missing ? STYLE_BAD : STYLE_PLAIN, "%u missing", counts->missing);
    gdj_print(out, STYLE_PLAIN, ", %u unknown.", counts->unknown);
    if (prospect->registers == REGISTERS_NO) {
        gdj_print(out, STYLE_BAD, " Registration fails, with ");
        gdj_print_count(out, STYLE_BAD, prospect->errors.count, "error:", "errors:");
    } else if (prospect->registers == REGISTERS_UNKNOWN) {
        gdj_print(out, STYLE_WARNING, " Whether it registers depends on what is unknown.");
    }
    gdj_end_line(out);
    VEC_EACH (error, prospect->errors) {
        gdj_print(out, STYLE_PLAIN, "  ");
        gdj_print_placed_finding(out, error);
    }
}

void gdj_print_report(const Report *report, Printer *out) {
    uint32_t rest = 0;
    Counts counts = {0};
    Prospect prospect = gdj_start_prospect(report, report->first_mode);
    VEC_EACH (class, report->classes) {
        rest += !print_class(report, out, *class);
        gdj_count_class(&counts, *class, report->first_mode);
        gdj_pass_class(report, &prospect, *class);
    }
    gdj_end_line(out);
    if (rest) {
        gdj_print_count(out, STYLE_FAINT, rest, "other class is not a script.",
                        "other classes are not scripts.");
        gdj_print(out, STYLE_FAINT, " --all lists everything, with reasons.");
        gdj_end_line(out);
    }
    gdj_print_prospect(report, &prospect, &counts, out);
}
