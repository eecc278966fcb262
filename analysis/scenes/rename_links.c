// Points scenes at a class after it, or its file, has a new name.
#include "analysis/project/disk.h"
#include "analysis/scenes/rename_parts.h"

// The file of the link's kind that has the class. Empty if there is none, or several.
static Str file_for(Renames *renames, const ScriptLink *link, const ScriptApi *api) {
    GodotRoot *root = gdj_scene_root(link->scene);
    bool wants_gdj =
        link->path ? gdj_resource_kind(gdj_saved_text(link->path)) == RESOURCE_GDJ : api->is_from_dependency;
    Str found = STR("");
    VEC_EACH (file, gdj_files_named(root, api->qualified_name)) {
        if (((*file)->kind == RESOURCE_GDJ) != wants_gdj)
            continue;
        if (found.length)
            return STR("");
        found = (*file)->path;
    }
    return found.length || !wants_gdj || !gdj_is_gdj_game(root) ? found
                                                                : gdj_future_gdj(renames->arena, link, api);
}

bool gdj_can_link(Renames *renames, const ScriptLink *link, const ScriptApi *api) {
    return gdj_is_virtual(link->path) || ((link->path || !gdj_is_gdj_game(gdj_scene_root(link->scene))) &&
                                          file_for(renames, link, api).length);
}

static bool has_stale_uid(const ScriptLink *link) {
    return link->uid && link->file.length && !gdj_is_gdj_game(gdj_scene_root(link->scene)) &&
           gdj_uid_from_text(gdj_saved_text(link->uid)) != gdj_script_uid(link->class_name, link->file);
}

bool gdj_is_outdated(const SceneUse *use) {
    bool may_be = use->kind == USE_SCRIPT_CLASS || (use->kind == USE_REFERENCE && has_stale_uid(use->script));
    const ScriptApi *api = may_be ? gdj_link_api(use->script) : NULL;
    if (!api || !gdj_is_selected(api->verdict) || use->script->has_wrong_case)
        return false;
    return use->kind == USE_REFERENCE ||
           (!api->has_unknowns && !gdj_str_equal(use->name, api->registered_name));
}

typedef struct {
    Renames *renames;
    const ScriptApi *api;
    FixDraft draft;
    Map listed; // The old names that have been sought in GDScript.
} Repointing;

static void list_in_gdscript(Repointing *repointing, GodotRoot *root, Str old) {
    Arena *arena = repointing->draft.arena;
    MapEntry *entry = gdj_map_entry(arena, &repointing->listed, old);
    if (!entry->value && old.length)
        gdj_add_gdscript_uses(repointing->renames->gdscript, arena, root, MENTION_CLASS, old,
                              &repointing->draft.fix.leftovers);
    entry->value = repointing;
}

static void change(Repointing *repointing, const SceneUse *use, const SavedValue *value, Str text) {
    if (!gdj_str_equal(gdj_saved_text(value), text))
        list_in_gdscript(repointing, gdj_scene_root(use->scene), gdj_saved_text(value));
    gdj_draft_string(&repointing->draft, gdj_use_path(use), value->text_span, gdj_saved_text(value), text);
}

typedef VEC(const SavedValue *) SavedValues;

// The values of CUSTOM_TYPE_KEY in the use's file, by their UIDs.
static const Map *noted_uids(Renames *renames, const SceneUse *use) {
    Arena *arena = renames->arena;
    void **answer = gdj_answer(renames, gdj_scene_root(use->scene), "noted %.*s", STR_ARG(gdj_use_path(use)));
    if (*answer)
        return *answer;
    Map *by_uid = *answer = NEW(arena, Map);
    VEC_EACH (section, gdj_scene_at(renames->scenes, gdj_use_path(use))->sections) {
        const SavedValue *noted = gdj_saved_value(&section->keys, CUSTOM_TYPE_KEY);
        SavedValues *values =
            noted && noted->kind == SAVED_STRING ? gdj_list_at(arena, by_uid, gdj_saved_text(noted)) : NULL;
        if (values)
            VEC_PUSH(arena, *values, noted);
    }
    return by_uid;
}

static void change_uid(Repointing *repointing, const SceneUse *use, Str uid) {
    change(repointing, use, use->script->uid, uid);
    const SavedValues *noted =
        gdj_map_get(noted_uids(repointing->renames, use), gdj_saved_text(use->script->uid));
    for (uint32_t i = 0; noted && i < noted->count; i++)
        change(repointing, use, noted->items[i], uid);
}

