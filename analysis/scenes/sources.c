// What scenes need to know of the sources, beyond the API of each class.
#include "analysis/registration/godot_types.h"
#include "analysis/scenes/lists.h"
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

// Of `addUserSignal`, only the end is sought: a capital is rare, so the search is quick.
static bool mentions_user_signals(const World *world, Str path) {
    const ModuleFile *file = source_at(world, path);
    return !file || gdj_str_contains(file->source->text, STR("UserSignal"));
}

// Empty if neither a source nor a library has it.
static Str path_of_class(const World *world, Str qualified_name) {
    Declaration declaration = gdj_declaration_named(gdj_root_analysis(world->root), qualified_name, NULL);
    return declaration.class ? gdj_file_of(declaration)->source->path : STR("");
}

bool gdj_may_add_signals(const ScriptLink *link, const ScriptApi *api) {
    if (link->knows_signals)
        return link->may_add_signals;
    const World *world = link->scene->world;
    bool may_add = mentions_user_signals(world, api->path);
    VEC_EACH (name, api->ancestors) {
        Str path = path_of_class(world, *name);
        may_add = may_add || (path.length && mentions_user_signals(world, path));
    }
    ((ScriptLink *)link)->knows_signals = true;
    return ((ScriptLink *)link)->may_add_signals = may_add;
}

bool gdj_may_be_processed(const Analysis *analysis, Class *class) {
    return class->language == LANGUAGE_JAVA &&
           gdj_script(&analysis->registration, class)->marks.unresolved.length;
}

static uint64_t mixed_with_apis(uint64_t stamp, Analysis *analysis, const ModuleFile *file, Mode mode) {
    Arena *arena = gdj_arena_new();
    VEC_EACH (api, gdj_file_apis(arena, analysis, file, mode))
        stamp = gdj_hash_number(stamp, (*api)->digest);
    gdj_arena_free(arena);
    return stamp;
}

uint64_t gdj_source_stamp(const World *world, Str path) {
    Analysis *analysis = gdj_root_analysis(world->root);
    const ModuleFile *file = source_at(world, path);
    if (!file || !file->is_present)
        return 1;
    uint64_t stamp =
        gdj_hash_number(file->role, is_damaged(world, path) << 1 | mentions_user_signals(world, path));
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
    if (topic && !topic->stamp)
        topic->stamp = gdj_source_stamp(file->world, path);
    return !is_damaged(file->world, path);
}

bool gdj_watch_family(SceneFile *file, const ScriptApi *api) {
    const Scenes *scenes = file->world->scenes;
    if (!scenes->workspace->options.is_live && scenes->damaged_count == 0)
        return true;
    bool parses = gdj_watch_source(file, api->path);
    VEC_EACH (name, api->ancestors) {
        Str path = path_of_class(file->world, *name);
        parses &= path.length == 0 || gdj_watch_source(file, path);
    }
    return parses;
}

// -- Registered names. The index has every name that a class has had, so an edit only adds to it.

// Empty unless the class is a script, or could be one.
static Str registered_name_of(const Analysis *analysis, Class *class) {
    if (!class || !gdj_is_reportable(class))
        return STR("");
    const Script *script = gdj_script(&analysis->registration, class);
    Verdict verdict = script->verdicts[analysis->mode];
    return verdict.reason == REASON_NO_GODOT_BASE && !verdict.is_intended ? STR("")
                                                                          : script->names[analysis->mode];
}

static void index_class(LazyIndex *index, const Analysis *analysis, Class *class) {
    Str name = registered_name_of(analysis, class);
    if (name.length == 0)
        return;
    StrVec *classes = gdj_list_at(index->arena, &index->map, gdj_str_copy(index->arena, name));
    Str qualified_name = gdj_model_class_name(index->arena, class->symbol);
    if (classes->count == 0 || !gdj_str_equal(VEC_LAST(*classes), qualified_name))
        VEC_PUSH(index->arena, *classes, gdj_str_copy(index->arena, qualified_name));
}

static void index_classes(World *world) {
    LazyIndex *index = &world->classes_by_registered_name;
    Analysis *analysis = gdj_root_analysis(world->root);
    index->arena = gdj_arena_new();
    gdj_analysis_roster(analysis, analysis->mode); // It lists the libraries' classes.
    VEC_EACH (file, analysis->registration.program->files)
        VEC_EACH (class, (*file)->classes)
            index_class(index, analysis, *class);
    world->fresh_index_size = gdj_arena_size(index->arena);
}

StrVec gdj_note_classes(World *world, Arena *arena, Str path) {
    const Analysis *analysis = gdj_root_analysis(world->root);
    const ModuleFile *file = source_at(world, path);
    LazyIndex *index = &world->classes_by_registered_name;
    StrVec topics = {0};
    if (!file || !file->is_present)
        return topics;
    if (index->arena && gdj_arena_size(index->arena) > 2 * world->fresh_index_size)
        gdj_drop_index(index);
    VEC_EACH_VALUE (class, file->declared->classes) {
        if (index->arena)
            index_class(index, analysis, class);
        Str name = gdj_model_class_name(arena, class->symbol);
        VEC_PUSH(arena, topics, gdj_class_topic(arena, name));
        // This file may have taken the name over from another that declares it.
        VEC_EACH (rival, gdj_files_named(world->root, name))
            if ((*rival)->kind == RESOURCE_SOURCE && !gdj_str_equal((*rival)->path, path))
                VEC_PUSH(arena, topics, (*rival)->path);
        VEC_PUSH(arena, topics, gdj_class_topic(arena, registered_name_of(analysis, class)));
    }
    return topics;
}

// A class that is selected beats one that only could be. Among equals, the first by name counts.
Str gdj_registered_class(SceneFile *file, Str name) {
    World *world = file->world;
    Analysis *analysis = gdj_root_analysis(world->root);
    gdj_depend_on(file, gdj_class_topic(gdj_scratch_of(file), name));
    if (!world->classes_by_registered_name.arena)
        index_classes(world);
    const StrVec *candidates = gdj_map_get(&world->classes_by_registered_name.map, name);
    Str best[2] = {STR(""), STR("")}; // By whether it is selected.
    for (uint32_t i = 0; candidates && i < candidates->count; i++) {
        Str candidate = candidates->items[i];
        Class *class = gdj_declaration_named(analysis, candidate, NULL).class;
        if (!gdj_str_equal(registered_name_of(analysis, class), name))
            continue;
        Str *place =
            &best[gdj_is_selected(gdj_script(&analysis->registration, class)->verdicts[analysis->mode])];
        *place = place->length == 0 || gdj_str_compare(candidate, *place) < 0 ? candidate : *place;
    }
    return best[true].length ? best[true] : best[false];
}
