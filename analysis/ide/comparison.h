// The declarations that one of two modes registers and the other does not, kept current file by file.
#ifndef GDJ_IDE_COMPARISON_H
#define GDJ_IDE_COMPARISON_H
#include "analysis/workspace/analysis.h"

typedef enum { SIDE_BUILD, SIDE_EDITOR } Side;
#define SIDE_COUNT (SIDE_EDITOR + 1)

typedef struct {
    Str class_name, member; // As a finding has them.
    Str name;               // Such as `Player.heal`.
    Span span;
    Side side;      // The one that registers it.
    bool is_missed; // It was meant to be registered.
} Difference;

typedef struct {
    Str path;
    Arena *arena; // NULL while there are no differences.
    VEC(Difference) differences;
    uint64_t heirs; // A hash of which of its classes pass members on to scripts.
} ComparedFile;

typedef struct {
    Arena *arena;
    Mode modes[SIDE_COUNT];
    Map by_path;
    VEC(ComparedFile *) files; // Those with differences, sorted by path.
    uint32_t counts[SIDE_COUNT];
    uint64_t header_changes; // The program's, when `heirs` were last compared.
} Comparison;

Comparison *gdj_comparison_new(Analysis *analysis, Mode build_mode, Mode editor_mode);
// Accepts NULL.
void gdj_comparison_free(Comparison *comparison);
// Appends the paths whose differences, or their places, have changed.
void gdj_comparison_update(Comparison *comparison, Analysis *analysis, Arena *arena,
                           const SourceFiles *checked, StrVec *changed);
#endif
