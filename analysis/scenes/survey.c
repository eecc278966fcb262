// Keeps the scenes current: reads those that changed, and resolves again those that looked at something that
// did.
#include "analysis/base/parallel.h"
#include "analysis/freshness/freshness.h"
#include "analysis/project/disk.h"
#include "analysis/scenes/judge.h"

#include <stdatomic.h>

static void *start(Workspace *workspace) {
    Arena *arena = gdj_arena_new();
    Scenes *scenes = NEW(arena, Scenes);
    *scenes = (Scenes){arena, workspace, .engine = {.arena = arena}};
    VEC_EACH (root, gdj_godot_roots(workspace)) {
        World *world = NEW(arena, World);
        *world = (World){scenes, *root, .topics = {gdj_arena_new(), .store = workspace->store}};
        VEC_PUSH(arena, scenes->worlds, world);
    }
    if (scenes->worlds.count)
        gdj_survey(workspace, &gdj_freshness_survey);
    return scenes;
}

static void stop(void *survey) {
    Scenes *scenes = survey;
    VEC_EACH (file, scenes->files) {
        gdj_arena_free((*file)->parsed);
        gdj_arena_free((*file)->next_parsed);
        gdj_arena_free((*file)->resolved);
    }
    VEC_EACH (world, scenes->worlds) {
        gdj_arena_free((*world)->topics.arena);
        gdj_drop_index(&(*world)->paths_by_uid);
        gdj_drop_index(&(*world)->classes_by_registered_name);
    }
    gdj_drop_index(&scenes->uses_by_scene);
    gdj_drop_index(&scenes->uses_by_class);
    gdj_arena_free(scenes->arena);
}

// -- Changes

static World *world_around(const Scenes *scenes, Str path) {
    const GodotRoot *root = gdj_root_around(scenes->workspace, path);
    VEC_EACH (world, scenes->worlds)
        if ((*world)->root == root)
            return *world;
    return NULL;
}

static SceneFile *file_at(World *world, Str path) {
    Scenes *scenes = world->scenes;
    MapEntry *entry = gdj_map_entry(scenes->arena, &scenes->files_by_path, path);
    if (entry->value)
        return entry->value;
    SceneFile *file = entry->value = NEW(scenes->arena, SceneFile);
    *file = (SceneFile){world, entry->key = gdj_str_copy(scenes->arena, path), .uid = NO_UID};
    VEC_PUSH(scenes->arena, scenes->files, file);
    for (Str folder = gdj_path_parent(file->path);
         gdj_path_is_within(folder, gdj_root_path(world->root)) && !gdj_map_get(&scenes->folders, folder);
         folder = gdj_path_parent(folder))
        gdj_map_put(scenes->arena, &scenes->folders, folder, world);
    return file;
}

static void outdate(SceneFile *file) {
    Scenes *scenes = file->world->scenes;
    if (!file->is_outdated)
        VEC_PUSH(scenes->arena, scenes->outdated, file);
    file->is_outdated = true;
}

static void notify(const World *world, Str topic) {
    for (const Watch *watch = gdj_watchers(&world->topics, topic); watch; watch = watch->next)
        outdate(watch->scene);
}

static void note_new_uids(World *world) {
    gdj_drop_index(&world->paths_by_uid);
    world->has_new_files = true;
}

static void read_later(SceneFile *file) {
    Scenes *scenes = file->world->scenes;
    if (!file->is_unread)
        VEC_PUSH(scenes->arena, scenes->unread, file);
    file->is_unread = true;
}

static bool reads(void *survey, Arena *scratch, Str path) {
    (void)scratch;
    const Scenes *scenes = survey;
    ResourceKind kind = gdj_resource_kind(path);
    return gdj_is_scene_kind(kind) || kind == RESOURCE_UID ? world_around(scenes, path) != NULL
                                                           : gdj_map_get(&scenes->folders, path) != NULL;
}

// The old text stays until the update, since what was made of it points there.
static void take_text(SceneFile *file, const Str *text) {
    gdj_arena_free(file->next_parsed);
    file->next_parsed = text ? gdj_arena_new() : NULL;
    file->editor_text = text ? gdj_str_copy(file->next_parsed, *text) : (Str){0};
    read_later(file);
}

static void take(void *survey, Str path, const Str *text) {
    Scenes *scenes = survey;
    World *world = world_around(scenes, path);
    bool is_folder = gdj_map_get(&scenes->folders, path);
    if (!is_folder && gdj_is_scene_kind(gdj_resource_kind(path))) {
        take_text(file_at(world, path), text);
        return;
    }
    note_new_uids(world);
    for (uint32_t i = 0; is_folder && i < scenes->files.count; i++)
        if (!scenes->files.items[i]->editor_text.data &&
            gdj_path_is_within(scenes->files.items[i]->path, path))
            read_later(scenes->files.items[i]);
}

