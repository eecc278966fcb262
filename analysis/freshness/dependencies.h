// Whether Godot must be restarted because the plugin or a dependency is not the last build's.
#ifndef GDJ_FRESHNESS_DEPENDENCIES_H
#define GDJ_FRESHNESS_DEPENDENCIES_H
#include "analysis/freshness/ledger.h"

// As phrases: "the plugin `0.17.1`", "the dependency `a:b:1`". Never empty.
StrVec gdj_list_dependencies(Arena *arena, const Project *project, const Module *module,
                             const BuildFiles *files);
// For a module whose build files have changed: a clause for each that differs, or may.
StrVec gdj_dependency_changes(Arena *arena, const Ledger *ledger);
#endif
