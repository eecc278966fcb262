// Loads a module's last build, and keeps the accounts of its sources.
#include "analysis/freshness/ledger.h"

#include "analysis/freshness/fingerprint.h"

#include <time.h>
#include <uv.h>

// Gradle copies the JAR in place. One that has not grown for this long is taken to be damaged.
enum { PATIENCE_MILLISECONDS = 2000, RETRY_MILLISECONDS = 50 };

uint64_t gdj_build_id(const BuiltJar *jar) {
    if (jar->state == JAR_ABSENT || jar->state == JAR_UNREADABLE)
        return 0;
    Arena *arena = gdj_arena_new();
    Str bootstrap = gdj_path_join(arena, gdj_path_parent(jar->stamp.path), STR("godot-bootstrap.jar"));
    uint64_t id = gdj_hash_number(jar->content, gdj_file_stamp(arena, bootstrap).size);
    gdj_arena_free(arena);
    return id | 1;
}

static bool may_be_half_written(const BuiltJar *jar) {
    return jar->state == JAR_UNREADABLE &&
           (int64_t)time(NULL) * 1000 - jar->stamp.modified / 1000000 < PATIENCE_MILLISECONDS;
}

// A live workspace does not wait: it hears of the rest of the file.
static void open_jar(Ledger *ledger) {
    int retries = ledger->workspace->options.is_live ? 0 : PATIENCE_MILLISECONDS / RETRY_MILLISECONDS;
    for (;; uv_sleep(RETRY_MILLISECONDS)) {
        gdj_built_jar_free(ledger->jar);
        ledger->jar = gdj_built_jar_new(ledger->module->godot_root);
        if (retries-- == 0 || !may_be_half_written(ledger->jar))
            break;
    }
    ledger->build_id = ledger->module->is_library ? 0 : gdj_build_id(ledger->jar);
}

static void read_record(Ledger *ledger) {
    ledger->record =
        gdj_read_record(ledger->arena, ledger->record_folder, ledger->build_id, ledger->jar->stamp.modified);
    ledger->recorded_by_content = (Map){0};
    for (uint32_t i = 0; ledger->record && i < ledger->record->entries[RECORDED_SOURCES].count; i++) {
        const RecordEntry *entry = ledger->record->entries[RECORDED_SOURCES].items[i];
        gdj_map_put(ledger->arena, &ledger->recorded_by_content,
                    (Str){(const char *)&entry->print.content, sizeof entry->print.content}, entry);
    }
}

static void find_heirs(Ledger *ledger) {
    VEC_EACH (script, ledger->jar->scripts)
        for (uint32_t i = 0; !(*script)->api.is_abstract && i < (*script)->supertypes.count; i++)
            gdj_map_put(ledger->arena, &ledger->heirs, (*script)->supertypes.items[i], *script);
}

// `earlier` is the record of the build before, if any.
static void load_build(Ledger *ledger, const Record *earlier) {
    JarSightings *sightings = ledger->workspace->options.jar_sightings;
    bool is_replaced = sightings && gdj_expects_jar(ledger->module) &&
                       gdj_note_jar(sightings, ledger->module->godot_root,
                                    gdj_hash_number(ledger->build_id, (uint64_t)ledger->jar->stamp.modified));
    // Their folders are watched before the first build too.
    if (gdj_has_build(ledger) || ledger->workspace->options.is_live)
        ledger->build_files =
            gdj_list_build_files(ledger->arena, ledger->workspace->project, gdj_ledger_analysis(ledger));
    if (!gdj_has_build(ledger))
        return;
    ledger->hashes = gdj_read_source_hashes(ledger->arena, ledger->module->godot_root);

    find_heirs(ledger);
    read_record(ledger);
    // Where a record vouches for a script, its registrar is never read.
    if (!ledger->record && !earlier)
        gdj_read_all_built_members(ledger->jar);
    bool is_recorded = ledger->record && ledger->record->jar_modified == ledger->jar->stamp.modified;
    if (is_replaced && !is_recorded && gdj_record_observed_build(ledger, earlier))
        read_record(ledger);
    ledger->build_changes = gdj_build_changes(ledger);
}

static void reload(Ledger *ledger) {
    Ledger old = *ledger;
    gdj_drop_roll(ledger);
    *ledger = (Ledger){.workspace = old.workspace,
                       .index = old.index,
                       .module = old.module,
                       .record_folder = old.record_folder,
                       .watched_paths = old.watched_paths,
                       .gradle_lock = old.gradle_lock,
                       .run = old.run,
                       .jar = old.jar,
                       .build_id = old.build_id,
                       .arena = gdj_arena_new()};
    if (old.needs_jar)
        open_jar(ledger);
    load_build(ledger, old.record);
    gdj_arena_free(old.arena);
}

