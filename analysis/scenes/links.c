// Follows paths and UIDs as Godot does: a UID that is known wins.
#include "analysis/project/disk.h"
#include "analysis/scenes/world.h"

const SceneSection *gdj_referred_section(const SceneFile *file, const SavedValue *reference) {
    if (!reference || (reference->kind != SAVED_EXT_RESOURCE && reference->kind != SAVED_SUB_RESOURCE))
        return NULL;
    return gdj_map_get(reference->kind == SAVED_EXT_RESOURCE ? &file->externals : &file->sub_resources,
                       gdj_saved_text(reference));
}

bool gdj_is_jvm_script(Str path) {
    return gdj_is_script_kind(gdj_resource_kind(path));
}

bool gdj_is_virtual(const SavedValue *path) {
    return path && gdj_str_starts_with(gdj_saved_text(path), STR(JVM_SCHEME));
}

// -- UIDs that are written down.

static void index_uid(LazyIndex *index, Uid uid, const Resource *resource) {
    if (uid == NO_UID || !resource)
        return;
    MapEntry *entry = gdj_map_entry(index->arena, &index->map, gdj_uid_text(index->arena, uid));
    entry->value = entry->value ? entry->value : (void *)resource;
}

static void index_uids(const SceneFile *file, LazyIndex *index) {
    enum { LONGEST_UID_FILE = 64 };
    World *world = file->world;
    index->arena = gdj_arena_new();
    for (ResourceKind kind = RESOURCE_SCENE; kind <= RESOURCE_TEXT; kind++)
        VEC_EACH (resource, gdj_resources_of_kind(world->root, kind)) {
            const SceneFile *scene = gdj_map_get(&world->scenes->files_by_path, (*resource)->path);
            index_uid(index, scene->uid, *resource);
        }
    VEC_EACH (resource, gdj_resources_of_kind(world->root, RESOURCE_UID)) {
        Str owner = gdj_str_before_last((*resource)->path, '.'), text;
        if ((gdj_attaches_by_gdj(file) || !gdj_is_jvm_script(owner)) &&
            !gdj_read_head(index->arena, (*resource)->path, LONGEST_UID_FILE, &text))
            index_uid(index, gdj_uid_from_text(gdj_str_trim(text)), gdj_resource_at(world->root, owner));
    }
}

static const Resource *resource_by_uid(const SceneFile *file, Uid uid) {
    LazyIndex *index = &file->world->paths_by_uid;
    const Resource *script = gdj_script_by_uid(file->world->root, uid);
    if (script)
        return script;
    if (!index->arena)
        index_uids(file, index);
    return gdj_map_get(&index->map, gdj_uid_text(gdj_scratch_of(file), uid));
}

// Files of other kinds are not read, so their paths are believed.
static bool may_have_uid(const SceneFile *file, const Resource *resource, Uid uid) {
    const SceneFile *scene = gdj_map_get(&file->world->scenes->files_by_path, resource->path);
    if (!scene && !gdj_is_script_kind(resource->kind))
        return true;
    return scene ? scene->uid == uid
                 : !gdj_attaches_by_gdj(file) &&
                       gdj_script_uid(gdj_scanned_name(resource), resource->path) == uid;
}

typedef struct {
    Str path; // On disk, perhaps in the scratch. Empty if none is written, and the UID is not known.
    const Resource *resource;
    LookupResult result;
    Uid sought_uid; // NO_UID if the path settled it.
    bool has_stale_path;
} Destination;

static Destination destination_of(const SceneFile *referrer, const SavedValue *path, const SavedValue *uid) {
    GodotRoot *root = referrer->world->root;
    Str written = path && gdj_saved_text(path).length
                      ? gdj_disk_path(gdj_scratch_of(referrer), root, gdj_saved_text(path), referrer->path)
                      : STR("");
    const Resource *at_path = gdj_resource_at(root, written);
    Uid number = uid ? gdj_uid_from_text(gdj_saved_text(uid)) : NO_UID;
    number = number != NO_UID && at_path && may_have_uid(referrer, at_path, number) ? NO_UID : number;
    const Resource *by_uid = number == NO_UID ? NULL : resource_by_uid(referrer, number);
    ResourceLookup lookup = {LOOKUP_FOUND, by_uid ? by_uid : at_path};
    lookup = lookup.resource ? lookup : gdj_find_resource(root, written);
    return (Destination){lookup.resource ? lookup.resource->path : written, lookup.resource, lookup.result,
                         number, by_uid && by_uid != at_path && written.length};
}

static Destination follow(SceneFile *file, const SceneFile *referrer, const SavedValue *path,
                          const SavedValue *uid) {
    Destination destination = destination_of(referrer, path, uid);
    if (destination.sought_uid != NO_UID)
        gdj_depend_on(file, gdj_uid_text(gdj_scratch_of(file), destination.sought_uid));
    if (destination.sought_uid != NO_UID || destination.result != LOOKUP_FOUND)
        gdj_depend_on(file, TOPIC_FILES);
    if (destination.path.length)
        gdj_depend_on(file, destination.path);
    return destination;
}