// A script's UID follows from its name, so typing in a name concerns only those who seek the old or new UID.
static void notice_new_name(World *world, Arena *arena, const ResourceChange *change) {
    const Resource *resource = change->resource;
    notify(world, gdj_uid_text(arena, gdj_script_uid(change->old_name, resource->path)));
    notify(world, gdj_uid_text(arena, gdj_script_uid(gdj_scanned_name(resource), resource->path)));
    world->has_new_files |= resource->kind == RESOURCE_GDJ;
}

static void notice_files(World *world, Arena *arena) {
    for (ResourceKind kind = 0; !world->is_listed && gdj_is_scene_kind(kind); kind++)
        VEC_EACH (resource, gdj_resources_of_kind(world->root, kind))
            read_later(file_at(world, (*resource)->path));
    world->is_listed = true;
    VEC_EACH (change, gdj_resource_changes(world->root)) {
        const Resource *resource = change->resource;
        if (change->has_come_or_gone)
            note_new_uids(world);
        else
            notice_new_name(world, arena, change);
        if (gdj_is_scene_kind(resource->kind))
            read_later(file_at(world, resource->path));
        notify(world, resource->path);
    }
}

// Returns whether the project has gone from having no syntax errors to having some, or back.
static bool notice_damage(Scenes *scenes, Arena *arena, const SourceFiles *checked) {
    bool was_sound = scenes->damaged_count == 0;
    VEC_EACH (source, *checked) {
        const SourceFile *file = *source;
        bool is_damaged =
            file->unit ? file->unit->errors.count > 0 : gdj_disk_kind(arena, file->path) != DISK_NOTHING;
        if (is_damaged == (gdj_map_get(&scenes->damaged_sources, file->path) != NULL))
            continue;
        gdj_map_put(scenes->arena, &scenes->damaged_sources, file->path, is_damaged ? file : NULL);
        scenes->damaged_count = is_damaged ? scenes->damaged_count + 1 : scenes->damaged_count - 1;
    }
    return was_sound != (scenes->damaged_count == 0);
}

static void notice_sources(World *world, const SourceFiles *checked) {
    VEC_EACH (source, *checked) {
        Topic *topic = gdj_map_get(&world->topics.by_name, (*source)->path);
        if (!topic || !topic->stamp)
            continue;
        uint64_t stamp = topic->first ? gdj_source_stamp(world, (*source)->path) : 0;
        if (stamp != topic->stamp)
            notify(world, (*source)->path);
        topic->stamp = stamp;
    }
}

static void notice_classes(World *world, Arena *arena, const SourceFiles *checked) {
    for (uint32_t i = 0; world->topics.by_name.count && i < checked->count; i++)
        VEC_EACH (topic, gdj_note_classes(world, arena, checked->items[i]->path))
            notify(world, *topic);
}

static void notice_analysis(World *world, Arena *arena, const SourceFiles *checked) {
    const Analysis *analysis = gdj_root_analysis(world->root);
    uint64_t header_changes = analysis->registration.program->header_changes;
    uint64_t build_id = gdj_last_build_id(world->scenes->workspace, analysis->module);
    if (analysis != world->analysis || header_changes != world->header_changes)
        notice_classes(world, arena, checked);
    if (build_id != world->build_id)
        notify(world, TOPIC_LAST_BUILD);
    world->analysis = analysis;
    world->header_changes = header_changes;
    world->build_id = build_id;
}

// -- Reading

static void index_sections(SceneFile *file, SectionKind kind, Map *by_id) {
    uint32_t count = 0;
    VEC_EACH (section, file->scene->sections)
        count += section->kind == kind;
    if (count)
        gdj_map_reserve(file->parsed, by_id, count + 1);
    VEC_EACH (section, file->scene->sections)
        if (section->kind == kind)
            gdj_map_put(file->parsed, by_id, gdj_attribute_text(section, "id"), section);
}

static void parse(SceneFile *file) {
    if (file->editor_text.data && !file->next_parsed) {
        file->next_parsed = gdj_arena_new();
        file->editor_text = gdj_str_copy(file->next_parsed, file->editor_text);
    }
    gdj_arena_free(file->parsed);
    file->parsed = file->next_parsed;
    file->next_parsed = NULL;
    file->externals = file->sub_resources = (Map){0};
    file->scene = NULL;
    file->text = (Str){0};
    if (!gdj_resource_at(file->world->root, file->path))
        return;
    file->parsed = file->parsed ? file->parsed : gdj_arena_new_tight(sizeof(Scene));
    file->scene = file->editor_text.data ? gdj_parse_scene(file->parsed, file->path, file->editor_text)
                                         : gdj_read_scene(file->parsed, file->path);
    index_sections(file, SECTION_EXT_RESOURCE, &file->externals);
    index_sections(file, SECTION_SUB_RESOURCE, &file->sub_resources);
}

