// Scenes used to attach a generated .gdj file. They now attach the source, whose UID follows from its class.
#include "analysis/migration/migrator.h"
#include "analysis/project/disk.h"
#include "analysis/scenes/uses.h"

// Where a scene is to find a class from now on.
typedef struct {
    Str path;
    Str uid; // Empty for a `jvm://` path.
    bool is_own;
} Address;

typedef struct {
    Migrator *migrator;
    Arena *arena;
    const Move *move;
    GodotRoot *old_root, *root;
    Map addresses; // By a script's old path on disk, and by its old UID.
} Repointing;

static bool is_gdj(Str path) {
    return gdj_resource_kind(path) == RESOURCE_GDJ;
}

static bool is_bound_to_source(const Repointing *repointing, const ScriptApi *api) {
    const Resource *source = gdj_resource_at(repointing->root, api->path);
    return source && gdj_str_equal(gdj_scanned_name(source), api->qualified_name);
}

// NULL if the class is not a script, and its source could not stand for it if it became one.
static const Address *address_of(const Repointing *repointing, Str class_name, Str old_path) {
    Arena *arena = repointing->arena;
    const ScriptApi *api =
        gdj_api_named(repointing->move->after, class_name, repointing->move->route.new_mode);
    if (!api || (gdj_outcome(api->verdict) == OUTCOME_NOT_SELECTED &&
                 (api->is_from_dependency || !is_bound_to_source(repointing, api))))
        return NULL;
    Address *address = NEW(arena, Address);
    Str file = api->is_from_dependency ? old_path : api->path;
    address->is_own = !api->is_from_dependency;
    if (api->is_from_dependency || is_bound_to_source(repointing, api)) {
        address->path = gdj_res_path(arena, repointing->root, file);
        address->uid = gdj_uid_text(arena, gdj_script_uid(class_name, file));
    } else {
        address->path = gdj_str_format(arena, JVM_SCHEME "%.*s.%.*s", STR_ARG(api->registered_name),
                                       STR_ARG(gdj_str_after_last(file, '.')));
    }
    return address;
}

static void learn_link(Repointing *repointing, const ScriptLink *link) {
    Arena *arena = repointing->arena;
    // A source could be attached before too, but under another UID.
    const Resource *source = gdj_resource_at(repointing->root, link->file);
    Str class_name = source && source->kind == RESOURCE_SOURCE ? gdj_scanned_name(source) : link->class_name;
    const Address *address = link->file.length ? address_of(repointing, class_name, link->file) : NULL;
    if (!address)
        return;
    gdj_map_put(arena, &repointing->addresses, gdj_str_copy(arena, link->file), address);
    if (link->uid)
        gdj_map_put(arena, &repointing->addresses, gdj_str_copy(arena, gdj_saved_text(link->uid)), address);
}

static Resources scenes_of(Arena *arena, GodotRoot *root) {
    Resources scenes = {0};
    for (ResourceKind kind = RESOURCE_SCENE; kind <= RESOURCE_SETTINGS; kind++)
        VEC_EACH (scene, gdj_resources_of_kind(root, kind))
            VEC_PUSH(arena, scenes, *scene);
    return scenes;
}

typedef struct {
    const Repointing *repointing;
    Str path;
    Draft draft; // Only its text and edits are used.
} SceneDraft;

static const Address *address_for(const SceneDraft *scene, Str written) {
    const Repointing *repointing = scene->repointing;
    Str file = gdj_disk_path(scene->draft.arena, repointing->root, written, scene->path);
    return gdj_map_get(&repointing->addresses, file.length ? file : written);
}

static void set_path(SceneDraft *scene, Span span, const Address *address) {
    Migrator *migrator = scene->repointing->migrator;
    gdj_replace(&scene->draft, span, gdj_escaped_for_scene(scene->draft.arena, address->path));
    if (address->uid.length == 0)
        gdj_add_note(
            migrator, gdj_migrated_file(migrator, scene->path, scene->draft.text), NOTE_SCENE_CHANGE,
            span.start,
            "Godot cannot tell this script's class from its source file, so it is attached by name, as "
            "`%.*s`; give the class a file of its own inside the Godot project, and attach that",
            STR_ARG(address->path));
}