static Str new_path(const Repointing *repointing, const ScriptLink *link, Str file) {
    Arena *arena = repointing->draft.arena;
    const ScriptApi *api = repointing->api;
    if (gdj_is_virtual(link->path))
        return gdj_str_format(arena, JVM_SCHEME "%.*s.%.*s", STR_ARG(api->registered_name),
                              STR_ARG(gdj_str_after_last(gdj_saved_text(link->path), '.')));
    return gdj_str_contains(gdj_saved_text(link->path), STR("://"))
               ? gdj_res_path(arena, gdj_scene_root(link->scene), file)
               : gdj_path_relative(arena, gdj_path_parent(gdj_scene_path(link->scene)), file);
}

static void repoint_link(Repointing *repointing, const SceneUse *use) {
    const ScriptLink *link = use->script;
    const ScriptApi *api = repointing->api;
    GodotRoot *root = gdj_scene_root(link->scene);
    bool is_linked = link->status == LINK_CLASS;
    Str file = is_linked ? link->file : file_for(repointing->renames, link, api);
    if (link->path && (!is_linked || link->has_stale_path))
        change(repointing, use, link->path, new_path(repointing, link, file));
    if (link->uid && file.length && !gdj_is_gdj_game(root))
        change_uid(repointing, use,
                   gdj_uid_text(repointing->draft.arena, gdj_script_uid(api->qualified_name, file)));
    // A type such as `JavaScript` would be wrong for another language's file.
    const SceneEntry *type =
        use->kind == USE_REFERENCE ? gdj_scene_entry(&use->section->attributes, "type") : NULL;
    if (type && link->file.length &&
        !gdj_str_equal(gdj_str_after_last(file, '.'), gdj_str_after_last(link->file, '.')))
        gdj_draft_string(&repointing->draft, gdj_use_path(use), type->value.text_span,
                         gdj_saved_text(&type->value), STR("Script"));
    Str stem = gdj_written_stem(link);
    if (!is_linked && !gdj_str_equal(stem, api->registered_name))
        list_in_gdscript(repointing, root, stem);
}

static void repoint(Repointing *repointing, SceneUses uses) {
    VEC_EACH (item, uses) {
        const SceneUse *use = *item;
        const ScriptLink *link = use->script;
        if (link->status == LINK_CLASS && !gdj_str_equal(link->class_name, repointing->api->qualified_name))
            continue; // A subclass.
        if (use->kind == USE_SCRIPT_CLASS)
            change(repointing, use, &use->entry->value, repointing->api->registered_name);
        else if (use->kind == USE_REFERENCE ||
                 (use->kind == USE_SCRIPT && use->section->kind == SECTION_AUTOLOAD))
            repoint_link(repointing, use);
    }
}

// `chosen` is a group for which the class is only a guess, or NULL.
static const Fix *repointing_fix(Renames *renames, GodotRoot *root, const ScriptApi *api,
                                 const Orphans *chosen) {
    Arena *arena = renames->arena;
    void **answer =
        gdj_answer(renames, root, "repoint %p %.*s", (const void *)chosen, STR_ARG(api->qualified_name));
    if (*answer)
        return *answer;
    Repointing repointing = {.renames = renames, .api = api, .draft.arena = arena};
    if (chosen) {
        repoint(&repointing, chosen->uses);
    } else {
        repoint(&repointing, gdj_uses_left_behind(renames, root, api));
        repoint(&repointing, gdj_uses_of_member(renames->scenes, api->qualified_name, KIND_CLASS, STR("")));
    }
    Str title = gdj_str_format(arena, "Point the script at `%.*s`", STR_ARG(api->qualified_name));
    return *answer = gdj_finish_draft(&repointing.draft, title, !chosen);
}

void gdj_add_link_fixes(Renames *renames, Arena *arena, const SceneUse *use, Fixes *fixes) {
    GodotRoot *root = gdj_scene_root(use->scene);
    if (gdj_is_outdated(use))
        gdj_offer_fix(arena, fixes, repointing_fix(renames, root, gdj_link_api(use->script), NULL));
    const Orphans *group =
        gdj_used_kind(use->kind) == KIND_CLASS ? gdj_orphans_like(renames, use->script) : NULL;
    for (uint32_t i = 0; group && i < group->fate.classes.count && i < MOST_CHOICES; i++)
        gdj_offer_fix(
            arena, fixes,
            repointing_fix(renames, root, group->fate.classes.items[i], group->fate.is_sure ? NULL : group));
}
