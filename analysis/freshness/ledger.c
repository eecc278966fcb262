// Keeps a ledger in step with the builds on disk. An errand reads each one, or first records it, and an audit
// then settles the accounts. An editor's server does both between its requests; all others at once.
#include "analysis/freshness/ledger.h"

#include "analysis/freshness/recorder.h"

#include <uv.h>

enum { STEP_NANOSECONDS = 1000 * 1000 };

struct Errand {
    Arena *arena;
    Ledger *ledger; // NULL once that is closed. Only the workspace's thread uses these two.
    bool is_back;
    BuildPlaces places;
    KnownJar known;
    bool is_live;
    RecordDraft *draft; // NULL if there is nothing to record.
    ObservedRun observed;
    bool has_replaced_jar;
    LastBuild *found;
};

// -- Errands

static KnownJar known_jar(Arena *arena, const BuiltJar *jar) {
    return jar ? (KnownJar){{gdj_str_copy(arena, jar->stamp.path), jar->stamp.file}, jar->content}
               : (KnownJar){0};
}

static Errand *new_errand(Ledger *ledger, const BuiltJar *known) {
    Arena *arena = gdj_arena_new();
    Errand *errand = ledger->errand = NEW(arena, Errand);
    *errand = (Errand){arena, ledger, .places = gdj_build_places(arena, ledger->module),
                       .known = known_jar(arena, known), .is_live = ledger->gradle_lock.length > 0};
    ledger->needs_build = false;
    return errand;
}

static Errand *new_recording(Ledger *ledger) {
    Errand *errand = new_errand(ledger, ledger->build->jar);
    errand->has_replaced_jar = ledger->owes_record;
    errand->observed = (ObservedRun){ledger->run, ledger->build->identity, errand->known};
    errand->draft = gdj_draft_record(errand->arena, ledger,
                                     ledger->owes_record ? ledger->earlier : ledger->build->identity);
    return errand;
}

void gdj_run_errand(Errand *errand) {
    if (errand->draft)
        (errand->has_replaced_jar ? gdj_record_observed_build : gdj_record_equal_build)(errand->draft,
                                                                                        &errand->observed);
    errand->found = gdj_last_build_new(&errand->places, errand->known, errand->is_live);
}

static void free_errand(Errand *errand) {
    gdj_last_build_free(errand->found);
    gdj_arena_free(errand->arena);
}

void gdj_return_errand(Errand *errand) {
    errand->is_back = true;
    if (!errand->ledger)
        free_errand(errand);
}

// NULL if none is due.
static Errand *next_errand(Ledger *ledger) {
    if (ledger->needs_build)
        return new_errand(ledger, ledger->build->jar);
    if (ledger->owes_record)
        return new_recording(ledger);
    bool may_help = ledger->owes_look && gdj_has_build(ledger) && ledger->run.start && ledger->run.end &&
                    gdj_ledger_summary(ledger).freshness == FRESHNESS_STALE;
    ledger->owes_look = false;
    return may_help ? new_recording(ledger) : NULL;
}

// -- Taking in what they found

static uint64_t sighting_of(BuildIdentity identity) {
    return gdj_hash_number(identity.id, (uint64_t)identity.packed);
}

// A JAR counts as seen only once it is recorded, in case the workspace is replaced before that.
static void sight_build(Ledger *ledger) {
    const LastBuild *build = ledger->build;
    uint64_t jar = sighting_of(build->identity);
    bool is_recorded = build->record && build->record->jar_modified == build->identity.packed;
    ledger->owes_record = gdj_has_build(ledger) && !is_recorded &&
                          gdj_is_other_jar(ledger->sightings, ledger->places.godot_root, jar);
    if (!ledger->owes_record)
        gdj_note_jar(ledger->sightings, ledger->places.godot_root, jar);
}

static void add_news_of_module(Ledger *ledger) {
    if (!ledger->news.count || VEC_LAST(ledger->news).data != ledger->module->directory.data)
        VEC_PUSH(ledger->arena, ledger->news, ledger->module->directory);
}

// Takes `*jar` if the new build has none of its own.
static void replace_build(Ledger *ledger, LastBuild *found, BuiltJar **jar) {
    LastBuild *old = ledger->build;
    if (old && old->record)
        ledger->earlier = old->identity;
    if (!found->jar) {
        found->jar = *jar;
        *jar = NULL;
    }
    ledger->build = found;
    ledger->needs_inputs = true;
    gdj_start_audit(ledger);
    gdj_last_build_free(old);
}

static void take_in(Ledger *ledger, BuiltJar **known) {
    Errand *errand = ledger->errand;
    if (ledger->build && !gdj_is_catching_up(ledger))
        ledger->before_audit = gdj_ledger_summary(ledger);
    if (errand->has_replaced_jar)
        gdj_note_jar(ledger->sightings, ledger->places.godot_root, sighting_of(errand->observed.build));
    if (!ledger->build || errand->found->jar || errand->found->digest != ledger->build->digest) {
        replace_build(ledger, errand->found, known);
        errand->found = NULL;
    }
    if (ledger->sightings)
        sight_build(ledger);
    add_news_of_module(ledger);
    ledger->errand = NULL;
    free_errand(errand);
}

// Of inputs, and of the sources that went with a folder while no workspace stood.
static void sight_deletions(const Ledger *ledger) {
    const Workspace *workspace = ledger->workspace;
    VEC_EACH (path, gdj_sighted_sources(ledger->sightings))
        if (!gdj_map_get(&workspace->store->by_path, *path) &&
            gdj_path_is_within(*path, workspace->project->root))
            gdj_note_deletion(ledger->sightings, *path);
}

