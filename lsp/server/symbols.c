// Finds registered declarations by the names that Godot knows them by.
#include "lsp/server/handlers.h"
#include "lsp/server/locations.h"
#include "lsp/server/subjects.h"

#include <ctype.h>

enum { MOST_SYMBOLS = 500 };
typedef enum { MATCH_WHOLE, MATCH_START, MATCH_INSIDE, MATCH_SCATTERED, MATCH_NONE } Match;

typedef struct {
    const Served *served;
    Declaration declaration;
    Str name;
} Hit;

typedef struct {
    Arena *arena;
    Str query;
    VEC(Hit) hits[MATCH_NONE];
} Search;

static bool holds_in_order(Str name, Str query) {
    size_t found = 0;
    for (size_t at = 0; at < name.length && found < query.length; at++)
        found += tolower((unsigned char)name.data[at]) == tolower((unsigned char)query.data[found]);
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

static void search_file(Search *search, Subject subject) {
    Arena *scratch = gdj_arena_new();
    VEC_EACH (declaration, gdj_subject_declarations(scratch, subject)) {
        Str name = gdj_registered_name(scratch, *declaration);
        Match found = match(name, search->query);
        if (found != MATCH_NONE && search->hits[found].count < MOST_SYMBOLS)
            VEC_PUSH(search->arena, search->hits[found],
                     (Hit){subject.served, *declaration, gdj_str_copy(search->arena, name)});
    }
    gdj_arena_free(scratch);
}

// A library that several games compile is searched once.
static void search_project(Search *search, const Served *served, Map *seen) {
    VEC_EACH (analysis, served->workspace->analyses) {
        VEC_EACH (file, (*analysis)->files) {
            if (!gdj_is_reported(*file) || gdj_map_get(seen, (*file)->source->path))
                continue;
            gdj_map_put(search->arena, seen, (*file)->source->path, *file);
            search_file(search, (Subject){served, *analysis, *file});
        }
    }
}

static void add_symbol(const Session *session, Arena *arena, cJSON *symbols, const Hit *hit) {
    // The protocol's Class, Property, Field and Method. Every client knows these, and not all know Event.
    static const int kinds[] = {
        [KIND_CLASS] = 5, [KIND_PROPERTY] = 7, [KIND_SIGNAL] = 8, [KIND_FUNCTION] = 6};
    Declaration declaration = hit->declaration;
    DeclarationKind kind = declaration.member ? declaration.member->kind : KIND_CLASS;
    Str owner =
        gdj_script(&declaration.analysis->registration, declaration.class)->names[declaration.analysis->mode];
    ClientFile file = gdj_client_file(session, hit->served, arena, declaration.class->file->path);
    cJSON *symbol = gdj_json_append_object(symbols);
    gdj_json_add_string(symbol, "name", hit->name);
    cJSON_AddNumberToObject(symbol, "kind", kinds[kind]);
    gdj_json_add_string(symbol, "containerName",
                        declaration.member
                            ? gdj_str_format(arena, "Godot %s of %.*s", gdj_kind_name(kind), STR_ARG(owner))
                            : STR("Godot class"));
    gdj_add_location(cJSON_AddObjectToObject(symbol, "location"), &file,
                     gdj_source_of(declaration).name_span);
}

cJSON *gdj_on_symbols(Session *session, Arena *arena, const cJSON *params) {
    Search search = {.arena = arena, .query = gdj_json_text_at(params, "query")};
    if (!search.query.data)
        return NULL;
    Map seen = {0};
    for (const Served *served = session->projects.first; served; served = served->next)
        search_project(&search, served, &seen);
    cJSON *symbols = cJSON_CreateArray();
    int count = 0;
    for (Match found = 0; found < MATCH_NONE; found++)
        VEC_EACH (hit, search.hits[found])
            if (count++ < MOST_SYMBOLS)
                add_symbol(session, arena, symbols, hit);
    return symbols;
}
