// Resolves each scene after those that it instances, and cuts the cycles among them.
#include "analysis/scenes/components.h"

static bool begin_resolving(SceneFile *file) {
    if (file->resolved)
        return false;
    file->resolved =
        gdj_arena_new_tight(file->scene->sections.count * (sizeof(SectionTarget) + sizeof(SceneNode)));
    file->targets = NEW_ARRAY(file->resolved, SectionTarget, file->scene->sections.count);
    return true;
}

static SceneFile *link_instance(SceneFile *file, const SceneSection *section) {
    if (section->kind != SECTION_NODE)
        return NULL;
    return gdj_target_of(file, section)->scene =
               gdj_link_external(file, file, gdj_saved_value(&section->attributes, "instance"));
}

// Makes the instances within a component unknown. Only one file says so, and once.
static void cut_cycles(SceneFile *file, SceneFiles component, bool says_so) {
    VEC_EACH (section, file->scene->sections) {
        SectionTarget *target = gdj_target_of(file, section);
        if (section->kind != SECTION_NODE || !gdj_is_in_component(target->scene, component))
            continue;
        if (says_so && !file->instances_itself) {
            Str other = gdj_res_path(file->resolved, file->world->root, target->scene->path);
            gdj_add_remark(file, RULE_SCENE_CYCLE, SEVERITY_ERROR,
                           gdj_saved_value(&section->attributes, "instance")->span,
                           "`%.*s` %s this scene, so Godot cannot load it; remove an instance from the cycle",
                           STR_ARG(other), target->scene == file ? "is" : "in turn contains");
        }
        file->instances_itself = true;
        target->scene = NULL;
    }
}

static void resolve_component(SceneFiles component, SceneFile *first) {
    Scenes *scenes = first->world->scenes;
    VEC_EACH_VALUE (file, component) {
        cut_cycles(file, component, file == first);
        gdj_collect_uses(file);
        gdj_arena_free(scenes->scratch);
        scenes->scratch = gdj_arena_new();
    }
}

void gdj_resolve_scenes(const SceneFiles *files) {
    static const ComponentSearch by_instances = {begin_resolving, link_instance, resolve_component};
    gdj_find_components(&by_instances, files);
}
