#include "analysis/jvm/top_level.h"

// The table has all that is in `kotlin`, and in those of the engine's packages that it has at all.
static bool may_declare(Program *program, const Library *library, const Symbol *symbol) {
    return !gdj_str_starts_with(symbol->full_name, STR("kotlin.")) &&
           gdj_may_hold(program, library, symbol) &&
           (library->content != HOLDS_ENGINE || gdj_library_rows(program, symbol->parent).length == 0);
}

// The bootstrap JAR repeats the other libraries, perhaps in older versions.
static bool is_in_earlier_library(Program *program, const Library *library, const Symbol *symbol,
                                  Str facade) {
    for (Library **other = program->libraries.items; *other != library; other++)
        if (may_declare(program, *other, symbol) && gdj_archive_find(&(*other)->archive, facade))
            return true;
    return false;
}

static void add_facade(Archive *archive, Map *by_name, const ArchiveEntry *facade) {
    Arena *arena = archive->arena;
    const ClassFile *file = gdj_archive_read(archive, arena, facade);
    LibraryRows rows = gdj_top_level_rows(arena, file ? gdj_kotlin_metadata(arena, file) : NULL);
    VEC_EACH (row, rows) {
        MapEntry *entry = gdj_map_entry(arena, by_name, row->name);
        LibraryRows *namesakes = entry->value = entry->value ? entry->value : NEW(arena, LibraryRows);
        VEC_PUSH(arena, *namesakes, *row);
    }
}

// NULL if it has none.
static const LibraryRows *rows_in(Program *program, Library *library, const Symbol *symbol) {
    Archive *archive = &library->archive;
    Str package = symbol->parent->full_name;
    const ArchiveEntries *facades = gdj_archive_facades(archive, package);
    if (!facades)
        return NULL;
    Map *by_name = gdj_map_get(&library->top_levels, package);
    if (!by_name) {
        by_name = NEW(archive->arena, Map);
        gdj_map_put(archive->arena, &library->top_levels, package, by_name);
        VEC_EACH (facade, *facades)
            if (!is_in_earlier_library(program, library, symbol, facade->name))
                add_facade(archive, by_name, facade);
    }
    return gdj_map_get(by_name, symbol->name);
}

LibraryRows gdj_compiled_top_level(Program *program, const Symbol *symbol) {
    LibraryRows found = {0};
    VEC_EACH (library, program->libraries) {
        const LibraryRows *rows = symbol->parent && may_declare(program, *library, symbol)
                                      ? rows_in(program, *library, symbol)
                                      : NULL;
        for (uint32_t i = 0; rows && i < rows->count; i++)
            VEC_PUSH(program->scratch, found, rows->items[i]);
    }
    return found.count && gdj_library_rows_named(program, symbol->parent, symbol->name).length
               ? (LibraryRows){0}
               : found;
}

Class *gdj_compiled_alias(Program *program, Symbol *symbol) {
    if (symbol->library && symbol->library->compiled_alias)
        return symbol->library->compiled_alias;
    LibraryRows rows = gdj_compiled_top_level(program, symbol);
    VEC_EACH (row, rows) {
        Class *alias = gdj_class_from_row(program, symbol, row);
        if (alias) {
            alias->language = LANGUAGE_KOTLIN;
            alias->row = memcpy(NEW(program->arena, LibraryRow), row, sizeof *row);
            return gdj_library_entry(program, symbol)->compiled_alias = alias;
        }
    }
    return NULL;
}
