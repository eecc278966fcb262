// Points scenes at a class after it, or its file, has a new name.
#include "analysis/project/disk.h"
#include "analysis/scenes/rename_parts.h"

// The uses through links that lead nowhere, and are written alike.
typedef struct {
    SceneUses uses;
    ClassFate fate;
} Orphans;
typedef VEC(Orphans *) OrphanGroups;

typedef struct {
    Map by_spelling;
    OrphanGroups all;
    Map by_class; // The OrphanGroups that certainly meant each.
} Orphanage;

bool gdj_is_gdj_game(const GodotRoot *root) {
    return gdj_has_trait(&gdj_root_analysis(root)->registration, TRAIT_ATTACHES_BY_GDJ);
}

Outline gdj_outline_at(Renames *renames, const ScriptLink *link) {
    Str text;
    bool is_read =
        gdj_resource_kind(link->file) == RESOURCE_GDJ && !gdj_read_file(renames->arena, link->file, &text);
    return is_read ? gdj_outline_of_gdj(renames->arena, text) : (Outline){0};
}

static bool is_virtual(const ScriptLink *link) {
    return link->path && gdj_str_starts_with(link->path->text, STR("jvm://"));
}

// The file of the link's kind that has the class. Empty if there is none, or several.
static Str file_for(Renames *renames, const ScriptLink *link, const ScriptApi *api) {
    GodotRoot *root = gdj_scene_root(link->scene);
    bool wants_gdj =
        link->path ? gdj_resource_kind(link->path->text) == RESOURCE_GDJ : api->is_from_dependency;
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
    return is_virtual(link) || ((link->path || !gdj_is_gdj_game(gdj_scene_root(link->scene))) &&
                                file_for(renames, link, api).length);
}

static bool has_stale_uid(const ScriptLink *link) {
    return link->uid && link->file.length && !gdj_is_gdj_game(gdj_scene_root(link->scene)) &&
           gdj_uid_from_text(link->uid->text) != gdj_script_uid(link->class_name, link->file);
}

bool gdj_is_outdated(const SceneUse *use) {
    const ScriptApi *api = gdj_used_kind(use->kind) == KIND_CLASS ? gdj_link_api(use->script) : NULL;
    if (!api || !gdj_is_selected(api->verdict) || use->script->has_wrong_case)
        return false;
    if (use->kind == USE_SCRIPT_CLASS)
        return !api->has_unknowns && !gdj_str_equal(use->name, api->registered_name);
    return use->kind == USE_REFERENCE && has_stale_uid(use->script);
}

// A source that is there but unbound needs mending itself, while a .gdj only outlives its class.
static bool is_orphan(const ScriptLink *link) {
    return link->status == LINK_MISSING ||
           (link->status == LINK_UNBOUND && gdj_resource_kind(link->file) == RESOURCE_GDJ);
}

static Str spelling_of(Arena *arena, const ScriptLink *link) {
    Str path = link->file.length ? link->file : link->path ? link->path->text : STR("");
    return gdj_str_format(arena, "%.*s %.*s", STR_ARG(link->uid ? link->uid->text : STR("")), STR_ARG(path));
}

// Two missing files cannot both have become one class.
static void doubt_rivals(OrphanGroups *groups) {
    Str file = STR("");
    bool has_rivals = false;
    VEC_EACH (group, *groups) {
        Str other = (*group)->uses.items[0]->script->file;
        has_rivals |= file.length && other.length && !gdj_str_equal(file, other);
        file = other.length ? other : file;
    }
    VEC_EACH (group, *groups)
        (*group)->fate.is_sure = !has_rivals;
    groups->count = has_rivals ? 0 : groups->count;
}

static void judge_orphans(Renames *renames, Orphanage *orphanage) {
    Arena *arena = renames->arena;
    VEC(OrphanGroups *) claims = {0};
    VEC_EACH (group, orphanage->all) {
        (*group)->fate = gdj_class_fate(renames, (*group)->uses);
        if (!(*group)->fate.is_sure)
            continue;
        MapEntry *entry =
            gdj_map_entry(arena, &orphanage->by_class, (*group)->fate.classes.items[0]->qualified_name);
        if (!entry->value)
            VEC_PUSH(arena, claims, entry->value = NEW(arena, OrphanGroups));
        VEC_PUSH(arena, *(OrphanGroups *)entry->value, *group);
    }
    VEC_EACH (groups, claims)
        doubt_rivals(*groups);
}

