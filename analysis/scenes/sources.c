// What scenes need to know of the sources, beyond the API of each class.
#include "analysis/registration/godot_types.h"
#include "analysis/scenes/world.h"

void gdj_drop_index(LazyIndex *index) {
    gdj_arena_free(index->arena);
    *index = (LazyIndex){0};
}

static const ModuleFile *source_at(const World *world, Str path) {
    const ModuleFile *file = gdj_map_get(&gdj_root_analysis(world->root)->files_by_path, path);
    return file && !file->compiled ? file : NULL;
}

static bool is_damaged(const World *world, Str path) {
    return gdj_map_get(&world->scenes->damaged_sources, path) != NULL;
}

bool gdj_may_add_signals(const World *world, Str path) {
    const ModuleFile *file = source_at(world, path);
    return !file || gdj_str_contains(file->source->text, STR("addUserSignal"));
}

bool gdj_may_be_processed(const Analysis *analysis, Class *class) {
    return class->language == LANGUAGE_JAVA &&
           gdj_script(&analysis->registration, class)->marks.unresolved.length;
}

static uint64_t mixed(uint64_t stamp, uint64_t number) {
    return gdj_str_hash(stamp, (Str){(const char *)&number, sizeof number});
}

static uint64_t mixed_with_apis(uint64_t stamp, Analysis *analysis, const ModuleFile *file, Mode mode) {
    Arena *arena = gdj_arena_new();
    VEC_EACH (api, gdj_file_apis(arena, analysis, file, mode))
        stamp = mixed(stamp, (*api)->digest);
    gdj_arena_free(arena);
    return stamp;
}

uint64_t gdj_source_stamp(const World *world, Str path) {
    Analysis *analysis = gdj_root_analysis(world->root);
    const ModuleFile *file = source_at(world, path);
    if (!file || !file->is_present)
        return 1;
    uint64_t stamp = mixed(file->role, is_damaged(world, path) << 1 | gdj_may_add_signals(world, path));
    VEC_EACH (class, file->declared->classes)
        if (gdj_is_reportable(*class) && gdj_may_be_processed(analysis, *class))
            stamp = gdj_str_hash(stamp, (*class)->symbol->full_name);
    stamp = mixed_with_apis(stamp, analysis, file, analysis->mode);
    if (analysis->mode != analysis->module->mode)
        stamp = mixed_with_apis(stamp, analysis, file, analysis->module->mode);
    return stamp | 2;
}

bool gdj_watch_source(SceneFile *file, Str path) {
    Topic *topic = gdj_depend_on(file, path);
    if (!topic->stamp)
        topic->stamp = gdj_source_stamp(file->world, path);
    return !is_damaged(file->world, path);
}

// A class that is selected beats one that only could be.
static void index_class(LazyIndex *index, const Analysis *analysis, Class *class) {
    const Script *script = gdj_script(&analysis->registration, class);
    Verdict verdict = script->verdicts[analysis->mode];
    Str name = script->names[analysis->mode];
    if (name.length == 0 || (verdict.reason == REASON_NO_GODOT_BASE && !verdict.is_intended) ||
        (!gdj_is_selected(verdict) && gdj_map_get(&index->map, name)))
        return;
    gdj_map_put(index->arena, &index->map, gdj_str_copy(index->arena, name),
                gdj_str_copy(index->arena, gdj_model_class_name(index->arena, class->symbol)).data);
}

Str gdj_registered_class(World *world, Str name) {
    LazyIndex *index = &world->classes_by_registered_name;
    if (!index->arena) {
        Analysis *analysis = gdj_root_analysis(world->root);
        index->arena = gdj_arena_new();
        gdj_analysis_roster(analysis, analysis->mode); // It lists the libraries' classes.
        VEC_EACH (file, analysis->registration.program->files)
            VEC_EACH (class, (*file)->classes)
                if (gdj_is_reportable(*class))
                    index_class(index, analysis, *class);
    }
    const char *qualified_name = gdj_map_get(&index->map, name);
    return qualified_name ? gdj_str(qualified_name) : STR("");
}
