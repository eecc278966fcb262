// Finds declarations by the names that people know them by: the source's or Godot's, qualified or not.
#ifndef GDJ_LOOKUP_H
#define GDJ_LOOKUP_H
#include "lsp/cli/report.h"

typedef struct {
    Str name;
    Declarations found;
    struct {
        Str name;
        size_t distance;
    } nearest[3]; // The closest first. Unused ones have no name.
} Lookup;

// Adds what matches, or else what is near. The results live in `arena`.
void gdj_look_up_in_module(Arena *arena, Lookup *lookup, const SelectedModule *module);
#endif
