// Gathers the links that lead nowhere, and says which of them meant which class. There may be thousands, so
// one is judged only when it is asked about, or has a clue in common with a class that is.
#include "analysis/scenes/rename_parts.h"

#include <stdlib.h>

typedef struct {
    Orphans orphans;    // Its fate counts rivals only once it has been handed out.
    uint64_t judged_in; // The update for which the fate holds.
    uint32_t number;    // Groups are in the order of their first uses.
} Group;
typedef VEC(Group *) Groups;

typedef struct Orphanage {
    Map by_spelling;
    Groups all;
} Orphanage;

// A source that is there but unbound needs mending itself, while a .gdj only outlives its class.
static bool is_orphan(const ScriptLink *link) {
    return link->status == LINK_MISSING ||
           (link->status == LINK_UNBOUND && gdj_resource_kind(link->file) == RESOURCE_GDJ);
}

static Str spelling_of(Arena *arena, const ScriptLink *link) {
    Str path = link->file.length ? link->file : link->path ? gdj_saved_text(link->path) : STR("");
    return gdj_str_format(arena, "%p %.*s %.*s", (const void *)gdj_scene_root(link->scene),
                          STR_ARG(link->uid ? gdj_saved_text(link->uid) : STR("")), STR_ARG(path));
}

static const ScriptLink *link_of(const Group *group) {
    return group->orphans.uses.items[0]->script;
}

static Group *group_for(Arena *arena, Orphanage *orphanage, const ScriptLink *link) {
    MapEntry *entry = gdj_map_entry(arena, &orphanage->by_spelling, spelling_of(arena, link));
    if (!entry->value) {
        Group *group = entry->value = NEW(arena, Group);
        group->number = orphanage->all.count;
        VEC_PUSH(arena, orphanage->all, group);
    }
    return entry->value;
}

static const Orphanage *orphanage_of(Renames *renames) {
    if (renames->orphanage && renames->unlinked_changes == gdj_unlinked_changes(renames->scenes))
        return renames->orphanage;
    gdj_arena_free(renames->orphan_arena);
    Arena *arena = renames->orphan_arena = gdj_arena_new();
    renames->orphanage = NEW(arena, Orphanage);
    renames->unlinked_changes = gdj_unlinked_changes(renames->scenes);
    SceneUses uses = gdj_unlinked_uses(renames->scenes, renames->arena);
    Group *group = NULL;
    VEC_EACH_VALUE (use, uses) {
        if (!is_orphan(use->script))
            continue;
        if (!group || VEC_LAST(group->orphans.uses)->script != use->script)
            group = group_for(arena, renames->orphanage, use->script);
        VEC_PUSH(arena, group->orphans.uses, use);
    }
    return renames->orphanage;
}

// NULL unless it is certain.
static const ScriptApi *class_meant_by(Renames *renames, Group *group) {
    if (group->judged_in != renames->update_count)
        group->orphans.fate = gdj_class_fate(renames, group->orphans.uses);
    group->judged_in = renames->update_count;
    return group->orphans.fate.is_sure ? group->orphans.fate.classes.items[0] : NULL;
}

static const Map *groups_by_clue(Renames *renames, const GodotRoot *root) {
    Arena *arena = renames->arena;
    void **answer = gdj_answer(renames, root, "clues");
    if (*answer)
        return *answer;
    Map *by_clue = *answer = NEW(arena, Map);
    const Orphanage *orphanage = orphanage_of(renames);
    VEC_EACH_VALUE (group, orphanage->all) {
        if (gdj_scene_root(link_of(group)->scene) != root)
            continue;
        VEC_EACH (clue, gdj_clues_of_link(renames, link_of(group))) {
            Groups *groups = gdj_list_at(arena, by_clue, gdj_number_key(clue));
            VEC_PUSH(arena, *groups, group);
        }
    }
    return by_clue;
}

static int group_order(const void *a, const void *b) {
    uint32_t first = (*(Group *const *)a)->number, second = (*(Group *const *)b)->number;
    return (first > second) - (first < second);
}

// In their order. One may be listed several times.
static Groups groups_that_meant(Renames *renames, GodotRoot *root, const ScriptApi *api) {
    const Map *by_clue = groups_by_clue(renames, root);
    Groups found = {0};
    VEC_EACH (clue, by_clue->count ? gdj_clues_of_class(renames, root, api) : (Clues){0}) {
        const Groups *groups = gdj_map_get(by_clue, gdj_number_key(clue));
        for (uint32_t i = 0; groups && i < groups->count; i++) {
            const ScriptApi *meant = class_meant_by(renames, groups->items[i]);
            if (meant && gdj_str_equal(meant->qualified_name, api->qualified_name))
                VEC_PUSH(renames->arena, found, groups->items[i]);
        }
    }
    if (found.count)
        qsort((void *)found.items, found.count, sizeof(Group *), group_order);
    return found;
}

// Two missing files cannot both have become one class.
static bool has_rivals(Groups groups) {
    Str file = STR("");
    VEC_EACH_VALUE (group, groups) {
        Str other = link_of(group)->file;
        if (file.length && other.length && !gdj_str_equal(file, other))
            return true;
        file = other.length ? other : file;
    }
    return false;
}

SceneUses gdj_uses_left_behind(Renames *renames, GodotRoot *root, const ScriptApi *api) {
    void **answer = gdj_answer(renames, root, "left %.*s", STR_ARG(api->qualified_name));
    if (*answer)
        return *(SceneUses *)*answer;
    SceneUses *uses = *answer = NEW(renames->arena, SceneUses);
    Groups groups = groups_that_meant(renames, root, api);
    if (has_rivals(groups))
        return *uses;
    for (uint32_t i = 0; i < groups.count; i++) {
        if (i > 0 && groups.items[i] == groups.items[i - 1])
            continue;
        VEC_EACH_VALUE (use, groups.items[i]->orphans.uses)
            if (gdj_used_kind(use->kind) == KIND_CLASS)
                VEC_PUSH(renames->arena, *uses, use);
    }
    return *uses;
}

const Orphans *gdj_orphans_like(Renames *renames, const ScriptLink *link) {
    if (!is_orphan(link))
        return NULL;
    Arena *scratch = gdj_arena_new();
    Group *group = gdj_map_get(&orphanage_of(renames)->by_spelling, spelling_of(scratch, link));
    gdj_arena_free(scratch);
    const ScriptApi *meant = class_meant_by(renames, group);
    // The answer for the class is settled by now, so this group may drop out of the running.
    if (meant && gdj_uses_left_behind(renames, gdj_scene_root(link->scene), meant).count == 0)
        group->orphans.fate.is_sure = false;
    return &group->orphans;
}
