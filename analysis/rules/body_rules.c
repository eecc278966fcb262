// Faults in code that compile and build, and only show when the game runs.
#include "analysis/registration/exposure.h"
#include "analysis/registration/reasons.h"
#include "analysis/rules/checker.h"
#include "analysis/rules/named_calls.h"

static Str source_text(const Checker *checker, Span span) {
    return gdj_span_text(checker->class->file->unit->text, span);
}

// "add `@Register` to it", in the target's own words. A C string in scratch.
static const char *advise_adding(const Checker *checker, Marker marker) {
    return gdj_str_format(checker->program->scratch, "add `@%s` to it",
                          gdj_marker_name(checker->registration, marker))
        .data;
}

static void report_unregistered(const Checker *checker, Fault fault, OwnedMember function) {
    const Member *member = function.member;
    Verdict verdict = member->verdicts[checker->mode];
    Str why = STR("it is a notification handler");
    if (!gdj_is_selected(verdict)) {
        Explanation explanation = gdj_explain_verdict(checker->program->scratch, verdict, KIND_FUNCTION,
                                                      checker->mode, function.owner->language);
        why = explanation.why;
        fault.advice = explanation.advice.length
                           ? gdj_str_copy(checker->program->scratch, explanation.advice).data
                           : NULL;
    }
    gdj_report(checker, fault, "Godot cannot call `%.*s.%.*s` by name: %.*s",
               STR_ARG(function.owner->symbol->name), STR_ARG(member->source.name), STR_ARG(why));
}

static void report_invalid_rpc(const Checker *checker, Fault fault, CallVerdict verdict) {
    bool is_disabled = verdict.outcome == CALL_DISABLED_RPC;
    fault.rule = RULE_INVALID_RPC_CALL;
    fault.advice = is_disabled ? "give it the mode `AUTHORITY` or `ANY`" : advise_adding(checker, MARKER_RPC);
    gdj_report(checker, fault, "`%.*s.%.*s` %s, so Godot will refuse this remote call",
               STR_ARG(verdict.function.owner->symbol->name), STR_ARG(verdict.function.member->source.name),
               is_disabled ? "has the RPC mode `DISABLED`" : "is not an RPC");
}

static void check_named_call(const Checker *checker, Span span, const NamedCall *call) {
    Arena *scratch = checker->program->scratch;
    CallVerdict verdict = gdj_judge_call(checker->registration, checker->roster, call);
    Fault fault = {.rule = RULE_UNREGISTERED_CALL, .effect = EFFECT_DROPPED, .span = span};
    Str class = call->receiver->symbol->name;
    switch (verdict.outcome) {
    case CALL_NO_SCRIPT:
        fault.advice = "register the class";
        gdj_report(checker, fault, "Godot cannot call `%.*s` by name: `%.*s` is not a registered script",
                   STR_ARG(call->name), STR_ARG(class));
        break;
    case CALL_NO_FUNCTION:
        fault.advice = "check the name";
        gdj_report(checker, fault, "Godot will find no function `%.*s` in `%.*s`", STR_ARG(call->name),
                   STR_ARG(class));
        break;
    case CALL_MISSPELLED:
        fault.advice =
            gdj_str_format(scratch, "write `%.*s`", STR_ARG(gdj_snake_case(scratch, call->name))).data;
        gdj_report(checker, fault, "Godot knows functions by names in snake case, and gets `%.*s` as it is",
                   STR_ARG(call->name));
        break;
    case CALL_UNREGISTERED:
        report_unregistered(checker, fault, verdict.function);
        break;
    case CALL_WITHOUT_RPC:
    case CALL_DISABLED_RPC:
        report_invalid_rpc(checker, fault, verdict);
        break;
    case CALL_MAY_WORK:
        break;
    }
}

static const char *advise_on_copy(const Checker *checker, const LostWrite *write) {
    const CopyStep *step = &write->steps.items[0];
    if (checker->class->language != LANGUAGE_KOTLIN || step->helper.length == 0 || write->steps.count > 1)
        return "change the copy in a variable, then store it back";
    return gdj_str_format(checker->program->scratch, "make the change inside `%.*s { }`",
                          STR_ARG(step->helper))
        .data;
}

static void check_lost_write(const Checker *checker, Span span, const LostWrite *write) {
    const CopyStep *step = &write->steps.items[0];
    Str giver = gdj_span_is_empty(step->name_span)
                    ? STR("reading an element")
                    : gdj_str_format(checker->program->scratch, "`%.*s`",
                                     STR_ARG(source_text(checker, step->name_span)));
    gdj_report(checker,
               (Fault){.rule = RULE_LOST_WRITE,
                       .effect = EFFECT_DROPPED,
                       .advice = advise_on_copy(checker, write),
                       .span = span},
               "%.*s gives a copy of the `%s`, so this change is lost", STR_ARG(giver),
               gdj_type_name(checker,
                             gdj_with_flags(checker->program, step->type, 0, TYPE_NULLABLE | TYPE_PLATFORM)));
}

static void check_signal_name(Checker checker, Span span, const SignalName *signal) {
    Arena *scratch = checker.program->scratch;
    Str emitted = gdj_snake_case(scratch, signal->name);
    Str declared = gdj_snake_case(scratch, signal->member->name);
    VEC_EACH (item, gdj_members_called(checker.registration, checker.class, declared)) {
        const Member *member = checker.member = *item;
        if (member->kind != KIND_SIGNAL ||
            member->source.name_span.start != signal->member->name_span.start ||
            !gdj_is_selected(gdj_final_verdict(checker.registration, checker.roster, checker.class, member)))
            continue;
        Str registered = gdj_snake_case(scratch, member->name);
        // A name that the compiler changes has a finding of its own.
        if (gdj_str_equal(registered, emitted) || gdj_str_equal(declared, emitted))
            continue;
        const char *advice = gdj_str_format(scratch, "write \"%.*s\"", STR_ARG(member->name)).data;
        gdj_report(
            &checker,
            (Fault){
                .rule = RULE_SIGNAL_NAME_MISMATCH, .effect = EFFECT_DROPPED, .advice = advice, .span = span},
            "this signal is registered as `%.*s`, but emits and connects to `%.*s`", STR_ARG(registered),
            STR_ARG(emitted));
    }
}

void gdj_check_bodies(const Checker *checker) {
    BodyFacts facts = gdj_body_facts(checker->program, checker->class);
    VEC_EACH (fact, facts) {
        if (fact->kind == FACT_NAMED_CALL)
            check_named_call(checker, fact->span, &fact->call);
        else if (fact->kind == FACT_LOST_WRITE)
            check_lost_write(checker, fact->span, &fact->write);
        else
            check_signal_name(*checker, fact->span, &fact->signal);
    }
}
