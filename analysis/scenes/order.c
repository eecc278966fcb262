// Resolves each scene after those that it instances. Scenes that instance each other are found together, by
// the path-based search for strong components, with stacks of our own so that any depth will do.
#include "analysis/scenes/world.h"

enum { UNVISITED = 0 };

typedef struct {
    Arena *arena;
    SceneFiles path;       // From where the search started to where it is.
    SceneFiles unfinished; // A scene's `visit` is its place here, counted from 1.
    VEC(uint32_t) starts;  // The visits at which the components so far start.
} Search;

static void link_sections(SceneFile *file) {
    file->resolved = gdj_arena_new();
    file->targets = NEW_ARRAY(file->resolved, SectionTarget, file->scene->sections.count);
    VEC_EACH (section, file->scene->sections)
        if (section->kind == SECTION_NODE)
            gdj_target_of(file, section)->scene =
                gdj_link_external(file, file, gdj_saved_value(&section->attributes, "instance"));
}

static void enter(Search *search, SceneFile *file) {
    link_sections(file);
    VEC_PUSH(search->arena, search->path, file);
    VEC_PUSH(search->arena, search->unfinished, file);
    file->visit = search->unfinished.count;
    file->next_section = 0;
    VEC_PUSH(search->arena, search->starts, file->visit);
}

// Makes the instances within a component unknown. Only `spokesman` says so, and once.
static void cut_cycles(SceneFile *file, const SceneFile *spokesman, uint32_t start) {
    VEC_EACH (section, file->scene->sections) {
        SectionTarget *target = gdj_target_of(file, section);
        if (!target->scene || target->scene->visit < start)
            continue;
        if (file == spokesman) {
            Str other = gdj_res_path(file->resolved, file->world->root, target->scene->path);
            gdj_add_remark(file, RULE_SCENE_CYCLE, SEVERITY_ERROR,
                           gdj_saved_value(&section->attributes, "instance")->span,
                           "`%.*s` %s this scene, so Godot cannot load it; remove an instance from the cycle",
                           STR_ARG(other), target->scene == file ? "is" : "in turn contains");
        }
        spokesman = NULL;
        target->scene = NULL;
    }
}

static void finish_component(Search *search, uint32_t start) {
    SceneFiles component = {search->unfinished.items + start - 1, search->unfinished.count - start + 1, 0};
    const SceneFile *first = component.items[0];
    VEC_EACH (file, component)
        first = gdj_str_compare((*file)->path, first->path) < 0 ? *file : first;
    VEC_EACH (file, component)
        cut_cycles(*file, first, start);
    VEC_EACH (file, component) {
        gdj_collect_uses(*file);
        (*file)->visit = UNVISITED;
    }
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
    SceneFile *next = file->targets[file->next_section++].scene;
    if (next && !next->resolved)
        enter(search, next);
    else if (next && next->visit != UNVISITED)
        while (VEC_LAST(search->starts) > next->visit)
            search->starts.count--;
}

void gdj_resolve_scenes(const SceneFiles *files) {
    Search search = {.arena = gdj_arena_new()};
    VEC_EACH (file, *files) {
        if ((*file)->scene && !(*file)->resolved)
            enter(&search, *file);
        while (search.path.count)
            step(&search);
    }
    gdj_arena_free(search.arena);
}