static void repoint_resource(SceneDraft *scene, const SceneSection *section) {
    const SceneEntry *path = gdj_scene_entry(&section->attributes, "path"),
                     *uid = gdj_scene_entry(&section->attributes, "uid"),
                     *type = gdj_scene_entry(&section->attributes, "type");
    const Address *address = path ? address_for(scene, gdj_saved_text(&path->value)) : NULL;
    if (!address)
        return;
    if (address->is_own && is_gdj(gdj_saved_text(&path->value)))
        set_path(scene, path->value.text_span, address);
    if (uid && address->uid.length)
        gdj_replace(&scene->draft, uid->value.text_span, address->uid);
    else if (uid)
        gdj_remove(&scene->draft, (Span){uid->span.start, uid->value.span.end});
    if (type && address->is_own && gdj_str_is(gdj_saved_text(&type->value), "GdjScript"))
        gdj_replace(&scene->draft, type->value.text_span, STR("Script"));
}

// An autoload, or the UID by which a resource remembers its custom type.
static void repoint_key(SceneDraft *scene, const SceneSection *section, const SceneEntry *key) {
    bool is_autoload = section->kind == SECTION_AUTOLOAD;
    if (key->value.kind != SAVED_STRING || !(is_autoload || gdj_str_is(key->name, CUSTOM_TYPE_KEY)))
        return;
    uint32_t stars = gdj_str_starts_with(gdj_saved_text(&key->value), STR("*"));
    Span span = {key->value.text_span.start + stars, key->value.text_span.end};
    const Address *address = address_for(scene, gdj_str_from(gdj_saved_text(&key->value), stars));
    if (address && is_autoload && address->is_own)
        set_path(scene, span, address);
    else if (address && !is_autoload && address->uid.length)
        gdj_replace(&scene->draft, span, address->uid);
}

static void repoint_scene(const Repointing *repointing, Arena *arena, Str path) {
    Migrator *migrator = repointing->migrator;
    SceneDraft scene = {repointing, path, {.arena = arena}};
    if (gdj_read_large_file(arena, path, &scene.draft.text)) {
        // It is too large to rewrite. The survey's abridged text serves to list its scripts.
        gdj_known_file(migrator, path);
        return;
    }
    if (!gdj_str_contains(scene.draft.text, STR(".gdj")) &&
        !gdj_str_contains(scene.draft.text, STR("uid://")))
        return;
    VEC_EACH (section, gdj_parse_scene(arena, path, scene.draft.text)->sections) {
        if (section->kind == SECTION_EXT_RESOURCE)
            repoint_resource(&scene, section);
        VEC_EACH (key, section->keys)
            repoint_key(&scene, section, key);
    }
    if (scene.draft.edits.count)
        gdj_edit_file(migrator, gdj_migrated_file(migrator, path, scene.draft.text), &scene.draft.edits);
}

static void remove_file(const Repointing *repointing, Str path) {
    Str text;
    if (gdj_read_file(repointing->arena, path, &text) || text.length == 0)
        return;
    MigratedFile *file = gdj_migrated_file(repointing->migrator, path, text);
    file->is_removed = true;
    file->text = STR("");
    gdj_workspace_set_text(repointing->migrator->after, path, file->text);
}

// The next full build would delete them too. Until then each would be a second file for its class.
static void remove_own_gdj_files(Repointing *repointing) {
    Arena *arena = repointing->arena;
    VEC_EACH (file, gdj_resources_of_kind(repointing->old_root, RESOURCE_GDJ)) {
        const Address *address = address_of(repointing, gdj_scanned_name(*file), (*file)->path);
        if (!address || !address->is_own)
            continue;
        gdj_map_put(arena, &repointing->addresses, (*file)->path, address);
        remove_file(repointing, (*file)->path);
        remove_file(repointing, gdj_str_concat(arena, (*file)->path, STR(".uid")));
    }
}