// -- Scenes.

static SceneFile *readable_scene(const World *world, Str path) {
    SceneFile *file = gdj_map_get(&world->scenes->files_by_path, path);
    return file && file->world == world && file->scene && file->scene->sections.count ? file : NULL;
}

SceneFile *gdj_referred_file(const SceneFile *file, const SceneSection *section) {
    const SavedValue *path = gdj_saved_value(&section->attributes, "path");
    if (!path || !gdj_is_scene_kind(gdj_resource_kind(gdj_saved_text(path))))
        return NULL;
    return readable_scene(file->world,
                          destination_of(file, path, gdj_saved_value(&section->attributes, "uid")).path);
}

SceneFile *gdj_link_scene(SceneFile *file, const SceneFile *referrer, const SavedValue *path,
                          const SavedValue *uid) {
    Destination destination = follow(file, referrer, path, uid);
    if (destination.resource && destination.resource->kind == RESOURCE_TEXT)
        gdj_list_under(file, destination.path); // It may hold tracks that the scene plays.
    if (destination.result == LOOKUP_WRONG_CASE && file == referrer) {
        Str right = gdj_res_path(file->resolved, file->world->root, destination.path);
        gdj_add_remark(file, RULE_PATH_CASE_MISMATCH, SEVERITY_WARNING, path->text_span, WRONG_CASE_FORMAT,
                       STR_ARG(right))
            ->replacement = right;
    }
    if (destination.result == LOOKUP_MISSING && gdj_resource_kind(file->path) == RESOURCE_SETTINGS &&
        gdj_resource_kind(destination.path) == RESOURCE_SCENE)
        gdj_add_remark(
            file, RULE_BAD_AUTOLOAD, SEVERITY_ERROR, path->text_span,
            "there is no `%.*s`, so Godot skips this autoload; correct the path or remove the line",
            STR_ARG(gdj_saved_text(path)));
    return readable_scene(file->world, destination.path);
}

SceneFile *gdj_link_external(SceneFile *file, const SceneFile *referrer, const SavedValue *reference) {
    const SceneSection *section = gdj_referred_section(referrer, reference);
    if (!section || section->kind != SECTION_EXT_RESOURCE)
        return NULL;
    SectionTarget *target = file == referrer ? gdj_target_of(file, section) : &(SectionTarget){0};
    if (!target->is_followed)
        target->scene = gdj_link_scene(file, referrer, gdj_saved_value(&section->attributes, "path"),
                                       gdj_saved_value(&section->attributes, "uid"));
    target->is_followed = true;
    return target->scene;
}

// -- Scripts.

static bool link_class(ScriptLink *link, Str qualified_name) {
    Analysis *analysis = gdj_analysis_of(link->scene);
    link->class_name = gdj_str_copy(link->scene->resolved, qualified_name);
    const ScriptApi *api = gdj_api_named(analysis, link->class_name, analysis->mode);
    if (!api) {
        if (qualified_name.length)
            gdj_depend_on(link->scene, gdj_class_topic(gdj_scratch_of(link->scene), qualified_name));
        return false;
    }
    link->status = LINK_CLASS;
    link->is_damaged |= !gdj_watch_family(link->scene, api);
    Class *class = gdj_declaration_named(analysis, link->class_name, NULL).class;
    link->is_open = link->is_damaged || gdj_may_be_processed(analysis, class) ||
                    gdj_outcome(api->verdict) == OUTCOME_UNKNOWN ||
                    gdj_header(analysis->registration.program, class)->unknown_supertype;
    return true;
}

static bool is_any_source_damaged(SceneFile *file) {
    gdj_depend_on(file, TOPIC_DAMAGE);
    return file->world->scenes->damaged_count > 0;
}

// Only a dependency's class has no source. The releases that read source keep its .gdj in a folder of that
// name.
static bool may_be_from_dependency(const Module *module, Str path) {
    return gdj_resource_kind(path) == RESOURCE_GDJ &&
           (!gdj_target_has(gdj_target(module->target), TRAIT_READS_SOURCE) ||
            gdj_str_contains(path, STR("/dependencies/")));
}

// The class may be half typed, named by a setting that is not known, or in a library that has not been found.
static bool may_be_hidden(SceneFile *file, Str path) {
    const Module *module = gdj_analysis_of(file)->module;
    return module->name_mode_origin.kind == ORIGIN_COMPUTED ||
           (module->has_external_dependencies && may_be_from_dependency(module, path)) ||
           is_any_source_damaged(file);
}

static void link_by_registered_name(ScriptLink *link, Str path) {
    if (!link_class(link, gdj_registered_class(link->scene, gdj_file_stem(path))))
        link->status = may_be_hidden(link->scene, path) ? LINK_UNKNOWN : LINK_MISSING;
}

