#include "analysis/fixes/batch.h"

typedef struct Usages Usages;

FixBatch *gdj_fix_batch_new(Arena *arena) {
    FixBatch *batch = NEW(arena, FixBatch);
    batch->arena = arena;
    return batch;
}

void gdj_fix_batch_free(FixBatch *batch) {
    gdj_arena_free(batch->file_arena);
    gdj_arena_free(batch->usages.arena);
}

void gdj_move_batch_to(FixBatch *batch, Analysis *analysis, const ProgramFile *file) {
    if (batch->file != file) {
        gdj_arena_free(batch->file_arena);
        *batch = (FixBatch){batch->arena, file, gdj_arena_new(), .usages = batch->usages};
    }
    if (batch->usages.analysis != analysis) {
        gdj_arena_free(batch->usages.arena);
        batch->usages = (Usages){.analysis = analysis, .arena = gdj_arena_new()};
    }
}

TextIndex *gdj_index_in_batch(FixBatch *batch, const ProgramFile *file) {
    MapEntry *entry = gdj_map_entry(batch->file_arena, &batch->indexes, file->path);
    if (!entry->value)
        entry->value = gdj_text_index(batch->file_arena, file->unit->language, file->unit->text);
    return entry->value;
}

static void add_to_set(Usages *usages, Map *set, Str key) {
    if (!gdj_map_get(set, key))
        gdj_map_put(usages->arena, set, gdj_str_copy(usages->arena, key), set);
}

// Even a string may name one, for reflection.
static void note_setters(Usages *usages, Str text) {
    for (ptrdiff_t at; (at = gdj_str_find(text, STR("set"))) >= 0;) {
        text = gdj_str_from(text, (size_t)at);
        add_to_set(usages, &usages->setter_names, gdj_take_next_word(&text));
    }
}

static bool is_declared_at(const SourceUnit *unit, Span name) {
    const Decl *decl = gdj_decl_up_to(unit, name.start);
    return decl && decl->name_span.start == name.start;
}

static void note_assignments(Usages *usages, const SourceUnit *unit) {
    Map *names = &usages->assigned_names;
    Tokens tokens = gdj_tokens(NULL, unit->language, unit->text, (Span){0, (uint32_t)unit->text.length});
    while (!gdj_at_end(&tokens)) {
        Token token = gdj_take(&tokens);
        // A reference to it can be set, and Scala's setter can be called by its name.
        if (gdj_token_is(token, "::"))
            add_to_set(usages, names, tokens.next.text);
        else if (gdj_str_ends_with(token.text, STR("_=")) || gdj_str_ends_with(token.text, STR("_$eq")))
            add_to_set(usages, names, gdj_str_before_last(token.text, '_'));
        else if (gdj_token_is_name(token) && gdj_at(&tokens, "=") && !is_declared_at(unit, token.span))
            add_to_set(usages, names, token.text);
    }
}

// An editor asks about one name, for which the files that hold it will do. A second one reads all the rest.
static void search_sources(Usages *usages, Str name, Str setter) {
    VEC_EACH (file, usages->analysis->files) {
        const SourceFile *source = (*file)->source;
        if (!(*file)->is_present || !source->unit || gdj_map_get(&usages->searched_paths, source->path) ||
            !(usages->searches || gdj_str_contains(source->text, name) ||
              gdj_str_contains(source->text, setter)))
            continue;
        gdj_map_put(usages->arena, &usages->searched_paths, source->path, source);
        note_setters(usages, source->text);
        note_assignments(usages, source->unit);
    }
    usages->searches++;
}

bool gdj_may_be_assigned(FixBatch *batch, Str property) {
    Usages *usages = &batch->usages;
    Str setter = gdj_str_concat(usages->arena, STR("set"), gdj_capitalised(usages->arena, property));
    if (usages->searches < 2)
        search_sources(usages, property, setter);
    return gdj_map_get(&usages->assigned_names, property) || gdj_map_get(&usages->setter_names, setter);
}

static Str override_key(Program *program, const Symbol *ancestor, Str name) {
    return gdj_str_format(program->scratch, "%.*s %.*s", STR_ARG(ancestor->full_name), STR_ARG(name));
}

static void note_overrides(Usages *usages, Class *class, DeclVec decls) {
    Program *program = usages->analysis->registration.program;
    VEC_EACH (decl, decls) {
        if (!gdj_decl_has(*decl, MOD_OVERRIDE) || !gdj_decl_has(*decl, MOD_VAL | MOD_PARAMETERLESS))
            continue;
        VEC_EACH (ancestor, gdj_ancestors(program, gdj_self_type(program, class)))
            if ((*ancestor)->symbol != class->symbol)
                add_to_set(usages, &usages->immutable_overrides,
                           override_key(program, (*ancestor)->symbol, (*decl)->name));
    }
}

static void search_classes(Usages *usages) {
    VEC_EACH (file, usages->analysis->registration.program->files) {
        VEC_EACH (class, (*file)->classes) {
            if (!(*class)->decl)
                continue;
            note_overrides(usages, *class, (*class)->decl->extras->members);
            const Decl *constructor = gdj_primary_constructor(*class);
            if (constructor)
                note_overrides(usages, *class, gdj_parameters_of(constructor));
        }
    }
    usages->has_overrides = true;
}

bool gdj_is_overridden_immutably(FixBatch *batch, const Class *class, Str property) {
    Usages *usages = &batch->usages;
    if (!usages->has_overrides)
        search_classes(usages);
    return gdj_map_get(&usages->immutable_overrides,
                       override_key(usages->analysis->registration.program, class->symbol, property));
}
