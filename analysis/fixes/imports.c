// Brings a class into scope.
#include "analysis/fixes/draft.h"

typedef struct ImportIndex {
    Map aliases; // A StrVec for the simple name of each import that is no wildcard.
    Map edits;   // The Edits that add an import.
} ImportIndex;

static ImportIndex *import_index(const Draft *draft) {
    TextIndex *index = draft->index;
    if (index->imports)
        return index->imports;
    index->imports = NEW(index->arena, ImportIndex);
    VEC_EACH (import, draft->file->unit->imports) {
        if (import->is_wildcard)
            continue;
        MapEntry *entry =
            gdj_map_entry(index->arena, &index->imports->aliases,
                          gdj_str_copy(index->arena, gdj_str_after_last(gdj_import_path(import), '.')));
        StrVec *aliases = entry->value = entry->value ? entry->value : NEW(index->arena, StrVec);
        if (gdj_import_alias(import).length && !gdj_str_is(gdj_import_alias(import), "_"))
            VEC_PUSH(index->arena, *aliases, gdj_str_copy(index->arena, gdj_import_alias(import)));
    }
    return index->imports;
}

static bool applies_at(const Import *import, const Decl *decl) {
    return gdj_reach_of(import).start <= decl->span.start && decl->span.start <= gdj_reach_of(import).end;
}

static const Decl *outermost(const Decl *decl) {
    while (decl->parent)
        decl = decl->parent;
    return decl;
}

static Str import_text(const Draft *draft, const Symbol *class) {
    return gdj_str_format(draft->arena, "import %.*s%s", STR_ARG(class->full_name),
                          draft->language == LANGUAGE_JAVA ? ";" : "");
}

static void add_listed(Draft *draft, uint32_t offset, Str text) {
    gdj_insert_edit(draft->arena, &draft->edits, (Edit){{offset, offset}, text, .is_listed = true});
}

// Scala's imports apply from where they stand, so only those above `top` are of use.
static bool add_among_imports(Draft *draft, const Decl *top, const Symbol *class) {
    const Import *last = NULL;
    VEC_EACH (import, draft->file->unit->imports) {
        uint32_t start = import->span.start;
        if (start > top->span.start || !applies_at(import, top) || (import->is_static && last))
            continue;
        if (gdj_starts_line(draft, start) && gdj_str_compare(gdj_import_path(import), class->full_name) > 0) {
            add_listed(draft, start,
                       gdj_str_concat(draft->arena, import_text(draft, class), gdj_line_break(draft, start)));
            return true;
        }
        last = import;
    }
    if (!last)
        return false;
    uint32_t end = gdj_after_statement(draft, last->span.end);
    if (!gdj_ends_line(draft, end))
        return false;
    add_listed(
        draft, end,
        gdj_str_concat(draft->arena, gdj_line_break(draft, last->span.start), import_text(draft, class)));
    return true;
}

// It goes right below the package clause, so that a comment stays with the declaration that it describes.
static void add_below_header(Draft *draft, const Decl *top, const Symbol *class) {
    uint32_t start = top->span.start;
    VEC_EACH (decl, draft->file->unit->declarations) {
        if (!gdj_str_equal((*decl)->extras->package, top->extras->package))
            continue;
        start = (*decl)->span.start;
        break;
    }
    uint32_t end = gdj_last_token(draft, (Span){0, start}).span.end;
    StrBuilder text = {.arena = draft->arena};
    if (end) {
        end = gdj_after_statement(draft, end);
        gdj_append(&text, gdj_line_end(draft));
        gdj_append(&text, gdj_line_break(draft, start));
    }
    gdj_append(&text, import_text(draft, class));
    gdj_append(&text, end && gdj_ends_line(draft, end) ? STR("") : gdj_line_end(draft));
    gdj_append(&text, end ? STR("") : gdj_line_end(draft));
    gdj_insert(draft, end, gdj_built(&text));
}

