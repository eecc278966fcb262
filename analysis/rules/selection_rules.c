// Declarations that were meant to be selected and are not, and those selected against the published policy.
#include "analysis/registration/reasons.h"
#include "analysis/rules/checker.h"

static bool has(const Marks *marks, Marker marker) {
    return (marks->effective | marks->lost) & MARKER_BIT(marker);
}

static bool is_annotated(const Member *member) {
    return (member->marks.effective | member->marks.lost) &
           (PROPERTY_MARKERS | FUNCTION_MARKERS | MARKER_BIT(MARKER_EMIT));
}

static Fault fault_of_class(const Checker *checker, Verdict verdict) {
    if (verdict.reason != REASON_NO_GODOT_BASE)
        return (Fault){RULE_IGNORED_ANNOTATION, .effect = EFFECT_DROPPED};
    const Class *class = checker->class;
    bool is_read = gdj_checks_with(checker, TRAIT_READS_SOURCE) && class->kind == CLASS_PLAIN &&
                   class->language != LANGUAGE_SCALA && class->decl && !class->decl->parent &&
                   !gdj_class_has(class, CLASS_ABSTRACT) &&
                   has(&gdj_script(checker->registration, checker->class)->marks, MARKER_SCRIPT);
    return (Fault){RULE_MISSING_GODOT_BASE, .effect = is_read ? EFFECT_CRASHES_GENERATOR : EFFECT_TOLERATED};
}

static Fault fault_of_member(const Checker *checker, Verdict verdict) {
    const Member *member = checker->member;
    if (!is_annotated(member))
        return (Fault){member->method ? RULE_UNREGISTERED_OVERRIDE : RULE_UNREGISTERED_SIGNAL,
                       .effect = EFFECT_DROPPED};
    if (gdj_stage(verdict) == STAGE_PUBLIC && checker->is_selected &&
        gdj_checks_with(checker, TRAIT_TESTS_ELIGIBILITY))
        return (Fault){RULE_NON_PUBLIC_MEMBER, EFFECT_REJECTED, .is_presumed = true};
    if (gdj_stage(verdict) == STAGE_PUBLIC)
        return (Fault){RULE_NON_PUBLIC_MEMBER, .effect = EFFECT_TOLERATED};
    if (verdict.reason == REASON_NOT_A_SIGNAL)
        return (Fault){RULE_NOT_A_SIGNAL, .effect = gdj_checks_with(checker, TRAIT_MEMBERS_AS_DECLARED) &&
                                                            (checker->is_selected || checker->has_registrar)
                                                        ? EFFECT_REJECTED
                                                        : EFFECT_TOLERATED};
    if (verdict.reason == REASON_STATIC)
        return (Fault){RULE_STATIC_MEMBER, .effect = EFFECT_DROPPED};
    if (verdict.reason == REASON_TOP_LEVEL && gdj_checks_with(checker, TRAIT_READS_SOURCE) &&
        (member->marks.direct &
         (MARKER_BIT(MARKER_VISIBLE) | MARKER_BIT(MARKER_EMIT) | MARKER_BIT(MARKER_REGISTER))))
        return (Fault){RULE_IGNORED_ANNOTATION, .effect = EFFECT_CRASHES_SCAN};
    if ((verdict.reason == REASON_NOT_DIRECT || verdict.reason == REASON_NOT_ANNOTATED) &&
        has(&member->marks, MARKER_RPC))
        return (Fault){RULE_UNREGISTERED_RPC, .effect = EFFECT_TOLERATED};
    return (Fault){RULE_IGNORED_ANNOTATION, .effect = EFFECT_DROPPED};
}

