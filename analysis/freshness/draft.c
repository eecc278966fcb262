#include "analysis/freshness/draft.h"

#include "analysis/freshness/dependencies.h"

static void add_source(RecordDraft *draft, const Ledger *ledger, const Account *account) {
    Arena *arena = draft->arena;
    const ModuleFile *file = gdj_accounted_file(ledger, account);
    const SourceFile *source = account->source;
    if (file->role == ROLE_SCRIPT)
        VEC_PUSH(arena, draft->sources,
                 (DraftSource){gdj_str_copy(arena, source->path), gdj_str_copy(arena, account->name),
                               source->language, file->owner == ledger->module, account->quick,
                               account->declarations,
                               .sighting = gdj_source_sighting(ledger->sightings, source->path)});
    VEC_EACH (claim, account->claims)
        if (claim->is_selected)
            VEC_PUSH(arena, draft->models,
                     (DraftModel){{gdj_str_copy(arena, claim->name),
                                   {.content = claim->model, .detail = ledger->module->target}},
                                  claim->is_built,
                                  claim->is_as_built});
}

void gdj_draft_deletion(RecordDraft *draft, const Ledger *ledger, const BuildFiles *files, Str path,
                        SourceSighting sighting) {
    SourceEntry entry;
    InputKind kind;
    const Project *project = ledger->workspace->project;
    const Module *owner = gdj_project_place(project, path, &entry);
    bool is_named = gdj_is_input_by_name(files, project, ledger->module, path);
    if (owner && entry.role == ROLE_SCRIPT && gdj_is_built_with(ledger->module, owner))
        VEC_PUSH(draft->arena, draft->deleted_sources,
                 (DraftSource){gdj_str_copy(draft->arena, path),
                               gdj_recorded_name(ledger, draft->arena, path), .sighting = sighting});
    else if (gdj_was_input(files, ledger->module, path, &kind) || is_named)
        VEC_PUSH(draft->arena, draft->deleted_inputs,
                 (DraftInput){{kind, gdj_str_copy(draft->arena, path)},
                              gdj_recorded_name(ledger, draft->arena, path),
                              .sighting = sighting,
                              .location = gdj_resource_location(draft->arena, files, path),
                              .is_input_by_name = is_named});
}

static void add_deletions(RecordDraft *draft, const Ledger *ledger, const BuildFiles *files) {
    VEC_EACH (path, ledger->sightings ? gdj_sighted_sources(ledger->sightings) : (StrVec){0}) {
        SourceSighting sighting = gdj_source_sighting(ledger->sightings, *path);
        if (sighting.is_deleted)
            gdj_draft_deletion(draft, ledger, files, *path, sighting);
    }
}

static void add_input(RecordDraft *draft, const Ledger *ledger, Input input) {
    const Str *text = gdj_settings_text(ledger, input.path);
    input.path = gdj_str_copy(draft->arena, input.path);
    VEC_PUSH(draft->arena, draft->inputs,
             (DraftInput){input, gdj_recorded_name(ledger, draft->arena, input.path),
                          .content = text ? gdj_input_fingerprint(input, text, NULL).content : 0,
                          .sighting = gdj_source_sighting(ledger->sightings, input.path)});
}

RecordDraft *gdj_draft_record(Arena *arena, Ledger *ledger, BuildIdentity earlier) {
    const Project *project = ledger->workspace->project;
    BuildFiles files = gdj_list_build_files(arena, project, gdj_ledger_analysis(ledger));
    RecordDraft *draft = NEW(arena, RecordDraft);
    *draft = (RecordDraft){arena, gdj_build_places(arena, ledger->module), earlier,
                           .dependencies = gdj_list_dependencies(arena, project, ledger->module, &files)};
    gdj_open_accounts(ledger, true);
    Accounts accounts = gdj_accounts(ledger);
    VEC_EACH_VALUE (account, accounts)
        if (account->is_present)
            add_source(draft, ledger, account);
    add_deletions(draft, ledger, &files);
    VEC_EACH (input, files.files)
        add_input(draft, ledger, *input);
    return draft;
}
