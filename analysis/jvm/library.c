#include "analysis/jvm/library.h"

#include "analysis/jvm/compiled.h"
#include "analysis/jvm/releases.h"

// From embedded.S.
extern const char gdj_library_table[], gdj_library_table_end[];

// The start of the first line whose head sorts after `prefix`, or, if `inclusive`, equals it.
static size_t boundary(Str lines, Str prefix, bool inclusive) {
    size_t low = 0, high = lines.length;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        const char *end = memchr(lines.data + middle, '\n', high - middle - 1);
        size_t start = end ? (size_t)(end + 1 - lines.data) : low;
        Str rest = gdj_str_from(lines, start);
        int order = gdj_str_compare(
            (Str){rest.data, rest.length < prefix.length ? rest.length : prefix.length}, prefix);
        if (order > 0 || (order == 0 && inclusive)) {
            high = start;
        } else {
            gdj_str_cut(&rest, '\n');
            low = lines.length - rest.length;
        }
    }
    return low;
}

Str gdj_lines_with_prefix(Str lines, Str prefix) {
    lines = gdj_str_from(lines, boundary(lines, prefix, true));
    return gdj_str_starts_with(lines, prefix) ? gdj_str_slice(lines, 0, boundary(lines, prefix, false))
                                              : STR("");
}

Str gdj_library_table_text(void) {
    return (Str){gdj_library_table, (size_t)(gdj_library_table_end - gdj_library_table)};
}

// Searching only below the parent spares most of the project's own names any search.
static Str rows_below(Program *program, Symbol *symbol, Str separator) {
    Symbol *parent = symbol->parent;
    Str rows = gdj_library_table_text();
    if (parent && parent->parent) {
        LibraryEntry *entry = gdj_library_entry(program, parent);
        if (!entry->rows_below.data)
            entry->rows_below = rows_below(program, parent, STR("."));
        rows = entry->rows_below;
    }
    return rows.length
               ? gdj_lines_with_prefix(rows, gdj_str_concat(program->scratch, symbol->full_name, separator))
               : STR("");
}

LibraryEntry *gdj_library_entry(Program *program, Symbol *symbol) {
    if (!symbol->library)
        symbol->library = NEW(program->arena, LibraryEntry);
    return symbol->library;
}

Str gdj_library_rows(Program *program, Symbol *owner) {
    LibraryEntry *entry = gdj_library_entry(program, owner);
    if (!entry->has_rows)
        entry->rows = gdj_layered_rows(program, owner, rows_below(program, owner, STR("\t")));
    entry->has_rows = true;
    return entry->rows;
}

Str gdj_library_rows_named(Program *program, Symbol *owner, Str name) {
    Str rows = gdj_library_rows(program, owner);
    if (rows.length == 0)
        return rows;
    StrBuilder prefix = {.arena = program->scratch};
    gdj_append(&prefix, gdj_str_slice(rows, 0, owner->full_name.length + 1));
    gdj_append(&prefix, name);
    gdj_append_char(&prefix, '\t');
    return gdj_lines_with_prefix(rows, gdj_built(&prefix));
}

enum { NAME_BITS = 4096, BITS_PER_WORD = 64 };

typedef struct RowNames {
    Map all;
    uint64_t bits[NAME_BITS / BITS_PER_WORD]; // One for each, by hash.
} RowNames;

static RowNames *list_names(Program *program, const Symbol *owner, Str rows) {
    RowNames *names = NEW(program->arena, RowNames);
    while (rows.length) {
        Str row = gdj_str_from(gdj_str_cut(&rows, '\n'), owner->full_name.length + 1),
            name = gdj_str_cut(&row, '\t');
        uint64_t bit = gdj_str_hash(0, name) % NAME_BITS;
        names->bits[bit / BITS_PER_WORD] |= (uint64_t)1 << bit % BITS_PER_WORD;
        gdj_map_put(program->arena, &names->all, name, owner);
    }
    return names;
}

bool gdj_library_has_member(Program *program, Symbol *owner, Str name) {
    Str rows = gdj_library_rows(program, owner);
    if (!owner->library->row_names)
        owner->library->row_names = list_names(program, owner, rows);
    return gdj_map_get(&owner->library->row_names->all, name);
}

bool gdj_library_surely_lacks(const Symbol *owner, uint64_t name_hash) {
    const RowNames *names = owner->table_class && owner->library ? owner->library->row_names : NULL;
    uint64_t bit = name_hash % NAME_BITS;
    return names && !(names->bits[bit / BITS_PER_WORD] >> bit % BITS_PER_WORD & 1);
}

bool gdj_library_next_row(Str *rows, LibraryRow *row) {
    if (rows->length == 0)
        return false;
    Str line = gdj_str_cut(rows, '\n');
    Str *cells[] = {&row->name,     &row->kind,       &row->flags, &row->type_parameters,
                    &row->receiver, &row->parameters, &row->type,  &row->value};
    gdj_str_cut(&line, '\t');
    for (size_t i = 0; i < COUNT_OF(cells); i++) {
        Str cell = gdj_str_cut(&line, '\t');
        *cells[i] = gdj_str_is(cell, "-") ? STR("") : cell;
    }
    return true;
}

bool gdj_library_has_package(Program *program, Symbol *symbol) {
    return gdj_library_rows(program, symbol).length || rows_below(program, symbol, STR(".")).length ||
           gdj_has_compiled_package(program, symbol);
}

Language gdj_library_language(const Symbol *symbol) {
    Str rest = symbol->full_name, root = gdj_str_cut(&rest, '.');
    return gdj_str_is(root, "java")    ? LANGUAGE_JAVA
           : gdj_str_is(root, "scala") ? LANGUAGE_SCALA
                                       : LANGUAGE_KOTLIN;
}

uint32_t gdj_library_flags(Str cell, const FlagWord *words) {
    uint32_t flags = 0;
    while (cell.length) {
        Str word = gdj_str_cut(&cell, ',');
        for (const FlagWord *known = words; known->word; known++)
            flags |= gdj_str_is(word, known->word) ? known->flag : 0;
    }
    return flags;
}
