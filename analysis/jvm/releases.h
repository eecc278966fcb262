// How the Godot library of another release differs from the table's. The differences are layers of rows, in
// tables/godot_releases.tsv.
#ifndef GDJ_RELEASES_H
#define GDJ_RELEASES_H
#include "analysis/jvm/program.h"

// `names` are separated by spaces, and each layer lies over those before it. Call this before any query.
void gdj_use_layers(Program *program, const char *names);
// `rows`, which are those of `owner`, as the layers change them. The result lasts as long as the program.
Str gdj_layered_rows(Program *program, const Symbol *owner, Str rows);
#endif
