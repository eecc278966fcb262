// Turns a rule's fault into a finding, if it has any effect on this class under this target.
#include "analysis/rules/checker.h"

typedef struct {
    bool applies;
    Severity severity;
    const char *subject, *outcome; // "the build" will "fail". NULL if nothing fails.
    const char *remark;
} Consequence;

static Consequence failure(bool applies, const char *subject, const char *outcome) {
    return (Consequence){applies, SEVERITY_ERROR, subject, outcome, ""};
}

// The build gives all internal functions one name, so a registrar shows only the first. The rest are as bad.
static Str passing_key(const Member *const *member) {
    return (*member)->method && ((*member)->source.traits & SOURCE_INTERNAL)
               ? (*member)->owner->symbol->full_name
               : (Str){(const char *)member, sizeof(void *)};
}

// A subclass may hide the member with one of its own. Any other heir reports the fault for itself.
static bool is_in_registrar(const Checker *checker) {
    if (!checker->member || (checker->is_selected && !gdj_class_has(checker->class, CLASS_ABSTRACT)))
        return true;
    ClassNotes *notes = checker->notes;
    Symbol *heir = checker->has_registrar ? gdj_standing(checker->roster, checker->class).heir : NULL;
    if (heir && !notes->has_passed_on)
        VEC_EACH (entry, gdj_inherited_members(checker->registration, gdj_class(checker->program, heir),
                                               checker->mode))
            gdj_map_put(checker->program->scratch, &notes->passed_on, passing_key(&entry->member), entry);
    notes->has_passed_on |= heir != NULL;
    return heir && gdj_map_get(&notes->passed_on, passing_key(&checker->member));
}

static Consequence consequence_in_build(const Checker *checker, Effect effect, bool is_inherited) {
    bool reaches_registrar = effect >= EFFECT_CRASHES_GENERATOR && is_in_registrar(checker);
    switch (effect) {
    case EFFECT_REJECTED:
        if (checker->is_selected || gdj_checks_with(checker, TRAIT_CHECKS_INHERITED))
            return failure(!is_inherited, "the build", "fail");
        return (Consequence){
            true, SEVERITY_WARNING,
            .remark = "; the build lets that through only because this class is not itself selected"};
    case EFFECT_CRASHES_SCAN:
        return failure(true, "the build", "crash");
    case EFFECT_CRASHES_GENERATOR:
        return failure(reaches_registrar, "the build", "crash");
    case EFFECT_BREAKS_REGISTRAR:
        return failure(reaches_registrar, "the generated registrar", "not compile");
    case EFFECT_BREAKS_LOADING:
        return failure(reaches_registrar, "Godot", "fail to load the game's JAR");
    default:
        return (Consequence){!is_inherited, SEVERITY_WARNING, .remark = ""};
    }
}

static Consequence consequence_of(const Checker *checker, Fault fault, bool is_inherited) {
    if (fault.effect == EFFECT_BREAKS_SOURCE)
        return (Consequence){!is_inherited, fault.is_presumed ? SEVERITY_WARNING : SEVERITY_ERROR, "this",
                             "not compile", ""};
    if (gdj_checks_with(checker, TRAIT_HAS_BUILD_LIMITS)) {
        Consequence consequence = consequence_in_build(checker, fault.effect, is_inherited);
        consequence.applies &= !(fault.is_presumed && is_inherited);
        consequence.severity = fault.is_presumed ? SEVERITY_WARNING : consequence.severity;
        return consequence;
    }
    bool is_error = fault.effect != EFFECT_DROPPED && gdj_checks_with(checker, TRAIT_ENFORCES_POLICY);
    return (Consequence){!is_inherited && gdj_rule(fault.rule)->basis == BASIS_POLICY,
                         is_error ? SEVERITY_ERROR : SEVERITY_WARNING, .remark = ""};
}

static Str blame_key(const Checker *checker) {
    return gdj_str_format(checker->program->scratch, "%.*s %.*s", MEMBER_NAME(checker),
                          STR_ARG(checker->member->name));
}

// An inherited fault is reported in full where it is declared. The heir gets one error for each member that
// breaks its own registrar, and any other fault only while it has no error at all.
static bool is_repeat(const Checker *checker, Effect effect) {
    const Map *blamed = &checker->notes->blamed;
    return effect == EFFECT_BREAKS_REGISTRAR ? gdj_map_get(blamed, blame_key(checker)) != NULL
                                             : blamed->count > 0;
}

static bool is_inherited_fault(const Checker *checker) {
    return checker->member && checker->owner != checker->class;
}

static void add_finding(const Checker *checker, Fault fault, Severity severity, Str message) {
    const Member *member = checker->member;
    Span class_name = gdj_class_source(checker->class).name_span;
    Finding finding = {.rule = fault.rule,
                       .severity = severity,
                       .span = is_inherited_fault(checker)      ? class_name
                               : !gdj_span_is_empty(fault.span) ? fault.span
                               : member                         ? member->source.name_span
                                                                : class_name,
                       .message = message,
                       .class_name = gdj_model_class_name(checker->arena, checker->class->symbol)};
    // The build's name for a Scala object ends in a dollar sign, which it spells as a dot like any other.
    if (checker->class->language == LANGUAGE_SCALA && checker->class->kind == CLASS_OBJECT &&
        fault.effect == EFFECT_CRASHES_SCAN)
        finding.class_name = gdj_str_concat(checker->arena, finding.class_name, STR("."));
    if (member)
        finding.member = gdj_str_copy(checker->arena, member->source.name);
    if (member && !gdj_str_equal(member->name, member->source.name))
        finding.jvm_name = gdj_str_copy(checker->arena, member->name);
    if (member && severity == SEVERITY_ERROR && finding.span.start == class_name.start)
        gdj_map_put(checker->program->scratch, &checker->notes->blamed, blame_key(checker), member);
    VEC_PUSH(checker->arena, checker->result->findings, finding);
}

void gdj_report(const Checker *checker, Fault fault, const char *format, ...) {
    bool is_inherited = is_inherited_fault(checker);
    Consequence consequence = consequence_of(checker, fault, is_inherited);
    if (!consequence.applies || (is_inherited && is_repeat(checker, fault.effect)))
        return;
    StrBuilder message = {.arena = checker->program->scratch};
    if (is_inherited)
        gdj_append_format(&message, "`%.*s` inherits a fault from `%.*s`: ", CLASS_NAME(checker),
                          STR_ARG(checker->owner->symbol->name));
    va_list arguments;
    va_start(arguments, format);
    gdj_append(&message, gdj_str_format_list(message.arena, format, arguments));
    va_end(arguments);
    if (consequence.subject)
        gdj_append_format(&message, ", so %s will %s%s", consequence.subject,
                          fault.is_presumed ? "probably " : "", consequence.outcome);
    gdj_append_format(&message, "%s%s%s", consequence.remark, fault.advice ? "; " : "",
                      fault.advice ? fault.advice : "");
    add_finding(checker, fault, consequence.severity, gdj_str_copy(checker->arena, gdj_built(&message)));
}

const char *gdj_type_name(const Checker *checker, const Type *type) {
    return gdj_type_text(checker->program->scratch, checker->program, type, checker->owner->language).data;
}