void gdj_check_missing(const Checker *checker, Verdict verdict) {
    const Member *member = checker->member;
    if (verdict.reason == REASON_FOREIGN_ANNOTATION && gdj_is_kotlin_range(verdict.detail))
        return; // gdj_check_ambiguity has said more.
    // An abstract class is written for subclasses that may be still to come, or in another module. And a
    // class that is not a script may be meant for JVM code alone, unless it has an annotation or a callback.
    if (member && !checker->is_selected && !checker->has_registrar) {
        bool is_for_subclasses =
            gdj_class_has(checker->class, CLASS_ABSTRACT) || checker->class->kind == CLASS_INTERFACE;
        bool is_callback = member->verdicts[checker->mode].reason == REASON_ENGINE_OVERRIDE;
        if (!(is_annotated(member) || is_callback) ||
            (is_for_subclasses && verdict.reason == REASON_CLASS_NOT_SELECTED))
            return;
    }
    Fault fault = member ? fault_of_member(checker, verdict) : fault_of_class(checker, verdict);
    Arena *scratch = checker->program->scratch;
    DeclarationKind kind = member ? member->kind : KIND_CLASS;
    Explanation explanation =
        gdj_explain_verdict(scratch, verdict, kind, checker->mode, checker->class->language);
    fault.advice = explanation.advice.length ? explanation.advice.data : NULL;
    Str name = member ? member->source.name : checker->class->symbol->name;
    gdj_report(checker, fault, "Godot will not see `%.*s`: %.*s", STR_ARG(name), STR_ARG(explanation.why));
}

void gdj_check_ambiguity(const Checker *checker, const Marks *marks) {
    Str name = gdj_str_after_last(gdj_rival_of(marks), '.');
    if (name.length == 0)
        return;
    Str advice =
        gdj_str_format(checker->program->scratch, "import `godot.annotation.%.*s` by name", STR_ARG(name));
    if (marks->rival.length)
        gdj_report(checker, (Fault){RULE_AMBIGUOUS_ANNOTATION, EFFECT_DROPPED, .advice = advice.data},
                   "`@%.*s` is ambiguous, since a wildcard import also brings in `%.*s`", STR_ARG(name),
                   STR_ARG(marks->rival));
    else // The oldest releases may use the compiler before Kotlin 2, for which this is not confirmed.
        gdj_report(checker,
                   (Fault){RULE_AMBIGUOUS_ANNOTATION, EFFECT_BREAKS_SOURCE, advice.data,
                           .is_presumed = gdj_checks_with(checker, TRAIT_READS_SOURCE)},
                   "`@%.*s` means Kotlin's class `%.*s` here, even under a wildcard import of Godot's",
                   STR_ARG(name), STR_ARG(marks->lookalike));
}

static void report_indirect(const Checker *checker, Str name, Marker marker, const char *purpose) {
    const char *needed = gdj_marker_name(checker->registration, marker);
    gdj_report(checker, (Fault){RULE_INDIRECT_ANNOTATION, .effect = EFFECT_DROPPED},
               "`%.*s` is %s only because this release's Explicit follows annotations on annotations, which "
               "the published policy does not; add `@%s`",
               STR_ARG(name), purpose, needed);
}

void gdj_check_indirect(const Checker *checker) {
    if (checker->mode != MODE_EXPLICIT || !gdj_checks_with(checker, TRAIT_DISOWNS_META))
        return;
    const Member *member = checker->member;
    const Marks *marks = member ? &member->marks : &gdj_script(checker->registration, checker->class)->marks;
    Marker marker = gdj_selecting_marker(member ? member->kind : KIND_CLASS);
    Str name = member ? member->source.name : checker->class->symbol->name;
    // It may be an alias of the missing annotation.
    if (marks->unresolved.length)
        return;
    if (!(marks->direct & (MARKER_BIT(marker) | MARKER_BIT(MARKER_NOTIFICATION))))
        report_indirect(checker, name, marker, "selected");
    else if (marker == MARKER_VISIBLE && (marks->effective & ~marks->direct & MARKER_BIT(MARKER_EXPORT)))
        report_indirect(checker, name, MARKER_EXPORT, "exported");
}