static Account account_of(Ledger *ledger, const ModuleFile *file) {
    Account account = {.source = file->source, .is_present = gdj_is_built_source(file)};
    if (!account.is_present)
        return account;
    Arena *scratch = gdj_arena_new();
    Judgement judgement = gdj_judge(ledger, scratch, file);
    account.is_broken = judgement.is_broken;
    account.recorded = judgement.recorded;
    account.scripts = judgement.scripts.count;
    VEC_EACH (script, judgement.scripts) {
        account.stale_scripts += gdj_is_stale_script(&judgement, script);
        account.names = gdj_str_hash(account.names, script->api->qualified_name);
    }
    account.is_stale = account.stale_scripts || judgement.text != TEXT_BUILT;
    gdj_arena_free(scratch);
    return account;
}

static void count(Ledger *ledger, const Account *account, int sign) {
    ledger->counts.scripts += (uint32_t)sign * account->scripts;
    ledger->counts.stale_scripts += (uint32_t)sign * account->stale_scripts;
    ledger->counts.other_changes += (uint32_t)sign * (account->is_stale && !account->scripts);
}

// Returns whether the module's own findings may have changed.
static bool settle(Ledger *ledger, const ModuleFile *file) {
    MapEntry *entry = gdj_map_entry(ledger->arena, &ledger->accounts_by_path, file->source->path);
    if (!entry->value) {
        entry->value = NEW(ledger->arena, Account);
        VEC_PUSH(ledger->arena, ledger->accounts, entry->value);
    }
    Account *account = entry->value, old = *account;
    *account = account_of(ledger, file);
    count(ledger, &old, -1);
    count(ledger, account, 1);
    if (old.is_present == account->is_present && old.names == account->names &&
        old.recorded == account->recorded)
        return old.is_broken != account->is_broken && (!ledger->roll.arena || ledger->roll.lost.count);
    gdj_drop_roll(ledger);
    return true;
}

void gdj_list_stale_files(const Ledger *ledger, Arena *arena, StrVec *paths) {
    VEC_EACH (account, ledger->accounts)
        if ((*account)->is_stale)
            VEC_PUSH(arena, *paths, (*account)->source->path);
}

static GradleNews look_at_gradle(Ledger *ledger) {
    if (!ledger->needs_look_at_gradle)
        return GRADLE_AS_BEFORE;
    ledger->needs_look_at_gradle = false;
    GradleNews news = gdj_note_gradle(ledger->workspace->options.jar_sightings, ledger->record_folder,
                                      ledger->gradle_lock, &ledger->run);
    if (news == GRADLE_STARTED)
        gdj_sight_sources(ledger);
    return news;
}

static void update_accounts(Ledger *ledger, Arena *arena, const SourceFiles *checked, StrVec *changed) {
    bool has_changed = ledger->needs_jar || ledger->needs_reload;
    if (has_changed) {
        gdj_list_stale_files(ledger, arena, changed);
        reload(ledger);
        for (uint32_t i = 0; gdj_has_build(ledger) && i < gdj_ledger_analysis(ledger)->files.count; i++)
            settle(ledger, gdj_ledger_analysis(ledger)->files.items[i]);
        gdj_list_stale_files(ledger, arena, changed);
    } else if (gdj_has_build(ledger)) {
        VEC_EACH (source, *checked) {
            const ModuleFile *file =
                gdj_map_get(&gdj_ledger_analysis(ledger)->files_by_path, (*source)->path);
            has_changed |= file && settle(ledger, file);
        }
    }
    if (has_changed)
        VEC_PUSH(arena, *changed, ledger->module->directory);
}

void gdj_ledger_update(Ledger *ledger, Arena *arena, const SourceFiles *checked, StrVec *changed) {
    GradleNews news = look_at_gradle(ledger);
    update_accounts(ledger, arena, checked, changed);
    if (news == GRADLE_ENDED && (ledger->counts.stale_scripts || ledger->counts.other_changes) &&
        gdj_record_equal_build(ledger)) {
        ledger->needs_reload = true;
        update_accounts(ledger, arena, checked, changed);
    }
}

void gdj_ledger_close(Ledger *ledger) {
    gdj_drop_roll(ledger);
    gdj_arena_free(ledger->arena);
    gdj_built_jar_free(ledger->jar);
}
