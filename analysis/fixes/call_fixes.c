// Lets Godot find a function that code names. The function may be in another file.
#include "analysis/fixes/fixer.h"
#include "analysis/registration/exposure.h"
#include "analysis/rules/named_calls.h"

enum { RPC_MODE = 0 };

// Deleting the argument would shift those after it, so it gets the default's value instead.
static void offer_authority(const Problem *problem) {
    Draft draft = gdj_draft(problem);
    Span value =
        gdj_find_argument(&draft, gdj_written_marker(&draft, problem->decl, MARKER_RPC), "rpcMode", RPC_MODE)
            .value;
    Str disabled = STR(".DISABLED");
    if (gdj_str_ends_with(gdj_span_text(draft.text, value), disabled))
        gdj_replace(&draft, (Span){value.end - (uint32_t)disabled.length, value.end}, STR(".AUTHORITY"));
    else if (!gdj_span_is_empty(value))
        gdj_replace(&draft, value,
                    gdj_spell_entry(&draft, problem->decl, "godot.annotation.RpcMode", "AUTHORITY"));
    gdj_offer(problem, &draft, FIX_UNSAFE, "Give `%.*s` the RPC mode `AUTHORITY`",
              STR_ARG(problem->decl->name));
}

static void offer_snake_case(const Problem *problem, Str name) {
    Draft draft = gdj_draft(problem);
    Str snake = gdj_snake_case(problem->arena, name);
    gdj_replace_string(&draft, problem->finding->span, snake);
    gdj_offer(problem, &draft, FIX_UNSAFE, "Write `%.*s`", STR_ARG(snake));
}

static void fix_function(Problem problem, CallVerdict verdict) {
    problem.class = verdict.function.owner;
    problem.member = verdict.function.member;
    problem.file = problem.class->file;
    problem.decl =
        gdj_is_editable(problem.file) ? gdj_member_decl(problem.file, problem.member->source) : NULL;
    if (!problem.decl || gdj_is_handler(problem.member))
        return;
    if (verdict.outcome == CALL_UNREGISTERED)
        gdj_offer_selection(&problem);
    else if (verdict.outcome == CALL_WITHOUT_RPC)
        gdj_offer_marker(&problem, MARKER_RPC, FIX_UNSAFE);
    else
        offer_authority(&problem);
}

static void fix_receiver(Problem problem, Class *receiver) {
    problem.class = receiver;
    problem.file = receiver->file;
    problem.decl = receiver->decl;
    if (gdj_is_editable(problem.file) && !gdj_class_has(receiver, CLASS_ABSTRACT))
        gdj_offer_selection(&problem);
}

void gdj_fix_call(const Problem *problem) {
    Span span = problem->finding->span;
    const Decl *owner = gdj_decl_around(problem->file->unit, span);
    const BodyFact *fact = owner ? gdj_body_fact_at(problem->program, problem->file, owner, span) : NULL;
    if (!fact || fact->kind != FACT_NAMED_CALL)
        return;
    CallVerdict verdict = gdj_judge_call(problem->registration,
                                         gdj_analysis_roster(problem->analysis, problem->mode), &fact->call);
    if (verdict.function.member)
        fix_function(*problem, verdict);
    else if (verdict.outcome == CALL_MISSPELLED)
        offer_snake_case(problem, fact->call.name);
    else if (verdict.outcome == CALL_NO_SCRIPT)
        fix_receiver(*problem, fact->call.receiver);
}