static const Resource *registration_file(GodotRoot *root, Str qualified_name) {
    VEC_EACH (file, gdj_files_named(root, qualified_name))
        if ((*file)->kind == RESOURCE_GDJ)
            return *file;
    return NULL;
}

// A build writes the file anew, unless its class already has one elsewhere or, from 0.17 on, is the project's
// own.
static void link_absent_gdj(ScriptLink *link) {
    link_by_registered_name(link, link->file);
    if (link->status != LINK_CLASS)
        return;
    bool is_written = gdj_attaches_by_gdj(link->scene) || gdj_link_api(link)->is_from_dependency;
    if (!is_written || registration_file(link->scene->world->root, link->class_name)) {
        link->status = LINK_MISSING;
        link->is_doubtful = is_written;
    }
}

// Before 0.17 a source stands for the one script that it declares.
static Str only_script_in(const ScriptLink *link, const ModuleFile *source) {
    Analysis *analysis = gdj_analysis_of(link->scene);
    ScriptApis apis = gdj_file_apis(gdj_scratch_of(link->scene), analysis, source, analysis->mode);
    uint32_t selected = 0;
    const ScriptApi *script = apis.count == 1 ? apis.items[0] : NULL;
    VEC_EACH (api, apis)
        if (gdj_is_selected((*api)->verdict))
            script = ++selected == 1 ? *api : NULL;
    return script ? script->qualified_name : STR("");
}

static void link_file(ScriptLink *link, const Resource *resource) {
    const ModuleFile *source = gdj_map_get(&gdj_analysis_of(link->scene)->files_by_path, link->file);
    if (resource->kind == RESOURCE_GDJ) {
        if (!link_class(link, gdj_scanned_name(resource)) && !may_be_hidden(link->scene, link->file))
            link->status = LINK_UNBOUND;
        return;
    }
    link->is_damaged = !gdj_watch_source(link->scene, link->file);
    if (gdj_attaches_by_gdj(link->scene)) {
        if (source)
            link_class(link, only_script_in(link, source));
    } else if (!link_class(link, gdj_scanned_name(resource)) && !link->is_damaged) {
        link->status = LINK_UNBOUND;
        link->is_doubtful = !source || source->role != ROLE_SCRIPT;
    }
}

ScriptLink *gdj_link_script(SceneFile *file, const SavedValue *path, const SavedValue *uid) {
    Destination destination = follow(file, file, path, uid);
    bool is_virtual = destination.path.length == 0 && gdj_is_virtual(path);
    bool is_lost_uid = !path && destination.path.length == 0 && !gdj_attaches_by_gdj(file);
    const Resource *resource = destination.resource;
    if (!is_virtual && !is_lost_uid &&
        !(resource ? gdj_is_script_kind(resource->kind) : gdj_is_jvm_script(destination.path)))
        return NULL;
    ScriptLink *link = NEW(file->resolved, ScriptLink);
    *link = (ScriptLink){file,
                         LINK_UNKNOWN,
                         path,
                         uid,
                         .file = resource ? resource->path : gdj_str_copy(file->resolved, destination.path),
                         .class_name = STR(""),
                         .is_doubtful = is_lost_uid, // It may be that of a file that is not read.
                         .has_wrong_case = destination.result == LOOKUP_WRONG_CASE,
                         .has_stale_path = destination.has_stale_path};
    // A source below a .gdignore comes and goes without any change to Godot's list.
    if (!resource && gdj_resource_kind(link->file) == RESOURCE_SOURCE)
        gdj_watch_source(file, link->file);
    if (is_virtual)
        link_by_registered_name(link, gdj_saved_text(path));
    else if (resource)
        link_file(link, resource);
    else if (destination.result == LOOKUP_MISSING && gdj_resource_kind(link->file) == RESOURCE_GDJ)
        link_absent_gdj(link);
    else if (destination.result == LOOKUP_MISSING && !(uid && is_any_source_damaged(file)))
        link->status = LINK_MISSING;
    return link;
}

static Str package_folders(Arena *arena, Str qualified_name) {
    StrBuilder folders = {.arena = arena};
    for (Str rest = gdj_str_before_last(qualified_name, '.'); rest.length;) {
        gdj_append_char(&folders, '/');
        gdj_append(&folders, gdj_str_cut(&rest, '.'));
    }
    return gdj_built(&folders);
}

Str gdj_future_gdj(Arena *arena, const ScriptLink *old, const ScriptApi *api) {
    const Resource *written = registration_file(old->scene->world->root, api->qualified_name);
    if (written)
        return written->path;
    Str folder = gdj_path_parent(old->file), package = package_folders(arena, old->class_name);
    if (package.length && gdj_str_ends_with(folder, package))
        folder = gdj_str_concat(arena, gdj_str_slice(folder, 0, folder.length - package.length),
                                package_folders(arena, api->qualified_name));
    return gdj_str_format(arena, "%.*s/%.*s.gdj", STR_ARG(folder), STR_ARG(api->registered_name));
}
