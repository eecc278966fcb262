// Works out what a property, signal or function is called now, and has the scenes follow.
#include "analysis/freshness/freshness.h"
#include "analysis/project/disk.h"
#include "analysis/scenes/rename_parts.h"

static void judge_by_outline(Renames *renames, const SceneUse *use, const Outline *before, Str name,
                             MemberFate *fate) {
    const OutlineMember *old = gdj_outline_member(before, gdj_used_kind(use->kind), name);
    if (!old || !old->is_selected)
        return;
    fate->was_registered = true;
    fate->owner = old->owner;
    if (!gdj_used_member(use))
        fate->successors = gdj_successors(renames->arena, before, old, gdj_link_api(use->script));
}

static void judge_by_memory(Renames *renames, const SceneUse *use, MemberFate *fate) {
    const ScriptApi *api = gdj_link_api(use->script);
    const Loss *loss = gdj_loss_of(gdj_history_of_class(renames->memory, gdj_scene_root(use->scene), api),
                                   gdj_used_kind(use->kind), use->name);
    if (!loss)
        return;
    const ApiMember *successor = gdj_api_member(&api->members, loss->member.kind, loss->latest_name);
    if (loss->outline) {
        judge_by_outline(renames, use, loss->outline, loss->latest_name, fate);
    } else if (successor && !gdj_used_member(use)) {
        VEC_PUSH(renames->arena, fate->successors.members, successor);
        fate->successors.is_sure = gdj_member_types(successor) == loss->member.types;
    }
    fate->was_registered = true;
    fate->owner = loss->member.owner;
}

static void judge_by_build(Renames *renames, const SceneUse *use, MemberFate *fate) {
    const ScriptLink *link = use->script;
    const ScriptApi *built =
        gdj_last_built_api(renames->workspace, gdj_link_analysis(link)->module, link->class_name);
    Outline before = built ? gdj_outline_of_build(renames->arena, built) : gdj_outline_at(renames, link);
    judge_by_outline(renames, use, &before, use->name, fate);
    const ApiMember *old =
        built ? gdj_api_member(&built->members, gdj_used_kind(use->kind), use->name) : NULL;
    fate->successors.is_sure = fate->successors.is_sure &&
                               !gdj_seems_unrelated(renames, use, old, fate->successors.members.items[0]);
}

// With no earlier version, only a slip in the spelling is evidence. All else is the author's choice.
static Successors judge_by_spelling(Arena *arena, const SceneUse *use) {
    Successors respelt = {0}, near = {0}, others = {0};
    VEC_EACH_VALUE (member, gdj_link_api(use->script)->members) {
        if (!gdj_may_succeed(member, gdj_used_kind(use->kind)) || gdj_overrides_engine(use, member))
            continue;
        Successors *list = gdj_is_respelling(arena, use->name, member->name) ? &respelt
                           : gdj_is_near_miss(use->name, member->name)       ? &near
                                                                             : &others;
        if (list != &others ||
            (use->kind == USE_KEY ? member->is_stored && gdj_value_suits(use, member)
                                  : use->kind != USE_METHOD || gdj_arguments_suit(use, member)))
            VEC_PUSH(arena, list->members, member);
    }
    respelt.is_sure = respelt.members.count == 1;
    if (respelt.members.count || near.members.count)
        return respelt.members.count ? respelt : near;
    return others.members.count <= MOST_CHOICES ? others : (Successors){0};
}

// In Explicit an override is annotated like any function, but its name is the engine's.
static void drop_overrides(const SceneUse *use, Successors *successors) {
    uint32_t kept = 0;
    VEC_EACH (member, successors->members)
        if (!gdj_overrides_engine(use, *member))
            successors->members.items[kept++] = *member;
    successors->members.count = kept;
    successors->is_sure &= kept == 1;
}

static bool may_be_lost(const SceneUse *use) {
    DeclarationKind kind = gdj_used_kind(use->kind);
    const ScriptApi *api = gdj_link_api(use->script);
    if (kind == KIND_CLASS || use->status == USE_RESOLVED || !api || !gdj_is_selected(api->verdict) ||
        use->script->is_damaged)
        return false;
    const ApiMember *member = gdj_used_member(use);
    // `_set` may be there just to take the old name.
    bool takes_any = kind == KIND_PROPERTY && (gdj_api_member(&api->members, KIND_FUNCTION, STR("_set")) ||
                                               gdj_api_member(&api->unselected, KIND_FUNCTION, STR("_set")));
    return !takes_any &&
           (!member || member->is_handler || gdj_outcome(member->verdict) == OUTCOME_NOT_SELECTED);
}

