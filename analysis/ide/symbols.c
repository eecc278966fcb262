#include "analysis/ide/symbols.h"

#include "analysis/registration/exposure.h"

#include <stdlib.h>

// One allocation, with the names at its end.
typedef struct {
    uint32_t count;
    GodotSymbol symbols[];
} KeptSymbols;

typedef struct {
    Arena *arena; // The workspace's.
    Map by_path;
} SymbolIndex;

static void add_if_written(Arena *arena, Declarations *all, Declaration declaration) {
    Source source = gdj_source_of(declaration);
    if (!(source.traits & SOURCE_GENERATED) && !gdj_span_is_empty(source.name_span))
        VEC_PUSH(arena, *all, declaration);
}

Declarations gdj_written_declarations(Arena *arena, Analysis *analysis, const ModuleFile *file) {
    Declarations all = {0};
    VEC_EACH (class, file->declared->classes) {
        if (!gdj_is_reportable(*class))
            continue;
        add_if_written(arena, &all, (Declaration){analysis, *class, NULL});
        VEC_EACH (member, gdj_listed_members(arena, analysis, *class, analysis->mode))
            add_if_written(arena, &all, *member);
    }
    gdj_program_clear_scratch(analysis->registration.program);
    return all;
}

Str gdj_registered_name(Arena *arena, Declaration declaration) {
    Mode mode = declaration.analysis->mode;
    if (!gdj_is_selected(gdj_verdict_of(declaration, mode)))
        return STR("");
    return declaration.member
               ? gdj_snake_case(arena, declaration.member->name)
               : gdj_script(&declaration.analysis->registration, declaration.class)->names[mode];
}

static void *start(Workspace *workspace) {
    SymbolIndex *index = NEW(workspace->arena, SymbolIndex);
    index->arena = workspace->arena;
    return index;
}

static void stop(void *state) {
    const Map *by_path = &((SymbolIndex *)state)->by_path;
    for (uint32_t i = 0; i < by_path->capacity; i++)
        free(by_path->entries[i].value);
}

static void forget_checked(void *state, Arena *arena, const SourceFiles *checked, StrVec *changed) {
    (void)arena, (void)changed;
    SymbolIndex *index = state;
    VEC_EACH (source, *checked) {
        KeptSymbols *kept = gdj_map_get(&index->by_path, (*source)->path);
        if (kept)
            gdj_map_put(index->arena, &index->by_path, (*source)->path, NULL);
        free(kept);
    }
}

static const SurveyKind symbol_survey = {.start = start, .stop = stop, .update = forget_checked};

static void add_symbols(Arena *arena, Analysis *analysis, const ModuleFile *file, GodotSymbols *symbols) {
    const Class *owner = NULL;
    VEC_EACH (declaration, gdj_written_declarations(arena, analysis, file)) {
        Str name = gdj_registered_name(arena, *declaration);
        Span span = gdj_source_of(*declaration).name_span;
        if (name.length && declaration->class != owner) {
            owner = declaration->class;
            Str own_name = gdj_script(&analysis->registration, declaration->class)->names[analysis->mode];
            VEC_PUSH(arena, *symbols, (GodotSymbol){own_name, span, KIND_CLASS, !declaration->member});
        }
        if (name.length && declaration->member)
            VEC_PUSH(arena, *symbols, (GodotSymbol){name, span, declaration->member->kind, true});
    }
}

static KeptSymbols *packed(const GodotSymbols *symbols) {
    size_t size = sizeof(KeptSymbols);
    VEC_EACH (symbol, *symbols)
        size += sizeof(GodotSymbol) + symbol->name.length;
    KeptSymbols *kept = gdj_malloc(size);
    char *names = (char *)(kept->symbols + symbols->count);
    for (kept->count = 0; kept->count < symbols->count; kept->count++) {
        GodotSymbol *symbol = &kept->symbols[kept->count];
        *symbol = symbols->items[kept->count];
        symbol->name.data = memcpy(names, symbol->name.length ? symbol->name.data : "", symbol->name.length);
        names += symbol->name.length;
    }
    return kept;
}

// A library that several games compile is taken as the first has it.
static KeptSymbols *find_symbols(const Workspace *workspace, Str path) {
    Arena *scratch = gdj_arena_new();
    GodotSymbols symbols = {0};
    VEC_EACH (analysis, workspace->analyses) {
        const ModuleFile *file = gdj_map_get(&(*analysis)->files_by_path, path);
        if (file && gdj_is_reported(file) && symbols.count == 0)
            add_symbols(scratch, *analysis, file, &symbols);
    }
    KeptSymbols *kept = packed(&symbols);
    gdj_arena_free(scratch);
    VEC_EACH (analysis, workspace->analyses)
        gdj_program_rest((*analysis)->registration.program);
    return kept;
}

GodotSymbols gdj_source_symbols(Workspace *workspace, const SourceFile *source) {
    SymbolIndex *index = gdj_survey(workspace, &symbol_survey);
    MapEntry *entry = gdj_map_entry(index->arena, &index->by_path, source->path);
    KeptSymbols *kept = entry->value = entry->value ? entry->value : find_symbols(workspace, source->path);
    return (GodotSymbols){kept->symbols, kept->count, kept->count};
}
