// Groups the scenes that lead to each other.
#ifndef GDJ_COMPONENTS_H
#define GDJ_COMPONENTS_H
#include "analysis/scenes/world.h"

typedef struct {
    // False for a scene that needs no search, such as one that `finish` has had.
    bool (*enter)(SceneFile *file);
    // Where a section leads. NULL if nowhere.
    SceneFile *(*follow)(SceneFile *file, const SceneSection *section);
    // Called after those that the component leads to. `first` is the first of it by path.
    void (*finish)(SceneFiles component, SceneFile *first);
} ComponentSearch;

// Searches from each of `files` that exists.
void gdj_find_components(const ComponentSearch *kind, const SceneFiles *files);

// During `finish`.
static inline bool gdj_is_in_component(const SceneFile *file, SceneFiles component) {
    return file && file->visit >= component.items[0]->visit;
}
#endif