// An import by name beats wildcards and defaults, such as godot.api.Script and kotlin.ranges.IntRange. That
// is harmless only where the file does not use the name yet.
static bool can_import(const Draft *draft, const Symbol *class, Symbol *rival) {
    Program *program = draft->registration->program;
    if (gdj_map_get(&import_index(draft)->aliases, class->name) ||
        (rival && gdj_class(program, rival->parent)))
        return false;
    // An annotation whose name means nothing yet, or a range of Kotlin's, is waiting for this very import.
    bool is_awaited = !rival || gdj_is_kotlin_range(rival->full_name);
    return !gdj_is_mentioned(draft->index, gdj_whole_text(draft), class->name,
                             MENTION_BARE | (is_awaited ? 0 : MENTION_AFTER_AT));
}

// Resolution lets the later of two Scala wildcards win, which is so only across nested scopes.
static bool is_ambiguous(const Scope *scope, Str name) {
    const Symbol *first = NULL;
    int rank = RANK_LIMIT;
    VEC_EACH (imported, gdj_imported_names(scope, name)) {
        const Symbol *symbol =
            imported->rank <= rank ? gdj_class_in(scope->program, imported->owner, imported->name) : NULL;
        if (symbol && first && symbol != first)
            return true;
        first = symbol ? symbol : first;
        rank = symbol ? imported->rank : rank;
    }
    return false;
}

static Scope header_scope(const Draft *draft, const Decl *decl) {
    return (Scope){
        .program = draft->registration->program, .file = draft->file, .decl = decl, .is_in_header = true};
}

Symbol *gdj_class_meant(const Draft *draft, const Decl *decl, Str name) {
    Scope scope = header_scope(draft, decl);
    Symbol *meant = gdj_resolve_name(&scope, name);
    return meant && is_ambiguous(&scope, name) ? NULL : meant;
}

static const Edits *import_edits(const Draft *draft, const Decl *top, const Symbol *symbol) {
    Arena *arena = draft->index->arena;
    // Only in Scala does the place depend on who needs it.
    Str key = gdj_str_format(arena, "%u %.*s", draft->language == LANGUAGE_SCALA ? top->index : 0,
                             STR_ARG(symbol->full_name));
    MapEntry *entry = gdj_map_entry(arena, &import_index(draft)->edits, key);
    if (!entry->value) {
        Draft *alone = NEW(arena, Draft);
        *alone = *draft;
        alone->arena = arena;
        alone->edits = (Edits){0};
        if (!add_among_imports(alone, top, symbol))
            add_below_header(alone, top, symbol);
        entry->value = &alone->edits;
    }
    return entry->value;
}

void gdj_add_import(Draft *draft, const Decl *decl, const Symbol *symbol) {
    VEC_EACH (edit, gdj_copy_edits(draft->arena, import_edits(draft, outermost(decl), symbol)))
        gdj_insert_edit(draft->arena, &draft->edits, *edit);
}

Str gdj_spell_class(Draft *draft, const Decl *decl, Symbol *class) {
    if (draft->qualifies_names)
        return class->full_name;
    Scope scope = header_scope(draft, decl);
    Symbol *meaning = gdj_class_meant(draft, decl, class->name);
    if (meaning == class)
        return class->name;
    const StrVec *aliases = gdj_map_get(&import_index(draft)->aliases, class->name);
    for (uint32_t i = 0; aliases && i < aliases->count; i++)
        if (gdj_resolve_name(&scope, aliases->items[i]) == class)
            return gdj_str_copy(draft->arena, aliases->items[i]);
    if (!can_import(draft, class, meaning))
        return class->full_name;
    gdj_add_import(draft, decl, class);
    return class->name;
}

Str gdj_spell_entry(Draft *draft, const Decl *decl, const char *enumeration, const char *entry) {
    Symbol *class = gdj_symbol(draft->registration->program, gdj_str(enumeration));
    Str name = gdj_spell_class(draft, decl, class);
    return gdj_str_format(draft->arena, "%.*s.%s", STR_ARG(name), entry);
}
