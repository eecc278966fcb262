// Has the scenes follow a property, signal or function to its new name.
#include "analysis/scenes/rename_parts.h"

// One name for another, in all scenes.
typedef struct {
    Renames *renames;
    const ApiMember *new;
    FixDraft draft;
    bool is_sure;
} Renaming;

// The use's class's own version of the new member. NULL if the name does not mean that there.
static const ApiMember *successor_for(const Renaming *renaming, const SceneUse *use) {
    const MemberFate *fate = gdj_member_fate(renaming->renames, use);
    for (uint32_t i = 0; fate && i < fate->successors.members.count; i++)
        if (gdj_str_equal(fate->successors.members.items[i]->name, renaming->new->name))
            return fate->successors.members.items[i];
    return NULL;
}

// What must be there only once: a node's key, or a connection. `name` stands in for the use's own.
static Str identity_of(Arena *arena, const SceneUse *use, Str name) {
    const SceneSection *section = use->section;
    if (use->kind != USE_SIGNAL && use->kind != USE_METHOD)
        return gdj_str_format(arena, "%u %.*s", section->span.start, STR_ARG(name));
    Str signal = use->kind == USE_SIGNAL ? name : gdj_attribute_text(section, "signal");
    Str method = use->kind == USE_METHOD ? name : gdj_attribute_text(section, "method");
    return gdj_str_format(arena, "%.*s:%.*s:%.*s:%.*s", STR_ARG(gdj_attribute_text(section, "from")),
                          STR_ARG(signal), STR_ARG(gdj_attribute_text(section, "to")), STR_ARG(method));
}

static Str place_of(Arena *arena, const SceneUse *use) {
    return gdj_str_format(arena, "%u", use->span.start);
}

// What one file has that may stand in the way of any renaming.
typedef struct {
    Map taken;   // The identities that are there.
    Map claimed; // The SceneUses that certainly become each identity: two with different names at most.
    Map tracks;  // The SceneUses at each place, one for each node that plays the track.
} Obstacles;

static void note_obstacle(Renames *renames, Obstacles *obstacles, const SceneUse *use) {
    Arena *arena = renames->arena;
    if (gdj_is_track(use)) {
        SceneUses *players = gdj_list_at(arena, &obstacles->tracks, place_of(arena, use));
        VEC_PUSH(arena, *players, use);
    }
    gdj_map_put(arena, &obstacles->taken, identity_of(arena, use, use->name), use);
    const MemberFate *fate = gdj_member_fate(renames, use);
    if (!fate || !fate->successors.is_sure)
        return;
    SceneUses *claims = gdj_list_at(arena, &obstacles->claimed,
                                    identity_of(arena, use, fate->successors.members.items[0]->name));
    if (claims->count == 0 || (claims->count == 1 && !gdj_str_equal(claims->items[0]->name, use->name)))
        VEC_PUSH(arena, *claims, use);
}

static const Obstacles *obstacles_around(Renames *renames, const SceneUse *first) {
    DeclarationKind kind = gdj_used_kind(first->kind);
    void **answer = gdj_answer(renames, gdj_scene_root(first->scene), "obstacles %d %.*s", kind,
                               STR_ARG(gdj_use_path(first)));
    if (*answer)
        return *answer;
    Obstacles *obstacles = *answer = NEW(renames->arena, Obstacles);
    VEC_EACH (use, gdj_uses_in_file(renames->scenes, renames->arena, gdj_use_path(first)))
        if (gdj_used_kind((*use)->kind) == kind)
            note_obstacle(renames, obstacles, *use);
    return obstacles;
}

// Whether another script plays the same track, and needs the old name.
static bool is_needed_as_it_is(const Renaming *renaming, const Obstacles *obstacles, const SceneUse *use) {
    const SceneUses *players = gdj_map_get(&obstacles->tracks, place_of(renaming->draft.arena, use));
    for (uint32_t i = 0; players && i < players->count; i++)
        if (!successor_for(renaming, players->items[i]))
            return true;
    return false;
}

