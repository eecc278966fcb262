// Fixes for a declaration that something else needs Godot to see, and that may have no finding of its own.
#ifndef GDJ_SELECTION_FIXES_H
#define GDJ_SELECTION_FIXES_H
#include "analysis/fixes/fix.h"
#include "analysis/workspace/description.h"

// Adds the fixes that get it selected in `mode`; a property is also exported if `is_saved`.
// It clears the program's scratch.
void gdj_add_selection_fixes(Arena *arena, Declaration declaration, Mode mode, bool is_saved, Fixes *fixes);
// Likewise, those that make a read-only property writable.
void gdj_add_writing_fixes(Arena *arena, Declaration property, Mode mode, Fixes *fixes);
#endif
