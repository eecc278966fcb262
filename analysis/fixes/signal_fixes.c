// Fixes to signals.
#include "analysis/fixes/fixer.h"
#include "analysis/syntax/expression.h"

void gdj_fix_not_a_signal(const Problem *problem) {
    // One that is a property anyway stays just that.
    const Marks *marks = &problem->member->marks;
    bool is_property = marks->effective & MARKER_BIT(MARKER_VISIBLE);
    gdj_offer_removal(problem, MARKER_EMIT, is_property ? FIX_SAFE : FIX_CHOICE);
    Draft draft = gdj_draft(problem);
    gdj_require(&draft, !is_property);
    gdj_replace_marker(&draft, problem->decl, MARKER_EMIT, MARKER_VISIBLE);
    gdj_offer(problem, &draft, FIX_CHOICE, "Replace `@%s` with `@%s`",
              gdj_marker_name(problem->registration, MARKER_EMIT),
              gdj_marker_name(problem->registration, MARKER_VISIBLE));
}

void gdj_fix_mutable_signal(const Problem *problem) {
    const Decl *decl = problem->decl;
    Draft draft = gdj_draft(problem);
    // Scala's `_` leaves a var unset.
    Str value = gdj_span_text(draft.text, gdj_value_of(decl));
    if (value.length == 0 || gdj_str_is_one_of(value, "_ uninitialized") || decl->extras->setter ||
        gdj_decl_has(decl, MOD_OVERRIDE))
        return;
    gdj_set_mutable(&draft, decl, false);
    // Automatic registers the setter, and a library has users that we cannot see.
    bool is_felt_elsewhere = (problem->mode == MODE_AUTOMATIC && draft.language != LANGUAGE_JAVA) ||
                             problem->analysis->module->is_library || problem->file->artifact.length;
    gdj_offer(problem, &draft,
              gdj_may_be_assigned(problem->batch, decl->name) ? FIX_CHOICE
              : is_felt_elsewhere                             ? FIX_UNSAFE
                                                              : FIX_SAFE,
              draft.language == LANGUAGE_JAVA ? "Make `%.*s` final" : "Make `%.*s` a `val`",
              STR_ARG(decl->name));
}

void gdj_fix_signal_names(const Problem *problem) {
    Draft draft = gdj_draft(problem);
    const AnnotationUse *use = gdj_written_marker(&draft, problem->decl, MARKER_EMIT);
    if (!use)
        return;
    ExprVec names = gdj_parse_arguments(problem->arena, draft.language, draft.text, use->arguments);
    if (names.count == 1 && (names.items[0]->kind == EXPR_ARRAY || names.items[0]->kind == EXPR_CALL))
        names = names.items[0]->items;
    uint32_t arity = gdj_member_type(problem->member)->count;
    if (names.count <= arity)
        return;
    gdj_replace(&draft,
                arity ? (Span){names.items[arity - 1]->span.end, VEC_LAST(names)->span.end} : use->arguments,
                STR(""));
    gdj_offer(problem, &draft, FIX_UNSAFE, "Remove the extra %s",
              names.count == arity + 1 ? "name" : "names");
}

void gdj_fix_signal_string(const Problem *problem) {
    Draft draft = gdj_draft(problem);
    Str name = problem->member->source.name;
    gdj_replace_string(&draft, problem->finding->span, name);
    gdj_offer(problem, &draft, FIX_UNSAFE, "Name the signal `%.*s`", STR_ARG(name));
}