static void sight_inputs(const Ledger *ledger) {
    sight_deletions(ledger);
    VEC_EACH (input, ledger->inputs.files.files)
        gdj_note_input(ledger->sightings, input->path);
}

static void list_inputs(Ledger *ledger) {
    gdj_arena_free(ledger->inputs.arena);
    Inputs *inputs = &ledger->inputs;
    *inputs = (Inputs){.arena = gdj_arena_new()};
    // Their folders are watched before the first build too.
    if (gdj_has_build(ledger) || ledger->workspace->options.is_live)
        inputs->files =
            gdj_list_build_files(inputs->arena, ledger->workspace->project, gdj_ledger_analysis(ledger));
    if (ledger->sightings)
        sight_inputs(ledger);
    if (gdj_has_build(ledger))
        inputs->changes = gdj_input_changes(ledger);
    ledger->needs_inputs = false;
    add_news_of_module(ledger);
}

static void take_in_changes(Ledger *ledger) {
    if (ledger->errand && ledger->errand->is_back)
        take_in(ledger, &ledger->build->jar);
    if (ledger->needs_inputs)
        list_inputs(ledger);
}

// -- Steps

// Once they are known, the sightings can tell a save that changes a source from one that does not.
static bool sight_sources(Ledger *ledger, uint64_t deadline) {
    const ModuleFiles *files = &gdj_ledger_analysis(ledger)->files;
    for (; ledger->sightings && ledger->sighted < files->count; ledger->sighted++) {
        if (uv_hrtime() >= deadline)
            return false;
        if (gdj_is_built_source(files->items[ledger->sighted]))
            gdj_note_save(ledger->sightings, files->items[ledger->sighted]->source->path);
    }
    return true;
}

static Backlog step(Ledger *ledger, uint64_t deadline, Errand **errand) {
    if (ledger->errand)
        return BACKLOG_WAITS;
    // An audit against a build that is known to be outdated would be wasted.
    if (!ledger->needs_build) {
        gdj_audit(ledger, deadline);
        if (ledger->is_auditing || !sight_sources(ledger, deadline))
            return BACKLOG_STEPS;
    }
    *errand = next_errand(ledger);
    return *errand ? BACKLOG_WAITS : ledger->news.count ? BACKLOG_NEWS : BACKLOG_NONE;
}

Backlog gdj_ledger_step(Ledger *ledger, Errand **errand) {
    return step(ledger, uv_hrtime() + STEP_NANOSECONDS, errand);
}

static void catch_up(Ledger *ledger) {
    for (Errand *errand; step(ledger, UINT64_MAX, &errand) == BACKLOG_WAITS;) {
        gdj_run_errand(ledger->errand);
        gdj_return_errand(ledger->errand);
        take_in_changes(ledger);
    }
}

// A workspace's first findings are complete, in an editor too.
static void open_ledger(Ledger *ledger) {
    BuiltJar *spare = ledger->sightings ? gdj_swap_spare_jar(ledger->sightings, NULL) : NULL;
    gdj_run_errand(new_errand(ledger, spare));
    take_in(ledger, &spare);
    gdj_built_jar_free(spare);
    list_inputs(ledger);
    if (ledger->owes_record)
        catch_up(ledger);
    gdj_audit(ledger, UINT64_MAX);
}

static void settle_checked(Ledger *ledger, const SourceFiles *checked) {
    for (uint32_t i = 0; ledger->keeps_accounts && i < checked->count; i++) {
        const ModuleFile *file =
            gdj_map_get(&gdj_ledger_analysis(ledger)->files_by_path, checked->items[i]->path);
        if (file && gdj_settle_account(ledger, file))
            add_news_of_module(ledger);
    }
}

void gdj_ledger_update(Ledger *ledger, Arena *arena, const SourceFiles *checked, StrVec *changed) {
    if (ledger->needs_look_at_gradle && ledger->sightings &&
        gdj_note_gradle(ledger->sightings, ledger->places.record_folder, ledger->gradle_lock, &ledger->run)) {
        ledger->owes_look = true;
        if (ledger->build && ledger->build->jar->state == JAR_UNREADABLE)
            add_news_of_module(ledger);
    }
    ledger->needs_look_at_gradle = false;
    if (ledger->build)
        settle_checked(ledger, checked);
    else
        open_ledger(ledger);
    take_in_changes(ledger);
    if (!ledger->sightings || !ledger->workspace->options.serves_editor)
        catch_up(ledger);
    if (gdj_is_catching_up(ledger))
        return;
    VEC_EACH (path, ledger->news)
        VEC_PUSH(arena, *changed, *path);
    ledger->news.count = 0;
}

static void drop_errand(Ledger *ledger) {
    if (ledger->errand && ledger->errand->is_back)
        free_errand(ledger->errand);
    else if (ledger->errand)
        ledger->errand->ledger = NULL;
    ledger->errand = NULL;
}

void gdj_ledger_set_sightings(Ledger *ledger, JarSightings *sightings) {
    drop_errand(ledger);
    ledger->sightings = ledger->gradle_lock.length ? sightings : NULL;
    if (!ledger->sightings)
        return;
    ledger->before_audit = gdj_ledger_summary(ledger);
    sight_build(ledger);
    sight_inputs(ledger);
    // It may be the ledger before this one that heard of the last run's end.
    ledger->needs_look_at_gradle = ledger->owes_look = true;
}

void gdj_ledger_close(Ledger *ledger) {
    drop_errand(ledger);
    if (ledger->sightings)
        ledger->build->jar = gdj_swap_spare_jar(ledger->sightings, ledger->build->jar);
    gdj_free_accounts(ledger);
    gdj_arena_free(ledger->inputs.arena);
    gdj_last_build_free(ledger->build);
}
