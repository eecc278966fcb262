#include "analysis/jvm/releases.h"

#include "analysis/jvm/library.h"

// Each row of a layer starts with the layer's name and a colon.
static Str layer_prefix(Str layer) {
    Str rest = layer;
    return gdj_str_slice(layer, 0, gdj_str_cut(&rest, ':').length + 1);
}

static Str rows_in_layer(Program *program, Str layer, Str owner) {
    return gdj_lines_with_prefix(
        layer, gdj_str_format(program->scratch, "%.*s%.*s\t", STR_ARG(layer_prefix(layer)), STR_ARG(owner)));
}

void gdj_use_layers(Program *program, const char *names) {
    for (Str rest = gdj_str(names); rest.length;) {
        Str prefix = gdj_str_concat(program->scratch, gdj_str_cut(&rest, ' '), STR(":"));
        Str layer = gdj_lines_with_prefix(gdj_library_table_text(), prefix);
        VEC_PUSH(program->arena, program->library_layers, layer);
        Str moves = rows_in_layer(program, layer, STR(""));
        for (LibraryRow row; gdj_library_next_row(&moves, &row);)
            gdj_symbol(program, row.name)->moved_to = gdj_symbol(program, row.type);
    }
}

static Str first_row_name(Str rows) {
    gdj_str_cut(&rows, '\t');
    return gdj_str_cut(&rows, '\t');
}

// Both lists are sorted by name, and so is the result.
static Str overlay(Arena *arena, Str rows, Str changes, size_t prefix_length) {
    StrBuilder merged = {.arena = arena};
    while (changes.length) {
        Str change = gdj_str_from(gdj_str_cut(&changes, '\n'), prefix_length), unread = change;
        LibraryRow row;
        gdj_library_next_row(&unread, &row);
        for (int order; rows.length && (order = gdj_str_compare(first_row_name(rows), row.name)) <= 0;) {
            Str line = gdj_str_cut(&rows, '\n');
            if (order < 0) {
                gdj_append(&merged, line);
                gdj_append_char(&merged, '\n');
            }
        }
        if (!gdj_str_is(row.kind, "absent"))
            gdj_append_format(&merged, "%.*s\n", STR_ARG(change));
    }
    gdj_append(&merged, rows);
    return gdj_built(&merged);
}

Str gdj_layered_rows(Program *program, const Symbol *owner, Str rows) {
    if (!gdj_str_starts_with(owner->full_name, STR("godot")))
        return rows;
    VEC_EACH (layer, program->library_layers) {
        Str changes = rows_in_layer(program, *layer, owner->full_name);
        if (changes.length)
            rows = overlay(program->arena, rows, changes, layer_prefix(*layer).length);
    }
    return rows;
}
