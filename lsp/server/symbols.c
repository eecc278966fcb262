// Finds registered declarations by the names that Godot knows them by.
#include "analysis/ide/symbols.h"

#include "lsp/server/handlers.h"
#include "lsp/server/locations.h"

enum { MOST_SYMBOLS = 500 };
typedef enum { MATCH_WHOLE, MATCH_START, MATCH_INSIDE, MATCH_SCATTERED, MATCH_NONE } Match;

typedef struct {
    const Served *served;
    Str path;
    const GodotSymbol *symbol, *owner;
} Hit;

typedef struct {
    const Session *session;
    Arena *arena;
    Str query;
    VEC(Hit) hits[MATCH_NONE];
} Search;

static int folded(char character) {
    return character >= 'A' && character <= 'Z' ? character - 'A' + 'a' : character;
}

static bool holds_in_order(Str name, Str query) {
    size_t found = 0;
    for (size_t at = 0; found < query.length && name.length - at >= query.length - found; at++)
        found += folded(name.data[at]) == folded(query.data[found]);
    return found == query.length;
}

static Match match(Str name, Str query) {
    if (name.length == 0 || !holds_in_order(name, query))
        return MATCH_NONE;
    if (name.length == query.length)
        return MATCH_WHOLE;
    for (size_t at = 0; at + query.length <= name.length; at++)
        if (gdj_str_equal_ignoring_case(gdj_str_slice(name, at, at + query.length), query))
            return at ? MATCH_INSIDE : MATCH_START;
    return MATCH_SCATTERED;
}

// Two projects may compile one file.
static bool speaks_for(const Search *search, const Served *served, const SourceFile *source) {
    Str identity = gdj_served_identity(served, search->arena, source->path);
    return gdj_owner_of(&search->session->projects, search->arena, identity, &(SourceFile *){0}) == served;
}

static void search_file(Search *search, const Served *served, const SourceFile *source) {
    const GodotSymbol *owner = NULL;
    VEC_EACH (symbol, gdj_source_symbols(served->workspace, source)) {
        owner = symbol->kind == KIND_CLASS ? symbol : owner;
        Match found = symbol->is_registered ? match(symbol->name, search->query) : MATCH_NONE;
        if (found != MATCH_NONE && search->hits[found].count < MOST_SYMBOLS &&
            speaks_for(search, served, source))
            VEC_PUSH(search->arena, search->hits[found], (Hit){served, source->path, symbol, owner});
    }
}

static void add_symbol(Arena *arena, cJSON *symbols, const Hit *hit, const ClientFile *file) {
    // The protocol's Class, Property, Field and Method. Every client knows these, and not all know Event.
    static const int kinds[] = {
        [KIND_CLASS] = 5, [KIND_PROPERTY] = 7, [KIND_SIGNAL] = 8, [KIND_FUNCTION] = 6};
    DeclarationKind kind = hit->symbol->kind;
    cJSON *symbol = gdj_json_append_object(symbols);
    gdj_json_add_string(symbol, "name", hit->symbol->name);
    cJSON_AddNumberToObject(symbol, "kind", kinds[kind]);
    gdj_json_add_string(symbol, "containerName",
                        kind == KIND_CLASS ? STR("Godot class")
                                           : gdj_str_format(arena, "Godot %s of %.*s", gdj_kind_name(kind),
                                                            STR_ARG(hit->owner->name)));
    gdj_add_location(cJSON_AddObjectToObject(symbol, "location"), file, hit->symbol->span);
}

static cJSON *symbols_json(const Search *search) {
    cJSON *symbols = cJSON_CreateArray();
    int count = 0;
    Str path = {0};
    ClientFile file = {0};
    for (Match found = 0; found < MATCH_NONE; found++) {
        VEC_EACH (hit, search->hits[found]) {
            if (count++ == MOST_SYMBOLS)
                return symbols;
            if (!gdj_str_equal(path, hit->path))
                file = gdj_client_file(search->session, hit->served, search->arena, path = hit->path);
            add_symbol(search->arena, symbols, hit, &file);
        }
    }
    return symbols;
}

cJSON *gdj_on_symbols(Session *session, Arena *arena, const cJSON *params) {
    Search search = {.session = session, .arena = arena, .query = gdj_json_text_at(params, "query")};
    if (!search.query.data)
        return NULL;
    for (const Served *served = session->projects.first; served; served = served->next)
        VEC_EACH (source, served->workspace->store->files)
            search_file(&search, served, *source);
    return symbols_json(&search);
}
