// Turns a rule's fault into a finding, if it has any effect on this class under this target.
#include "analysis/rules/checker.h"

typedef struct {
    bool applies;
    Severity severity;
    const char *clause;
} Consequence;

static Consequence consequence_in_build(const Checker *checker, Effect effect, bool is_inherited) {
    bool reaches_registrar = !checker->member || checker->has_registrar;
    switch (effect) {
    case EFFECT_REJECTED:
        if (checker->is_selected)
            return (Consequence){!is_inherited, SEVERITY_ERROR, ", so the build will fail"};
        return (Consequence){true, SEVERITY_WARNING,
                             "; the build lets that through only because this class is not itself selected"};
    case EFFECT_CRASHES_SCAN:
        return (Consequence){true, SEVERITY_ERROR, ", so the build will crash"};
    case EFFECT_CRASHES_GENERATOR:
        return (Consequence){reaches_registrar, SEVERITY_ERROR, ", so the build will crash"};
    case EFFECT_BREAKS_REGISTRAR:
        return (Consequence){reaches_registrar, SEVERITY_ERROR,
                             ", so the generated registrar will not compile"};
    case EFFECT_BREAKS_LOADING:
        return (Consequence){reaches_registrar, SEVERITY_ERROR,
                             ", so Godot will fail to load the game's JAR"};
    default:
        return (Consequence){!is_inherited, SEVERITY_WARNING, ""};
    }
}

static Consequence consequence_of(const Checker *checker, Fault fault, bool is_inherited) {
    if (gdj_has_trait(checker->registration, TRAIT_HAS_BUILD_LIMITS))
        return consequence_in_build(checker, fault.effect, is_inherited);
    bool is_error =
        fault.effect != EFFECT_DROPPED && gdj_has_trait(checker->registration, TRAIT_ENFORCES_POLICY);
    return (Consequence){!is_inherited && gdj_rule(fault.rule)->basis == BASIS_POLICY,
                         is_error ? SEVERITY_ERROR : SEVERITY_WARNING, ""};
}

void gdj_report(const Checker *checker, Fault fault, const char *format, ...) {
    const Member *member = checker->member;
    bool is_inherited = member && checker->owner != checker->class;
    Consequence consequence = consequence_of(checker, fault, is_inherited);
    if (!consequence.applies)
        return;
    StrBuilder message = {.arena = checker->arena};
    if (is_inherited)
        gdj_append_format(&message, "inherited from `%.*s`: ", STR_ARG(checker->owner->symbol->name));
    va_list arguments;
    va_start(arguments, format);
    gdj_append(&message, gdj_str_format_list(checker->program->scratch, format, arguments));
    va_end(arguments);
    gdj_append_format(&message, "%s%s%s", consequence.clause, fault.advice ? "; " : "",
                      fault.advice ? fault.advice : "");

    Span name_span =
        member && !is_inherited ? member->source.name_span : gdj_class_source(checker->class).name_span;
    Finding finding = {.rule = fault.rule,
                       .severity = consequence.severity,
                       .span = is_inherited || gdj_span_is_empty(fault.span) ? name_span : fault.span,
                       .message = gdj_built(&message),
                       .class_name = gdj_model_class_name(checker->arena, checker->class->symbol)};
    // The build's name for a Scala object ends in a dollar sign, which it spells as a dot like any other.
    if (checker->class->language == LANGUAGE_SCALA && checker->class->kind == CLASS_OBJECT &&
        fault.effect == EFFECT_CRASHES_SCAN)
        finding.class_name = gdj_str_concat(checker->arena, finding.class_name, STR("."));
    if (member)
        finding.member = gdj_str_copy(checker->arena, member->source.name);
    if (member && !gdj_str_equal(member->name, member->source.name))
        finding.jvm_name = gdj_str_copy(checker->arena, member->name);
    VEC_PUSH(checker->arena, checker->result->findings, finding);
}

const char *gdj_type_name(const Checker *checker, const Type *type) {
    return gdj_type_text(checker->program->scratch, checker->program, type, checker->owner->language).data;
}