// What is left is in code, or in a scene that could not be parsed.
static void note_mentions(const Repointing *repointing, Arena *arena, Str path) {
    Migrator *migrator = repointing->migrator;
    const MigratedFile *known = gdj_map_get(&migrator->files_by_path, path);
    Str text = known ? known->text : STR(""), scheme = STR("res://"), extension = STR(".gdj");
    if (!known && gdj_read_large_file(arena, path, &text))
        return;
    ptrdiff_t at;
    for (size_t from = 0; (at = gdj_str_find(gdj_str_from(text, from), scheme)) >= 0;) {
        size_t start = from + (size_t)at;
        from = start + strcspn(text.data + start, "\"'\n");
        Str written = gdj_str_slice(text, start, from);
        const Address *address =
            gdj_str_ends_with(written, extension)
                ? gdj_map_get(&repointing->addresses, gdj_disk_path(arena, repointing->root, written, path))
                : NULL;
        if (address && address->is_own)
            gdj_add_note(migrator, gdj_migrated_file(migrator, path, text), NOTE_SCENE_CHANGE,
                         (uint32_t)start, "`%.*s` is gone; write `%.*s`", STR_ARG(written),
                         STR_ARG(address->path));
    }
}

// Only one that is not compressed shows the paths in it.
static void note_if_binary_scene(const Repointing *repointing, Arena *arena, Str path) {
    if (!gdj_str_is_one_of(gdj_str_after_last(path, '.'), "scn res"))
        return;
    Str bytes;
    bool is_plain = !gdj_read_file(arena, path, &bytes) && gdj_str_starts_with(bytes, STR("RSRC"));
    if (!is_plain || gdj_str_contains(bytes, STR(".gdj")))
        gdj_add_note(repointing->migrator, gdj_migrated_file(repointing->migrator, path, STR("")),
                     is_plain ? NOTE_SCENE_CHANGE : NOTE_SETUP, 0,
                     "this file is binary, so it was not rewritten; %s",
                     is_plain ? "attach its script's source in the editor"
                              : "if it has a JVM script, attach the source in the editor");
}

static void visit_files(const Repointing *repointing, Resources files,
                        void (*visit)(const Repointing *, Arena *, Str)) {
    VEC_EACH (file, files) {
        Arena *arena = gdj_arena_new();
        visit(repointing, arena, (*file)->path);
        gdj_arena_free(arena);
    }
}

static void repoint_root(Repointing *repointing) {
    Scenes *scenes = gdj_scenes(repointing->migrator->before);
    Resources files = scenes_of(repointing->arena, repointing->old_root);
    VEC_EACH (file, files)
        VEC_EACH (use, gdj_uses_in_file(scenes, repointing->arena, (*file)->path))
            if ((*use)->kind == USE_REFERENCE || (*use)->kind == USE_SCRIPT)
                learn_link(repointing, (*use)->script);
    remove_own_gdj_files(repointing);
    visit_files(repointing, files, repoint_scene);
    visit_files(repointing, files, note_mentions);
    visit_files(repointing, gdj_resources_of_kind(repointing->root, RESOURCE_SOURCE), note_mentions);
    visit_files(repointing, gdj_resources_of_kind(repointing->root, RESOURCE_FOREIGN_SCRIPT), note_mentions);
    visit_files(repointing, gdj_resources_of_kind(repointing->root, RESOURCE_OTHER), note_if_binary_scene);
}

void gdj_repoint_scenes(Migrator *migrator) {
    // Both sides get the survey, so that their findings about scenes can be compared.
    gdj_scenes(migrator->before);
    gdj_scenes(migrator->after);
    VEC_EACH (move, migrator->moves) {
        Repointing repointing = {migrator,
                                 gdj_arena_new(),
                                 move,
                                 gdj_root_of_module(migrator->before, move->before->module),
                                 gdj_root_of_module(migrator->after, move->after->module),
                                 .addresses = {0}};
        if (repointing.old_root && repointing.root && gdj_changes_target(&move->route) &&
            gdj_target_has(gdj_target(move->route.from), TRAIT_ATTACHES_BY_GDJ))
            repoint_root(&repointing);
        gdj_arena_free(repointing.arena);
    }
}
