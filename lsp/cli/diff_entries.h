// What Godot gains and loses between two reports.
#ifndef GDJ_DIFF_ENTRIES_H
#define GDJ_DIFF_ENTRIES_H
#include "analysis/freshness/differences.h"
#include "lsp/cli/diff_reader.h"

typedef struct {
    Impact impact;
    Str module;
    Str class_name; // Qualified. Empty for a file that could not be read.
    Str member;     // By Godot's name. Empty for a class.
    DeclarationKind kind;
    Str message;
    const Mention *before, *now; // NULL on a side that does not have it.
} DiffEntry;
typedef VEC(DiffEntry) DiffEntries;

// Sorted by impact, then by module, class and member. They point into the arguments.
DiffEntries gdj_diff_entries(Arena *arena, const ReportedModules *before, const ReportedModules *now);
#endif