typedef struct {
    const SceneFiles *files;
    atomic_uint next;
} Batch;

static void parse_share(void *work) {
    Batch *batch = work;
    for (unsigned i; (i = atomic_fetch_add(&batch->next, 1)) < batch->files->count;)
        parse(batch->files->items[i]);
}

static void read_files(Scenes *scenes) {
    gdj_run_on_cores(scenes->unread.count, parse_share, &(Batch){.files = &scenes->unread});
    VEC_EACH (unread, scenes->unread) {
        SceneFile *file = *unread;
        Uid uid = file->scene ? gdj_uid_from_text(file->scene->uid) : NO_UID;
        if (uid != file->uid)
            note_new_uids(file->world);
        file->uid = uid;
        file->is_unread = false;
        outdate(file);
    }
}

// -- Resolving

static void forget_resolution(SceneFile *file) {
    gdj_stop_watches(&file->watches);
    gdj_arena_free(file->resolved);
    file->resolved = NULL;
    file->root = NULL;
    file->uses = (Uses){0};
    file->remarks = (Remarks){0};
    file->world->scenes->unlinked_changes += file->has_unlinked_uses;
    file->is_outdated = file->has_unlinked_uses = file->instances_itself = false;
}

static void resolve_outdated(Scenes *scenes) {
    for (uint32_t i = 0; i < scenes->outdated.count; i++)
        notify(scenes->outdated.items[i]->world, scenes->outdated.items[i]->path);
    VEC_EACH (file, scenes->outdated) {
        forget_resolution(*file);
        VEC_PUSH(scenes->arena, scenes->changed, (*file)->path);
    }
    gdj_drop_index(&scenes->uses_by_scene);
    gdj_drop_index(&scenes->uses_by_class);
    gdj_resolve_scenes(&scenes->outdated);
    scenes->outdated.count = 0;
    VEC_EACH (world, scenes->worlds)
        gdj_sweep_topics(&(*world)->topics);
}

static void update(void *survey, Arena *arena, const SourceFiles *checked, StrVec *changed) {
    Scenes *scenes = survey;
    scenes->update_count++;
    scenes->changed.count = 0;
    bool has_flipped = scenes->worlds.count && notice_damage(scenes, arena, checked);
    VEC_EACH (world, scenes->worlds) {
        notice_files(*world, arena);
        notice_sources(*world, checked);
        notice_analysis(*world, arena, checked);
        if (has_flipped)
            notify(*world, TOPIC_DAMAGE);
    }
    if (scenes->unread.count)
        read_files(scenes);
    bool has_new_files = false;
    VEC_EACH_VALUE (world, scenes->worlds) {
        if (world->has_new_files)
            notify(world, TOPIC_FILES);
        has_new_files |= world->has_new_files;
        world->has_new_files = false;
    }
    scenes->scratch = gdj_arena_new();
    if (scenes->outdated.count)
        resolve_outdated(scenes);
    if (has_new_files || scenes->unread.count)
        gdj_find_circular_references(scenes, has_new_files ? &scenes->files : &scenes->unread);
    gdj_arena_free(scenes->scratch);
    scenes->scratch = NULL;
    scenes->unread.count = 0;
    VEC_EACH (path, scenes->changed)
        VEC_PUSH(arena, *changed, *path);
}

// -- Findings

static void list_paths(void *survey, Arena *arena, StrVec *paths) {
    const Scenes *scenes = survey;
    VEC_EACH_VALUE (file, scenes->files)
        if (file->scene)
            VEC_PUSH(arena, *paths, file->path);
}

static bool text_of(void *survey, Arena *arena, Str path, Str *text) {
    (void)arena;
    SceneFile *file = gdj_map_get(&((Scenes *)survey)->files_by_path, path);
    if (file && file->scene)
        *text = gdj_text_of_scene(file);
    return file && file->scene;
}

const SurveyKind gdj_scene_survey = {.start = start,
                                     .stop = stop,
                                     .reads = reads,
                                     .take = take,
                                     .update = update,
                                     .list_paths = list_paths,
                                     .add_findings = gdj_add_scene_findings,
                                     .add_fixes = gdj_add_scene_fixes,
                                     .text_of = text_of};