const MemberFate *gdj_member_fate(Renames *renames, const SceneUse *use) {
    if (!may_be_lost(use))
        return NULL;
    void **answer =
        gdj_answer(renames, gdj_scene_root(use->scene), "fate %d %.*s %.*s", gdj_used_kind(use->kind),
                   STR_ARG(use->script->class_name), STR_ARG(use->name));
    if (*answer)
        return *answer;
    MemberFate *fate = *answer = NEW(renames->arena, MemberFate);
    judge_by_memory(renames, use, fate);
    if (!fate->was_registered)
        judge_by_build(renames, use, fate);
    drop_overrides(use, &fate->successors);
    if (!fate->was_registered && !gdj_used_member(use))
        fate->successors = judge_by_spelling(renames->arena, use);
    if (fate->successors.members.count > MOST_CHOICES)
        fate->successors.members.count = MOST_CHOICES;
    if (fate->successors.members.count == 1 && (fate->successors.is_sure || !fate->owner.length))
        fate->owner = fate->successors.members.items[0]->owner;
    return fate;
}

// One name for another, in all scenes.
typedef struct {
    Renames *renames;
    Str old;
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

static bool names_old(const Renaming *renaming, const SceneUse *use) {
    return gdj_used_kind(use->kind) == renaming->new->kind &&gdj_str_equal(use->name, renaming->old);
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

static bool is_track(const SceneUse *use) {
    return use->kind == USE_TRACK_PROPERTY || use->kind == USE_TRACK_METHOD;
}

static Str place_of(Arena *arena, const SceneUse *use) {
    return gdj_str_format(arena, "at %u", use->span.start);
}

// What one file has that stands in the way.
typedef struct {
    Map taken;   // Identities that are there, and places that another script still needs as they are.
    Map claimed; // Identities that another lost name could become.
} Obstacles;

static Obstacles obstacles_in(const Renaming *renaming, Str path) {
    Arena *arena = renaming->renames->arena;
    Obstacles obstacles = {0};
    VEC_EACH (item, gdj_uses_in_file(renaming->renames->scenes, arena, path)) {
        const SceneUse *use = *item;
        if (gdj_used_kind(use->kind) != renaming->new->kind)
            continue;
        if (names_old(renaming, use)) {
            if (!successor_for(renaming, use))
                gdj_map_put(arena, &obstacles.taken, place_of(arena, use), use);
        } else if (gdj_str_equal(use->name, renaming->new->name)) {
            gdj_map_put(arena, &obstacles.taken, identity_of(arena, use, use->name), use);
        } else if (successor_for(renaming, use) &&
                   gdj_member_fate(renaming->renames, use)->successors.is_sure) {
            gdj_map_put(arena, &obstacles.claimed, identity_of(arena, use, renaming->new->name), use);
        }
    }
    return obstacles;
}

// A key before `script` is the engine's, and so is no use.
static bool has_key(const SceneSection *section, Str name) {
    VEC_EACH (key, section->keys)
        if (gdj_str_equal(key->name, name))
            return true;
    return false;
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
    bool adds_quotes =
        use->kind == USE_KEY && needs_quotes(name) &&
        gdj_workspace_text(renaming->renames->workspace, arena, use->path).data[use->span.start - 1] != '"';
    if (adds_quotes)
        gdj_draft_edit(&renaming->draft, use->path, use->span,
                       gdj_str_format(arena, "\"%.*s\"", STR_ARG(gdj_escaped_for_scene(arena, name))));
    else
        gdj_draft_string(&renaming->draft, use->path, use->span, use->name, name);
}

static void rename_use(Renaming *renaming, const Obstacles *obstacles, const SceneUse *use) {
    Arena *arena = renaming->draft.arena;
    const ApiMember *successor = successor_for(renaming, use);
    if (!successor || gdj_map_get(&obstacles->taken, place_of(arena, use)))
        return;
    const MemberFate *fate = gdj_member_fate(renaming->renames, use);
    Str identity = identity_of(arena, use, successor->name);
    if (!is_track(use) &&
        (gdj_map_get(&obstacles->taken, identity) || has_key(use->section, successor->name))) {
        renaming->is_sure = false; // Godot saves them side by side only if they are two things.
        return;
    }
    bool is_saved = use->kind == USE_KEY;
    renaming->is_sure &= fate->successors.is_sure && (fate->was_registered || use->status == USE_MISSING) &&
                         !gdj_map_get(&obstacles->claimed, identity) &&
                         (!is_saved || (successor->is_writable && gdj_value_suits(use, successor)));
    draft_name(renaming, use);
}

static const Fix *renaming_fix(Renames *renames, const SceneUse *first, const ApiMember *new) {
    Arena *arena = renames->arena;
    GodotRoot *root = gdj_scene_root(first->scene);
    void **answer = gdj_answer(renames, root, "rename %d %.*s %.*s %.*s", new->kind, STR_ARG(new->owner),
                               STR_ARG(first->name), STR_ARG(new->name));
    if (*answer)
        return *answer;
    Renaming renaming = {renames, first->name, new, {.arena = arena}, true};
    Obstacles obstacles;
    Str path = {0};
    VEC_EACH (use, gdj_uses_of_class(renames->scenes, arena, new->owner)) {
        if (!names_old(&renaming, *use))
            continue;
        if (!gdj_str_equal(path, (*use)->path))
            obstacles = obstacles_in(&renaming, path = (*use)->path);
        rename_use(&renaming, &obstacles, *use);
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
