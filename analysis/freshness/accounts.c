// Keeps, for each source, as much of its judgement as the whole module's answers need.
#include "analysis/freshness/ledger.h"
#include "analysis/syntax/digest.h"

#include <stdlib.h>
#include <uv.h>

static Claim claim_of(const Ledger *ledger, const Account *account, const ScriptJudgement *script) {
    bool is_built = gdj_has_build(ledger) && (script->built || ledger->build->jar->state != JAR_LISTED);
    return (Claim){script->api->qualified_name,
                   script->model,
                   .is_selected = gdj_is_selected(script->api->verdict),
                   .is_from_dependency = script->api->is_from_dependency,
                   .is_counted = true,
                   .is_built = is_built,
                   .is_as_built = is_built && (!script->built || script->differences.count == 0),
                   .is_stale = gdj_is_stale_script(account, script)};
}

// One block for them and their names. An arena would keep every name that was ever half typed.
static void move_claims_to_heap(Account *account) {
    size_t size = account->claims.count * sizeof(Claim), end = size;
    VEC_EACH (claim, account->claims)
        size += claim->name.length;
    char *block = size ? memcpy(gdj_malloc(size), account->claims.items, end) : NULL;
    account->claims.items = (Claim *)block;
    for (uint32_t i = 0; block && i < account->claims.count; i++) {
        Str *name = &account->claims.items[i].name;
        name->data = memcpy(block + end, name->data, name->length);
        end += name->length;
    }
}

static void add_claims(const Ledger *ledger, Arena *scratch, Account *account) {
    Judgement judgement = gdj_judge_scripts(ledger, scratch, account);
    account->scripts = judgement.scripts.count;
    account->is_unvouched = judgement.unknown_classes.count;
    VEC_EACH (script, judgement.scripts) {
        VEC_PUSH(scratch, account->claims, claim_of(ledger, account, script));
        account->stale_scripts += VEC_LAST(account->claims).is_stale;
        account->is_unvouched |= !script->is_vouched_for;
    }
    VEC_EACH (name, judgement.unknown_classes)
        VEC_PUSH(scratch, account->claims, (Claim){.name = *name});
    move_claims_to_heap(account);
}

static void fill_in(const Ledger *ledger, const ModuleFile *file, Account *account) {
    Arena *scratch = gdj_arena_new();
    const SourceFile *source = file->source;
    account->is_present = true;
    account->is_broken = !source->unit || source->unit->errors.count;
    // The build itself writes generated sources.
    if (gdj_has_build(ledger) && file->role == ROLE_SCRIPT)
        gdj_judge_text(ledger, scratch, account);
    add_claims(ledger, scratch, account);
    account->is_stale = account->stale_scripts || account->text != TEXT_BUILT;
    if (ledger->may_record && source->unit) {
        account->quick = gdj_quick_fingerprint(source->text);
        const RecordEntry *known = account->recorded;
        bool is_known = known && known->print.detail && known->print.quick == account->quick;
        account->declarations = is_known ? known->print.detail : gdj_digest(source->unit).members;
    }
    gdj_arena_free(scratch);
}

static void count(Ledger *ledger, const Account *account, int sign) {
    ledger->counts.scripts += (uint32_t)sign * account->scripts;
    ledger->counts.stale_scripts += (uint32_t)sign * account->stale_scripts;
    ledger->counts.other_changes += (uint32_t)sign * (account->is_stale && !account->scripts);
}

// It borrows from `path` where it can.
static Str kept_name(Ledger *ledger, Str path) {
    Arena *scratch = gdj_arena_new();
    Str name = gdj_recorded_name(ledger, scratch, path);
    name = gdj_str_ends_with(path, name) ? gdj_str_from(path, path.length - name.length)
                                         : gdj_str_copy(ledger->arena, name);
    gdj_arena_free(scratch);
    return name;
}

static Account *account_for(Ledger *ledger, const ModuleFile *file) {
    MapEntry *entry = gdj_map_entry(ledger->arena, &ledger->accounts_by_path, file->source->path);
    if (!entry->value) {
        Account *account = entry->value = NEW(ledger->arena, Account);
        *account = (Account){file->source, .name = kept_name(ledger, file->source->path)};
        VEC_PUSH(ledger->arena, ledger->accounts, account);
    }
    return entry->value;
}

bool gdj_settle_account(Ledger *ledger, const ModuleFile *file) {
    Account *account = account_for(ledger, file), old = *account;
    *account = (Account){old.source, .name = old.name};
    if (gdj_is_built_source(file))
        fill_in(ledger, file, account);
    count(ledger, &old, -1);
    count(ledger, account, 1);
    bool is_news = gdj_revise_roll(ledger, &old, account);
    free(old.claims.items);
    return is_news;
}

void gdj_start_audit(Ledger *ledger) {
    gdj_drop_roll(ledger);
    ledger->keeps_accounts |= gdj_has_build(ledger);
    ledger->is_auditing = ledger->keeps_accounts;
    ledger->audited = 0;
}

void gdj_audit(Ledger *ledger, uint64_t deadline) {
    const ModuleFiles *files = &gdj_ledger_analysis(ledger)->files;
    if (ledger->is_auditing)
        VEC_RESERVE(ledger->arena, ledger->accounts, files->count);
    while (ledger->is_auditing && ledger->audited < files->count && uv_hrtime() < deadline) {
        const ModuleFile *file = files->items[ledger->audited++];
        const Account *account = account_for(ledger, file);
        bool was_stale = account->is_stale;
        gdj_settle_account(ledger, file);
        if (was_stale || account->is_stale)
            VEC_PUSH(ledger->arena, ledger->news, file->source->path);
    }
    ledger->is_auditing &= ledger->audited < files->count;
}

void gdj_open_accounts(Ledger *ledger, bool may_record) {
    if (ledger->keeps_accounts && (ledger->may_record || !may_record))
        return;
    if (!gdj_is_catching_up(ledger))
        ledger->before_audit = gdj_ledger_summary(ledger);
    ledger->keeps_accounts = true;
    ledger->may_record |= may_record;
    gdj_start_audit(ledger);
}

Accounts gdj_accounts(Ledger *ledger) {
    gdj_open_accounts(ledger, false);
    gdj_audit(ledger, UINT64_MAX);
    return ledger->accounts;
}

void gdj_free_accounts(Ledger *ledger) {
    gdj_drop_roll(ledger);
    VEC_EACH_VALUE (account, ledger->accounts)
        free(account->claims.items);
    gdj_arena_free(ledger->arena);
}
