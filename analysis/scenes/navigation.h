// What ties a declaration to the places in scenes that use it. All of it may clear a program's scratch.
#ifndef GDJ_NAVIGATION_H
#define GDJ_NAVIGATION_H
#include "analysis/scenes/uses.h"

typedef struct {
    Str path;
    Span span;
} FilePlace;
typedef VEC(FilePlace) FilePlaces;

// The declarations that a scene names at `offset`. A track that several nodes play may have several.
FilePlaces gdj_scene_definitions(Workspace *workspace, Arena *arena, Str path, uint32_t offset);
// Where scenes use what a source declares, or a scene names, at `offset`. `with_declaration` counts only in a
// scene, since a general language server lists it for a source.
FilePlaces gdj_scene_references(Workspace *workspace, Arena *arena, Str path, uint32_t offset,
                                bool with_declaration);
// Where scenes use the declaration, also through a subclass. Each place is listed once.
SceneUses gdj_declaration_uses(Workspace *workspace, Arena *arena, Declaration declaration);
// Such as "saved in 3 scenes, animated in 1". Empty if no scene uses it.
Str gdj_scene_usage(Workspace *workspace, Arena *arena, Declaration declaration);
// The same for any uses that are in the order of their paths.
Str gdj_usage_words(Arena *arena, SceneUses uses);

// Where the class, or with `member` one of its members, is declared. The path is empty if no source has it.
FilePlace gdj_declared_place(Analysis *analysis, Str qualified_name, const ApiMember *member);

static inline Analysis *gdj_link_analysis(const ScriptLink *link) {
    return gdj_root_analysis(gdj_scene_root(link->scene));
}
static inline bool gdj_is_same_place(const SceneUse *a, const SceneUse *b) {
    return a->span.start == b->span.start && gdj_str_equal(gdj_use_path(a), gdj_use_path(b));
}
#endif