static const Orphanage *orphanage_of(Renames *renames, const GodotRoot *root) {
    Arena *arena = renames->arena;
    void **answer = gdj_answer(renames, root, "orphans");
    if (*answer)
        return *answer;
    Orphanage *orphanage = *answer = NEW(arena, Orphanage);
    VEC_EACH (use, gdj_unlinked_uses(renames->scenes, arena)) {
        if (gdj_scene_root((*use)->scene) != root || !is_orphan((*use)->script))
            continue;
        MapEntry *entry = gdj_map_entry(arena, &orphanage->by_spelling, spelling_of(arena, (*use)->script));
        if (!entry->value)
            VEC_PUSH(arena, orphanage->all, entry->value = NEW(arena, Orphans));
        VEC_PUSH(arena, ((Orphans *)entry->value)->uses, *use);
    }
    judge_orphans(renames, orphanage);
    return orphanage;
}

static const Orphans *orphans_like(Renames *renames, const ScriptLink *link) {
    const Orphanage *orphanage = orphanage_of(renames, gdj_scene_root(link->scene));
    return gdj_map_get(&orphanage->by_spelling, spelling_of(renames->arena, link));
}

const ScriptApi *gdj_class_of_orphan(Renames *renames, const ScriptLink *link) {
    const Orphans *group = orphans_like(renames, link);
    return group && group->fate.is_sure ? group->fate.classes.items[0] : NULL;
}

SceneUses gdj_uses_left_behind(Renames *renames, const GodotRoot *root, Str qualified_name) {
    const OrphanGroups *groups = gdj_map_get(&orphanage_of(renames, root)->by_class, qualified_name);
    SceneUses uses = {0};
    for (uint32_t i = 0; groups && i < groups->count; i++)
        VEC_EACH (use, groups->items[i]->uses)
            if (gdj_used_kind((*use)->kind) == KIND_CLASS)
                VEC_PUSH(renames->arena, uses, *use);
    return uses;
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
    if (!gdj_str_equal(value->text, text))
        list_in_gdscript(repointing, gdj_scene_root(use->scene), value->text);
    gdj_draft_string(&repointing->draft, use->path, value->text_span, value->text, text);
}

// The editor notes the script of a node that was created by its class's name.
static void change_uid(Repointing *repointing, const SceneUse *use, Str uid) {
    const SavedValue *old = use->script->uid;
    change(repointing, use, old, uid);
    VEC_EACH (section, gdj_scene_at(repointing->renames->scenes, use->path)->sections) {
        const SceneEntry *noted = gdj_scene_entry(&section->keys, "metadata/_custom_type_script");
        if (noted && noted->value.kind == SAVED_STRING && gdj_str_equal(noted->value.text, old->text))
            change(repointing, use, &noted->value, uid);
    }
}

static Str new_path(const Repointing *repointing, const ScriptLink *link, Str file) {
    Arena *arena = repointing->draft.arena;
    const ScriptApi *api = repointing->api;
    if (is_virtual(link))
        return gdj_str_format(arena, "jvm://%.*s.%.*s", STR_ARG(api->registered_name),
                              STR_ARG(gdj_str_after_last(link->path->text, '.')));
    return gdj_str_contains(link->path->text, STR("://"))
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
        gdj_draft_string(&repointing->draft, use->path, type->value.text_span, type->value.text,
                         STR("Script"));
    Str stem = link->path ? gdj_str_before_last(gdj_path_name(link->path->text), '.') : STR("");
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
static const Fix *repointing_fix(Renames *renames, const GodotRoot *root, const ScriptApi *api,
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
        repoint(&repointing, gdj_uses_left_behind(renames, root, api->qualified_name));
        repoint(&repointing, gdj_uses_of_class(renames->scenes, arena, api->qualified_name));
    }
    Str title = gdj_str_format(arena, "Point the script at `%.*s`", STR_ARG(api->qualified_name));
    return *answer = gdj_finish_draft(&repointing.draft, title, !chosen);
}

void gdj_add_link_fixes(Renames *renames, Arena *arena, const SceneUse *use, Fixes *fixes) {
    const GodotRoot *root = gdj_scene_root(use->scene);
    if (gdj_is_outdated(use))
        gdj_offer_fix(arena, fixes, repointing_fix(renames, root, gdj_link_api(use->script), NULL));
    if (gdj_used_kind(use->kind) != KIND_CLASS || !is_orphan(use->script))
        return;
    const Orphans *group = orphans_like(renames, use->script);
    for (uint32_t i = 0; group && i < group->fate.classes.count && i < MOST_CHOICES; i++)
        gdj_offer_fix(
            arena, fixes,
            repointing_fix(renames, root, group->fate.classes.items[i], group->fate.is_sure ? NULL : group));
}
