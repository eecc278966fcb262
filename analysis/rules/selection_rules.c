// Declarations that were meant to be selected and are not, and those selected against the published policy.
#include "analysis/registration/reasons.h"
#include "analysis/rules/checker.h"

static bool has(const Marks *marks, Marker marker) {
    return (marks->effective | marks->lost) & MARKER_BIT(marker);
}

static bool is_annotated(const Member *member) {
    return has(&member->marks, MARKER_VISIBLE) || has(&member->marks, MARKER_EMIT) ||
           has(&member->marks, MARKER_REGISTER);
}

static Fault fault_of_member(const Member *member, Verdict verdict) {
    if (!is_annotated(member))
        return (Fault){member->method ? RULE_UNREGISTERED_OVERRIDE : RULE_UNREGISTERED_SIGNAL,
                       .effect = EFFECT_DROPPED};
    if (gdj_stage(verdict) == STAGE_PUBLIC)
        return (Fault){RULE_NON_PUBLIC_MEMBER, .effect = EFFECT_TOLERATED};
    if (verdict.reason == REASON_NOT_A_SIGNAL)
        return (Fault){RULE_NOT_A_SIGNAL, .effect = EFFECT_TOLERATED};
    if (verdict.reason == REASON_NOT_DIRECT && has(&member->marks, MARKER_RPC))
        return (Fault){RULE_UNREGISTERED_RPC, .effect = EFFECT_TOLERATED};
    return (Fault){RULE_IGNORED_ANNOTATION, .effect = EFFECT_DROPPED};
}

void gdj_check_missing(const Checker *checker, Verdict verdict) {
    const Member *member = checker->member;
    // An abstract class is written for subclasses that may be still to come, or in another module. And
    // without an annotation, a class that is not a script may be meant for JVM code alone.
    if (member && !checker->is_selected && !checker->has_registrar) {
        bool is_for_subclasses =
            gdj_class_has(checker->class, CLASS_ABSTRACT) || checker->class->kind == CLASS_INTERFACE;
        if (!is_annotated(member) || (is_for_subclasses && verdict.reason == REASON_CLASS_NOT_SELECTED))
            return;
    }
    Fault fault = member ? fault_of_member(member, verdict)
                  : verdict.reason == REASON_NO_GODOT_BASE
                      ? (Fault){RULE_MISSING_GODOT_BASE, .effect = EFFECT_TOLERATED}
                      : (Fault){RULE_IGNORED_ANNOTATION, .effect = EFFECT_DROPPED};
    Arena *scratch = checker->program->scratch;
    DeclarationKind kind = member ? member->kind : KIND_CLASS;
    Str why = gdj_explanation_text(
        scratch, gdj_explain_verdict(scratch, verdict, kind, checker->mode, checker->class->language));
    Str name = member ? member->source.name : checker->class->symbol->name;
    gdj_report(checker, fault, "Godot will not see `%.*s`: %.*s", STR_ARG(name), STR_ARG(why));
}

static void report_indirect(const Checker *checker, Str name, Marker marker, const char *purpose) {
    const char *needed = gdj_marker_name(checker->registration, marker);
    gdj_report(checker, (Fault){RULE_INDIRECT_ANNOTATION, .effect = EFFECT_DROPPED},
               "`%.*s` is %s only because this release's Explicit follows annotations on annotations, which "
               "the published policy does not; add `@%s`",
               STR_ARG(name), purpose, needed);
}

void gdj_check_indirect(const Checker *checker) {
    static const Marker needed[] = {
        [KIND_PROPERTY] = MARKER_VISIBLE, [KIND_SIGNAL] = MARKER_EMIT, [KIND_FUNCTION] = MARKER_REGISTER};
    if (checker->mode != MODE_EXPLICIT || !gdj_has_trait(checker->registration, TRAIT_EXPLICIT_FOLLOWS_META))
        return;
    const Member *member = checker->member;
    const Marks *marks = member ? &member->marks : &gdj_script(checker->registration, checker->class)->marks;
    Marker marker = member ? needed[member->kind] : MARKER_SCRIPT;
    Str name = member ? member->source.name : checker->class->symbol->name;
    if (!(marks->direct & (MARKER_BIT(marker) | MARKER_BIT(MARKER_NOTIFICATION))))
        report_indirect(checker, name, marker, "selected");
    else if (marker == MARKER_VISIBLE && (marks->effective & ~marks->direct & MARKER_BIT(MARKER_EXPORT)))
        report_indirect(checker, name, MARKER_EXPORT, "exported");
}