static bool is_claimed_by_another(const Obstacles *obstacles, Str identity, Str name) {
    const SceneUses *claims = gdj_map_get(&obstacles->claimed, identity);
    return claims && (claims->count > 1 || !gdj_str_equal(claims->items[0]->name, name));
}

static bool needs_quotes(Str key) {
    for (size_t i = 0; i < key.length; i++)
        if ((unsigned char)key.data[i] <= ' ' || (unsigned char)key.data[i] > '~' ||
            strchr("=\";[]", key.data[i]))
            return true;
    return false;
}

static void draft_name(Renaming *renaming, const SceneUse *use) {
    Arena *arena = renaming->draft.arena;
    Str name = renaming->new->name;
    bool adds_quotes = use->kind == USE_KEY && needs_quotes(name) &&
                       gdj_workspace_text(renaming->renames->workspace, arena, gdj_use_path(use))
                               .data[use->span.start - 1] != '"';
    if (adds_quotes)
        gdj_draft_edit(&renaming->draft, gdj_use_path(use), use->span,
                       gdj_str_format(arena, "\"%.*s\"", STR_ARG(gdj_escaped_for_scene(arena, name))));
    else
        gdj_draft_string(&renaming->draft, gdj_use_path(use), use->span, use->name, name);
}

static void rename_use(Renaming *renaming, const Obstacles *obstacles, const SceneUse *use) {
    Arena *arena = renaming->draft.arena;
    const ApiMember *successor = successor_for(renaming, use);
    if (!successor)
        return;
    const MemberFate *fate = gdj_member_fate(renaming->renames, use);
    Str identity = identity_of(arena, use, successor->name);
    // A key before `script` is the engine's, and so is no use.
    if (!gdj_is_track(use) &&
        (gdj_map_get(&obstacles->taken, identity) || gdj_has_key(use->section, successor->name))) {
        renaming->is_sure = false; // Godot saves them side by side only if they are two things.
        return;
    }
    bool is_saved = use->kind == USE_KEY;
    renaming->is_sure &= fate->successors.is_sure && (fate->was_registered || use->status == USE_MISSING) &&
                         !is_claimed_by_another(obstacles, identity, use->name) &&
                         (!is_saved || (successor->is_writable && gdj_value_suits(use, successor)));
    draft_name(renaming, use);
}

static const Fix *renaming_fix(Renames *renames, const SceneUse *first, const ApiMember *new) {
    Arena *arena = renames->arena;
    GodotRoot *root = gdj_scene_root(first->scene);
    void **answer = gdj_answer(renames, root, "rename %d %.*s %.*s %.*s", new->kind, STR_ARG(*new->owner),
                               STR_ARG(first->name), STR_ARG(new->name));
    if (*answer)
        return *answer;
    Renaming renaming = {renames, new, {.arena = arena}, true};
    SceneUses uses = gdj_uses_of_member(renames->scenes, *new->owner, new->kind, first->name);
    bool is_needed = false;
    VEC_EACH (use, uses) {
        const Obstacles *obstacles = obstacles_around(renames, *use);
        if (use == uses.items || !gdj_is_same_place(*use, use[-1]))
            is_needed = is_needed_as_it_is(&renaming, obstacles, *use);
        if (!is_needed)
            rename_use(&renaming, obstacles, *use);
    }
    gdj_add_gdscript_uses(renames->gdscript, arena, root, MENTION_MEMBER, first->name,
                          &renaming.draft.fix.leftovers);
    Str title = gdj_str_format(arena, "Rename `%.*s` to `%.*s`", STR_ARG(first->name), STR_ARG(new->name));
    return *answer = gdj_finish_draft(&renaming.draft, title, renaming.is_sure);
}

void gdj_add_member_fixes(Renames *renames, Arena *arena, const SceneUse *use, Fixes *fixes) {
    const MemberFate *fate = gdj_member_fate(renames, use);
    for (uint32_t i = 0; fate && i < fate->successors.members.count; i++) {
        const Fix *fix = renaming_fix(renames, use, fate->successors.members.items[i]);
        if (gdj_fix_edits(fix, use))
            gdj_offer_fix(arena, fixes, fix);
    }
}
