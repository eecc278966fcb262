// Godot loads every `ext_resource` along with its file, so files that only refer to each other fail too. Such
// a reference has no bearing on a scene's uses, so this search is apart from resolving.
#include "analysis/scenes/components.h"

static bool begin_search(SceneFile *file) {
    return file->searched_in != file->world->scenes->search_count;
}

static SceneFile *follow_reference(SceneFile *file, const SceneSection *section) {
    return section->kind == SECTION_EXT_RESOURCE ? gdj_referred_file(file, section) : NULL;
}

static void note_circle(SceneFiles component, SceneFile *first) {
    Scenes *scenes = first->world->scenes;
    bool is_reported = false;
    VEC_EACH_VALUE (file, component) {
        file->searched_in = scenes->search_count;
        is_reported |= file->instances_itself;
    }
    VEC_EACH (section, first->scene->sections) {
        const SceneFile *next = follow_reference(first, section);
        if (!gdj_is_in_component(next, component))
            continue;
        VEC_EACH_VALUE (file, component)
            VEC_PUSH(scenes->arena, scenes->circular, file);
        first->circular_reference = is_reported ? NULL : section;
        first->next_in_circle = next;
        if (!is_reported)
            VEC_PUSH(scenes->arena, scenes->changed, first->path);
        return;
    }
}

// A new circle passes through a file that has changed. The old ones are sought again from all their files.
void gdj_find_circular_references(Scenes *scenes, const SceneFiles *files) {
    static const ComponentSearch by_references = {begin_search, follow_reference, note_circle};
    SceneFiles starts = {0};
    VEC_EACH_VALUE (file, *files)
        VEC_PUSH(scenes->scratch, starts, file);
    VEC_EACH_VALUE (file, scenes->circular) {
        VEC_PUSH(scenes->scratch, starts, file);
        if (file->circular_reference)
            VEC_PUSH(scenes->arena, scenes->changed, file->path);
        file->circular_reference = NULL;
    }
    scenes->circular.count = 0;
    scenes->search_count++;
    gdj_find_components(&by_references, &starts);
}

void gdj_check_circular_reference(Arena *arena, const SceneFile *file, Findings *findings) {
    if (!file->circular_reference)
        return;
    Str other = gdj_res_path(arena, file->world->root, file->next_in_circle->path);
    VEC_PUSH(arena, *findings,
             (Finding){RULE_SCENE_CYCLE, SEVERITY_WARNING,
                       gdj_saved_value(&file->circular_reference->attributes, "path")->text_span,
                       .message = gdj_str_format(arena,
                                                 "`%.*s` %s this file, and Godot fails to load such a cycle; "
                                                 "save one of them as a path, and load it from code",
                                                 STR_ARG(other),
                                                 file->next_in_circle == file ? "is" : "in turn refers to")});
}
