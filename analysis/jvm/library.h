// The Godot API and the three standard libraries, from the table that is compiled in (see tables/).
// The table is sorted text, searched in place, so that start-up reads none of it.
#ifndef GDJ_LIBRARY_H
#define GDJ_LIBRARY_H
#include "analysis/jvm/program.h"

// Empty cells are empty strings.
typedef struct {
    Str name, kind, flags, type_parameters, receiver, parameters, type, value;
} LibraryRow;

// What has been looked up about a symbol so far.
typedef struct LibraryEntry {
    Str rows;       // Those that the symbol owns.
    Str rows_below; // Those of its descendants, once asked for.
    bool has_rows, has_compiled, has_callables;
    Class *compiled, *compiled_alias;          // From a JAR.
    struct RowNames *row_names;                // Of `rows`, once asked for.
    CallableVec callables, compiled_callables; // The latter are top-level ones from JARs.
} LibraryEntry;

Str gdj_library_table_text(void);
// Those of the sorted `lines` that start with `prefix`.
Str gdj_lines_with_prefix(Str lines, Str prefix);

LibraryEntry *gdj_library_entry(Program *program, Symbol *symbol);
// Every row of the package or class `owner`.
Str gdj_library_rows(Program *program, Symbol *owner);
// Those of them with this name.
Str gdj_library_rows_named(Program *program, Symbol *owner, Str name);
// Whether the class `owner` has such rows. Nearly every answer is no, so this one leaves nothing behind.
bool gdj_library_has_member(Program *program, Symbol *owner, Str name);
// A quicker test, for all of a class's ancestors in turn: true only if the above would be false for a name
// with this gdj_str_hash.
bool gdj_library_surely_lacks(const Symbol *owner, uint64_t name_hash);
// Removes the first of `*rows` and splits it. False if there is none.
bool gdj_library_next_row(Str *rows, LibraryRow *row);
// Whether any library declares something in or below the package `symbol`.
bool gdj_library_has_package(Program *program, Symbol *symbol);
// The language that the library declaring `symbol` is written in.
Language gdj_library_language(const Symbol *symbol);

// `rest` is a cell of items separated by semicolons.
static inline Str gdj_library_next_item(Str *rest) {
    return gdj_str_cut(rest, ';');
}

typedef struct {
    const char *word;
    uint32_t flag;
} FlagWord;
// The union of the flags whose words are in the cell. `words` ends with an empty entry.
uint32_t gdj_library_flags(Str cell, const FlagWord *words);
#endif
