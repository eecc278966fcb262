#include "analysis/ide/mismatch.h"

static const char *const openings[] = {
    [CULPRIT_EDITOR] = "`gdjls.mode` is",
    [CULPRIT_INTELLIJ] = "IntelliJ's Godot plugin is set to",
    [CULPRIT_ASSUMED_INTELLIJ] = "IntelliJ's Godot plugin, if it is installed, is set to",
};

typedef struct {
    StrBuilder text;
    uint32_t count;
} Names;

static const char *mode_of(const Mismatch *mismatch, Side side) {
    return gdj_mode_name(mismatch->comparison->modes[side]);
}

static const char *side_name(const Mismatch *mismatch, Side side) {
    return side == SIDE_BUILD ? "the build" : mode_of(mismatch, side);
}

static void list_places(Arena *arena, const Mismatch *mismatch, Finding *finding, Names names[SIDE_COUNT]) {
    enum { MOST_NAMES = 8 };
    VEC_EACH (file, mismatch->comparison->files) {
        VEC_EACH (difference, (*file)->differences) {
            if (finding->related.count == mismatch->most_places)
                return;
            VEC_PUSH(
                arena, finding->related,
                (Related){(*file)->path, difference->span,
                          gdj_str_format(arena, "only %s registers `%.*s`",
                                         side_name(mismatch, difference->side), STR_ARG(difference->name))});
            Names *own = &names[difference->side];
            if (own->count < MOST_NAMES)
                gdj_append_format(&own->text, "%s`%.*s`", own->count++ ? ", " : "",
                                  STR_ARG(difference->name));
        }
    }
}

static void append_side(StrBuilder *message, const Mismatch *mismatch, Side side, const Names *names) {
    uint32_t others = mismatch->comparison->counts[side] - names->count;
    if (names->count + others == 0)
        return;
    gdj_append_format(message, "; only %s registers %s", side_name(mismatch, side),
                      gdj_built(&names->text).data);
    if (others && names->count)
        gdj_append_format(message, " and %u more", others);
    else if (others)
        gdj_append_format(message, "%u declaration%s", others, others == 1 ? "" : "s");
}

Finding gdj_mismatch_finding(Arena *arena, const Mismatch *mismatch) {
    Finding finding = {.rule = RULE_MODE_MISMATCH,
                       .severity =
                           mismatch->culprit == CULPRIT_ASSUMED_INTELLIJ ? SEVERITY_INFO : SEVERITY_WARNING,
                       .span = mismatch->statement->span};
    Names names[SIDE_COUNT] = {{.text.arena = arena}, {.text.arena = arena}};
    list_places(arena, mismatch, &finding, names);
    StrBuilder message = {.arena = arena};
    gdj_append_format(&message, "%s %s, but the build", openings[mismatch->culprit],
                      mode_of(mismatch, SIDE_EDITOR));
    if (mismatch->module_path.length)
        gdj_append_format(&message, " of `%.*s`", STR_ARG(mismatch->module_path));
    gdj_append_format(&message, " uses %s", mode_of(mismatch, SIDE_BUILD));
    for (Side side = 0; side < SIDE_COUNT; side++)
        append_side(&message, mismatch, side, &names[side]);
    if (mismatch->comparison->files.count == 0)
        gdj_append(&message, STR("; no declaration is known to differ yet"));
    gdj_append(&message, STR("; set one to the other"));
    finding.message = gdj_built(&message);
    return finding;
}

Finding gdj_difference_finding(Arena *arena, const Mismatch *mismatch, const Difference *difference) {
    bool is_built = difference->side == SIDE_BUILD;
    Finding finding = {
        .rule = RULE_MODE_DIFFERENCE,
        .severity = !is_built && difference->is_missed ? SEVERITY_WARNING : SEVERITY_INFO,
        .span = difference->span,
        .message = gdj_str_format(
            arena, "Godot will %ssee `%.*s`: the build's mode, %s, %s it, unlike %s, which is shown here",
            is_built ? "" : "not ",
            STR_ARG(difference->member.length ? difference->member : difference->name),
            mode_of(mismatch, SIDE_BUILD), is_built ? "registers" : "does not register",
            mode_of(mismatch, SIDE_EDITOR)),
        .class_name = difference->class_name,
        .member = difference->member};
    VEC_PUSH(arena, finding.related,
             (Related){mismatch->statement->path, mismatch->statement->span,
                       STR("the build's mode comes from here")});
    return finding;
}

bool gdj_blames_editor(const Finding *finding) {
    return finding->rule == RULE_MODE_MISMATCH &&
           gdj_str_starts_with(finding->message, gdj_str(openings[CULPRIT_EDITOR]));
}
