// Being stale is no mistake, so these findings are few and quiet.
#include "analysis/freshness/ledger.h"
#include "analysis/workspace/script_api.h"

enum { MOST_CLAUSES = 3 };

static Str joined(Arena *arena, const StrVec *clauses) {
    StrBuilder text = {.arena = arena};
    uint32_t shown = clauses->count > MOST_CLAUSES + 1 ? MOST_CLAUSES : clauses->count;
    for (uint32_t i = 0; i < shown; i++) {
        Str clause = clauses->items[i]; // Any advice follows a semicolon.
        ptrdiff_t advice = gdj_str_find(clause, STR("; "));
        gdj_append(&text, i == 0 ? STR("") : i + 1 == clauses->count ? STR(", and ") : STR(", "));
        gdj_append(&text, advice < 0 ? clause : gdj_str_slice(clause, 0, (size_t)advice));
    }
    if (shown < clauses->count)
        gdj_append_format(&text, ", and there are %u more changes", clauses->count - shown);
    return gdj_built(&text);
}

static Str unseen(Arena *arena, Str clause, const char *pronoun) {
    return gdj_str_format(arena, "%.*s; Godot will not see %s until you build", STR_ARG(clause), pronoun);
}

static void add_at(Ledger *ledger, Arena *arena, const ScriptApi *api, const ApiMember *member, Str message,
                   Findings *findings) {
    Declaration declaration = gdj_declaration_named(gdj_ledger_analysis(ledger), api->qualified_name, member);
    if (declaration.class)
        VEC_PUSH(arena, *findings,
                 (Finding){RULE_STALE_SCRIPT, SEVERITY_INFO, gdj_source_of(declaration).name_span, message,
                           api->qualified_name, .member = member ? member->names->source : STR("")});
}

// What a script inherits is shown where it is declared.
static void add_script_findings(Ledger *ledger, Arena *arena, const Account *account,
                                const ScriptJudgement *script, Findings *findings) {
    const ScriptApi *api = script->api;
    StrVec clauses = {0};
    if (script->is_new)
        add_at(ledger, arena, api, NULL,
               unseen(arena,
                      gdj_str_format(arena, "`%.*s` is new",
                                     STR_ARG(gdj_str_after_last(api->qualified_name, '.'))),
                      "it"),
               findings);
    VEC_EACH (difference, script->differences) {
        const ApiMember *member = difference->member;
        if (member && gdj_str_equal(*member->owner, api->qualified_name))
            add_at(ledger, arena, api, member,
                   unseen(arena, difference->clause, difference->built ? "that" : "it"), findings);
        else if (!member && account->text != TEXT_BUILT)
            VEC_PUSH(arena, clauses, difference->clause);
    }
    if (clauses.count)
        add_at(ledger, arena, api, NULL, unseen(arena, joined(arena, &clauses), "that"), findings);
}

static void add_file_findings(Ledger *ledger, Arena *arena, const Account *account, Findings *findings) {
    Judgement judgement = gdj_judge_scripts(ledger, arena, account);
    uint32_t count_before = findings->count;
    VEC_EACH (script, judgement.scripts)
        add_script_findings(ledger, arena, account, script, findings);
    const DeclVec *declarations = &account->source->unit->declarations;
    if (findings->count > count_before || account->text == TEXT_BUILT || declarations->count == 0)
        return;
    Str message = gdj_str_format(arena, "this file %s; Godot runs the last build until you build again",
                                 gdj_text_state_predicate(account->text));
    if (judgement.scripts.count)
        add_at(ledger, arena, judgement.scripts.items[0].api, NULL, message, findings);
    else
        VEC_PUSH(arena, *findings,
                 (Finding){RULE_STALE_SCRIPT, SEVERITY_INFO, declarations->items[0]->name_span,
                           .message = message});
}

static void add_stale_build(Ledger *ledger, Arena *arena, Findings *findings) {
    StrVec clauses = {0};
    bool needs_restart = false;
    VEC_EACH (lost, gdj_roll(ledger)->lost)
        if (gdj_is_certainly_lost(lost))
            VEC_PUSH(arena, clauses, gdj_str_format(arena, "`%.*s` is gone", STR_ARG(lost->name)));
    VEC_EACH (change, gdj_module_changes(ledger, arena)) {
        VEC_PUSH(arena, clauses, change->message);
        needs_restart |= change->edit == EDIT_INCOMPATIBLE;
    }
    if (clauses.count)
        VEC_PUSH(arena, *findings,
                 (Finding){RULE_STALE_BUILD, SEVERITY_INFO,
                           .message = gdj_str_concat(arena, unseen(arena, joined(arena, &clauses), "that"),
                                                     needs_restart ? STR(" and restart it") : STR(""))});
}

// Gradle copies the JAR in place, so a watcher often meets half of one.
static Finding unreadable_build(const Ledger *ledger, Arena *arena) {
    const BuiltJar *jar = ledger->build->jar;
    Str name = gdj_recorded_name(ledger, arena, jar->stamp.path);
    if ((ledger->run.start && !ledger->run.end) || ledger->needs_build || ledger->errand)
        return (Finding){RULE_UNREADABLE_BUILD, SEVERITY_INFO,
                         .message = gdj_str_format(arena, "`%.*s` cannot be read yet: a build is under way",
                                                   STR_ARG(name))};
    return (Finding){RULE_UNREADABLE_BUILD, SEVERITY_WARNING,
                     .message = gdj_str_format(
                         arena, "`%.*s` cannot be read: %.*s; unless a build is writing it now, build again",
                         STR_ARG(name), STR_ARG(jar->fault))};
}

static void add_module_findings(Ledger *ledger, Arena *arena, Findings *findings) {
    if (gdj_has_build(ledger))
        add_stale_build(ledger, arena, findings);
    else if (ledger->build->jar->state == JAR_UNREADABLE)
        VEC_PUSH(arena, *findings, unreadable_build(ledger, arena));
    else if (gdj_expects_jar(ledger->module))
        VEC_PUSH(
            arena, *findings,
            (Finding){
                RULE_NEVER_BUILT, SEVERITY_INFO,
                .message = STR(
                    "the game has not been built, so Godot knows none of its scripts; run `gdjls build`")});
}

void gdj_add_freshness_findings(Ledger *ledger, Arena *arena, Str path, Findings *findings) {
    const Account *account = gdj_map_get(&ledger->accounts_by_path, path);
    if (account && account->is_stale && !account->is_broken) {
        if (gdj_accounted_file(ledger, account)->role == ROLE_SCRIPT)
            add_file_findings(ledger, arena, account, findings);
    } else if (gdj_str_equal(path, ledger->module->directory)) {
        add_module_findings(ledger, arena, findings);
    }
}
