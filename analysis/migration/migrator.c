#include "analysis/migration/migrator.h"

#include <stdlib.h>

MigratedFile *gdj_migrated_file(Migrator *migrator, Str path, Str original) {
    MigratedFile *file = gdj_map_get(&migrator->files_by_path, path);
    if (file)
        return file;
    file = NEW(migrator->arena, MigratedFile);
    file->path = gdj_str_copy(migrator->arena, path);
    file->original = file->text = gdj_str_copy(migrator->arena, original);
    gdj_map_put(migrator->arena, &migrator->files_by_path, file->path, file);
    VEC_PUSH(migrator->arena, migrator->result.files, file);
    return file;
}

MigratedFile *gdj_known_file(Migrator *migrator, Str path) {
    MigratedFile *file = gdj_map_get(&migrator->files_by_path, path);
    return file ? file
                : gdj_migrated_file(migrator, path,
                                    gdj_workspace_text(migrator->before, migrator->arena, path));
}

static int compare_places(const void *a, const void *b) {
    uint32_t first = ((const Note *)a)->offset, second = ((const Note *)b)->offset;
    return (first > second) - (first < second);
}

// A note inside an edit goes to its start.
static void move_notes(MigratedFile *file, const Edits *edits) {
    if (file->notes.count)
        qsort(file->notes.items, file->notes.count, sizeof(Note), compare_places);
    uint32_t passed = 0, added = 0, removed = 0;
    VEC_EACH (note, file->notes) {
        for (; passed < edits->count && edits->items[passed].span.end <= note->offset; passed++) {
            added += (uint32_t)edits->items[passed].text.length;
            removed += edits->items[passed].span.end - edits->items[passed].span.start;
        }
        if (passed < edits->count && edits->items[passed].span.start < note->offset)
            note->offset = edits->items[passed].span.start;
        note->offset = note->offset + added - removed;
    }
}

void gdj_edit_file(Migrator *migrator, MigratedFile *file, const Edits *edits) {
    for (uint32_t i = 1; i < edits->count; i++) {
        if (edits->items[i].span.start < edits->items[i - 1].span.end) {
            gdj_refuse(migrator, (Origin){.path = file->path},
                       "two changes to this file collide, which is a fault in gdjls");
            return;
        }
    }
    if (edits->count == 0)
        return;
    file->text = gdj_apply_edits(migrator->arena, file->text, edits);
    move_notes(file, edits);
    // A trial may have left it this very text.
    const SourceFile *source =
        migrator->after ? gdj_map_get(&migrator->after->store->by_path, file->path) : NULL;
    if (migrator->after && !(source && gdj_str_equal(source->text, file->text)))
        gdj_workspace_set_text(migrator->after, file->path, file->text);
}

Note *gdj_add_note(Migrator *migrator, MigratedFile *file, NoteKind kind, uint32_t offset, const char *format,
                   ...) {
    va_list arguments;
    va_start(arguments, format);
    Str message = gdj_str_format_list(migrator->arena, format, arguments);
    va_end(arguments);
    VEC_PUSH(migrator->arena, file->notes, (Note){.kind = kind, .offset = offset, .message = message});
    return &VEC_LAST(file->notes);
}

void gdj_refuse(Migrator *migrator, Origin origin, const char *format, ...) {
    if (migrator->result.refusal.message.length)
        return;
    va_list arguments;
    va_start(arguments, format);
    migrator->result.refusal = (Mistake){origin, gdj_str_format_list(migrator->arena, format, arguments)};
    va_end(arguments);
}

bool gdj_is_migratable(const ProgramFile *file) {
    const ModuleFile *owner = file->owner;
    return owner && !owner->compiled && gdj_is_reported(owner) && file->unit->errors.count == 0;
}

// The result lives in `arena`, and all else that the step needs is freed.
static Edits run_step(Migrator *migrator, Arena *arena, SourceStep *step, const Move *move, ProgramFile *old,
                      ProgramFile *file) {
    Arena *work = gdj_arena_new();
    Rewrite rewrite = {migrator, move, gdj_draft_of(work, &move->before->registration, old),
                       gdj_draft_of(work, &move->after->registration, file)};
    step(&rewrite);
    gdj_program_rest(move->before->registration.program);
    gdj_program_rest(move->after->registration.program);
    Edits edits = gdj_copy_edits(arena, &rewrite.draft.edits);
    gdj_arena_free(work);
    return edits;
}

// A pass that finished its drafts first costs one analysis of the project, not one for each file.
bool gdj_rewrite_sources(Migrator *migrator, SourceStep *step) {
    Arena *arena = gdj_arena_new();
    Map seen = {0};
    VEC(FileEdits) changes = {0};
    VEC_EACH (move, migrator->moves) {
        for (uint32_t i = 0; move->is_chosen && i < move->after->files.count; i++) {
            ProgramFile *file = move->after->files.items[i]->declared;
            const ModuleFile *old = gdj_map_get(&move->before->files_by_path, file->path);
            if (!old || !gdj_is_migratable(old->declared) || !gdj_is_migratable(file) ||
                gdj_map_get(&seen, file->path))
                continue;
            gdj_map_put(arena, &seen, file->path, file);
            Edits edits = run_step(migrator, arena, step, move, old->declared, file);
            if (edits.count)
                VEC_PUSH(arena, changes, (FileEdits){file->path, edits});
        }
    }
    VEC_EACH (change, changes)
        gdj_edit_file(migrator, gdj_known_file(migrator, change->path), &change->edits);
    gdj_arena_free(arena);
    return changes.count;
}
