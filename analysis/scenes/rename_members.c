// Works out what a property, signal or function is called now.
#include "analysis/freshness/freshness.h"
#include "analysis/scenes/rename_parts.h"

static void judge_by_revision(Renames *renames, const SceneUse *use, const Revision *revision, Str name,
                              MemberFate *fate) {
    const OutlineMember *old = gdj_outline_member(&revision->before, gdj_used_kind(use->kind), name);
    if (!old || !old->is_selected)
        return;
    fate->was_registered = true;
    fate->owner = old->owner;
    if (!gdj_used_member(use))
        fate->successors = gdj_successors(renames->arena, revision, old);
}

static const Revision *revision_since(Renames *renames, const SceneUse *use, Str packed) {
    void **answer = gdj_answer(renames, gdj_scene_root(use->scene), "since %p", (const void *)packed.data);
    if (!*answer)
        *answer = gdj_revision(renames->arena, gdj_unpacked_outline(renames->arena, packed),
                               gdj_link_api(use->script));
    return *answer;
}

static void judge_by_memory(Renames *renames, const SceneUse *use, MemberFate *fate) {
    const ScriptApi *api = gdj_link_api(use->script);
    const Loss *loss = gdj_loss_of(gdj_history_of_class(renames->memory, gdj_scene_root(use->scene), api),
                                   gdj_used_kind(use->kind), use->name);
    if (!loss)
        return;
    const ApiMember *successor = gdj_api_member(&api->members, loss->kind, loss->latest_name);
    if (loss->outline.length) {
        judge_by_revision(renames, use, revision_since(renames, use, loss->outline), loss->latest_name, fate);
    } else if (successor && !gdj_used_member(use)) {
        VEC_PUSH(renames->arena, fate->successors.members, successor);
        fate->successors.is_sure = gdj_member_types(successor) == loss->types;
    }
    fate->was_registered = true;
    fate->owner = loss->owner;
}

// `built` is the class in the JAR, or NULL. NULL if nothing tells what the build had.
static const Revision *revision_since_build(Renames *renames, const ScriptLink *link,
                                            const ScriptApi *built) {
    void **answer = gdj_answer(renames, gdj_scene_root(link->scene), "built %.*s", STR_ARG(link->class_name));
    if (*answer)
        return *answer;
    Outline before = built ? gdj_outline_of_build(renames->arena, built) : gdj_outline_at(renames, link);
    return *answer = before.members.count ? gdj_revision(renames->arena, before, gdj_link_api(link)) : NULL;
}

// A JAR does not say which class declared a member, so it is the furthest ancestor that had it. Empty if it
// may be the successor's class, which the JAR lacks.
static Str built_owner(Renames *renames, const SceneUse *use, const Successors *successors) {
    const Module *module = gdj_link_analysis(use->script)->module;
    const ApiMember *unregistered = gdj_used_member(use);
    if (unregistered)
        return *unregistered->owner;
    if (successors->members.count == 1 &&
        !gdj_last_built_api(renames->workspace, module, *successors->members.items[0]->owner))
        return STR("");
    Str owner = use->script->class_name;
    VEC_EACH (ancestor, gdj_link_api(use->script)->ancestors) {
        const ScriptApi *built = gdj_last_built_api(renames->workspace, module, *ancestor);
        if (built && gdj_api_member(&built->members, gdj_used_kind(use->kind), use->name))
            owner = *ancestor;
    }
    return owner;
}

static void judge_by_build(Renames *renames, const SceneUse *use, MemberFate *fate) {
    const ScriptLink *link = use->script;
    const ScriptApi *built =
        gdj_last_built_api(renames->workspace, gdj_link_analysis(link)->module, link->class_name);
    const Revision *revision = revision_since_build(renames, link, built);
    if (!revision)
        return;
    judge_by_revision(renames, use, revision, use->name, fate);
    if (fate->was_registered)
        fate->owner = built_owner(renames, use, &fate->successors);
    const ApiMember *old =
        built ? gdj_api_member(&built->members, gdj_used_kind(use->kind), use->name) : NULL;
    fate->successors.is_sure = fate->successors.is_sure &&
                               !gdj_seems_unrelated(renames, use, old, fate->successors.members.items[0]);
}

static bool could_stand_in(const SceneUse *use, const ApiMember *member) {
    return use->kind == USE_KEY ? member->is_stored && gdj_value_suits(use, member)
                                : use->kind != USE_METHOD || gdj_arguments_suit(use, member);
}

// With no earlier version, only a slip in the spelling is evidence. All else is the author's choice.
static Successors judge_by_spelling(Arena *arena, const SceneUse *use) {
    Successors respelt = {0}, near = {0}, others = {0};
    const ScriptApi *api = gdj_link_api(use->script);
    if (api->members.count > MOST_COMPARED_MEMBERS)
        return others;
    VEC_EACH_VALUE (member, api->members) {
        if (!gdj_may_succeed(member, gdj_used_kind(use->kind)) || gdj_overrides_engine(use, member))
            continue;
        Successors *list = gdj_is_respelling(use->name, member->name)  ? &respelt
                           : gdj_is_near_miss(use->name, member->name) ? &near
                                                                       : &others;
        if (list->members.count <= MOST_CHOICES && (list != &others || could_stand_in(use, member)))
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
    if (kind == KIND_CLASS || use->status == USE_RESOLVED || use->script->is_damaged)
        return false;
    const ScriptApi *api = gdj_link_api(use->script);
    if (!api || !gdj_is_selected(api->verdict))
        return false;
    const ApiMember *member = gdj_used_member(use);
    // `_set` may be there just to take the old name.
    bool takes_any = kind == KIND_PROPERTY && (gdj_api_member(&api->members, KIND_FUNCTION, STR("_set")) ||
                                               gdj_api_member(&api->unselected, KIND_FUNCTION, STR("_set")));
    return !takes_any &&
           (!member || member->is_handler || gdj_outcome(member->details->verdict) == OUTCOME_NOT_SELECTED);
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
        fate->owner = *fate->successors.members.items[0]->owner;
    return fate;
}
