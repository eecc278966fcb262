// The path-based search for strong components, with stacks of our own so that any depth will do.
#include "analysis/scenes/components.h"

enum { NOT_OPEN = 0 };

typedef struct {
    const ComponentSearch *kind;
    Arena *arena;
    SceneFiles path;       // From where the search started to where it is.
    SceneFiles unfinished; // A scene's `visit` is its place here, counted from 1.
    VEC(uint32_t) starts;  // The visits at which the components so far start.
} Search;

static void enter(Search *search, SceneFile *file) {
    if (!search->kind->enter(file))
        return;
    VEC_PUSH(search->arena, search->path, file);
    VEC_PUSH(search->arena, search->unfinished, file);
    file->visit = search->unfinished.count;
    file->next_section = 0;
    VEC_PUSH(search->arena, search->starts, file->visit);
}

static void finish_component(Search *search, uint32_t start) {
    SceneFiles component = {search->unfinished.items + start - 1, search->unfinished.count - start + 1, 0};
    SceneFile *first = component.items[0];
    VEC_EACH_VALUE (file, component)
        first = gdj_str_compare(file->path, first->path) < 0 ? file : first;
    search->kind->finish(component, first);
    VEC_EACH_VALUE (file, component)
        file->visit = NOT_OPEN;
    search->unfinished.count = start - 1;
    search->starts.count--;
}

static void step(Search *search) {
    SceneFile *file = VEC_LAST(search->path);
    if (file->next_section == file->scene->sections.count) {
        search->path.count--;
        if (VEC_LAST(search->starts) == file->visit)
            finish_component(search, file->visit);
        return;
    }
    SceneFile *next = search->kind->follow(file, &file->scene->sections.items[file->next_section++]);
    if (next && next->visit == NOT_OPEN)
        enter(search, next);
    else if (next)
        while (VEC_LAST(search->starts) > next->visit)
            search->starts.count--;
}

void gdj_find_components(const ComponentSearch *kind, const SceneFiles *files) {
    Search search = {kind, .arena = gdj_arena_new()};
    VEC_EACH_VALUE (file, *files) {
        if (file->scene)
            enter(&search, file);
        while (search.path.count)
            step(&search);
    }
    gdj_arena_free(search.arena);
}
