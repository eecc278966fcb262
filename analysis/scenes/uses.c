#include "analysis/scenes/world.h"

DeclarationKind gdj_used_kind(UseKind kind) {
    static const DeclarationKind kinds[] = {[USE_KEY] = KIND_PROPERTY,
                                            [USE_NODE_PATHS] = KIND_PROPERTY,
                                            [USE_SIGNAL] = KIND_SIGNAL,
                                            [USE_METHOD] = KIND_FUNCTION,
                                            [USE_TRACK_PROPERTY] = KIND_PROPERTY,
                                            [USE_TRACK_METHOD] = KIND_FUNCTION};
    return kinds[kind];
}

Str gdj_member_in_findings(const SceneUse *use) {
    return gdj_used_kind(use->kind) == KIND_CLASS ? STR("") : use->name;
}

Str gdj_use_path(const SceneUse *use) {
    return (gdj_is_track(use) ? ((const Use *)use)->track->file : use->scene)->path;
}

const ScriptApi *gdj_link_api(const ScriptLink *link) {
    if (link->status != LINK_CLASS)
        return NULL;
    uint32_t update = link->scene->world->scenes->update_count;
    if (link->api_update != update) {
        Analysis *analysis = gdj_analysis_of(link->scene);
        ((ScriptLink *)link)->api = gdj_api_named(analysis, link->class_name, analysis->mode);
        ((ScriptLink *)link)->api_update = update;
    }
    return link->api;
}

const ScriptApi *gdj_link_api_in(const ScriptLink *link, Mode mode) {
    Analysis *analysis = gdj_analysis_of(link->scene);
    return link->status == LINK_CLASS && mode != analysis->mode
               ? gdj_api_named(analysis, link->class_name, mode)
               : gdj_link_api(link);
}

const ApiMember *gdj_declared_member(const ScriptApi *api, DeclarationKind kind, Str name) {
    const ApiMember *member = api ? gdj_api_member(&api->members, kind, name) : NULL;
    return member || !api ? member : gdj_api_member(&api->unselected, kind, name);
}

const ApiMember *gdj_used_member(const SceneUse *use) {
    return gdj_declared_member(gdj_link_api(use->script), gdj_used_kind(use->kind), use->name);
}

static bool has_dynamic_properties(const ScriptApi *api) {
    return gdj_declared_member(api, KIND_FUNCTION, STR("_set")) ||
           gdj_declared_member(api, KIND_FUNCTION, STR("_get_property_list"));
}

Presence gdj_presence(const ScriptApi *api, const ScriptLink *link, DeclarationKind kind, Str name) {
    const ApiMember *member = gdj_declared_member(api, kind, name);
    if (member && gdj_is_selected(member->details->verdict) && !member->is_handler)
        return MEMBER_REGISTERED;
    if (!api || link->is_open || !gdj_is_selected(api->verdict) || api->is_abstract ||
        (member && (gdj_outcome(member->details->verdict) == OUTCOME_UNKNOWN || member->is_uncertain)) ||
        (kind == KIND_PROPERTY && has_dynamic_properties(api)) ||
        (kind == KIND_SIGNAL && gdj_may_add_signals(link, api)))
        return MEMBER_UNKNOWN;
    return member ? MEMBER_UNSELECTED : MEMBER_ABSENT;
}

static bool end_alike(Str a, Str b) {
    return a.length && b.length && a.data[a.length - 1] == b.data[b.length - 1];
}

// Case and underscores do not count. SIZE_MAX if there are too many for a name of that length.
static size_t slips_between(Str written, Str name) {
    enum { LETTERS_PER_SLIP = 4, MOST_SLIPS = 2 };
    FoldedName first, second;
    Str a = gdj_fold_name(written, &first), b = gdj_fold_name(name, &second);
    if (a.length == 0 || a.length > b.length + MOST_SLIPS || b.length > a.length + MOST_SLIPS)
        return SIZE_MAX;
    size_t letters = a.length;
    for (; end_alike(a, b); b.length--)
        a.length--;
    for (; a.length && b.length && a.data[0] == b.data[0]; b = gdj_str_from(b, 1))
        a = gdj_str_from(a, 1);
    size_t slips = gdj_str_distance(a, b);
    return slips <= MOST_SLIPS && slips * LETTERS_PER_SLIP <= letters ? slips : SIZE_MAX;
}

bool gdj_is_near_miss(Str written, Str name) {
    return slips_between(written, name) != SIZE_MAX;
}

const ApiMember *gdj_near_miss(const SceneUse *use) {
    const ScriptApi *api = gdj_link_api(use->script);
    bool is_saved = use->kind == USE_KEY || use->kind == USE_NODE_PATHS;
    if (!api || api->members.count > MOST_COMPARED_MEMBERS ||
        (is_saved && use->section->keys.count > MOST_COMPARED_MEMBERS))
        return NULL;
    size_t best = SIZE_MAX - 1;
    const ApiMember *nearest = NULL;
    VEC_EACH_VALUE (member, api->members) {
        if (member->kind != gdj_used_kind(use->kind) || member->is_handler)
            continue;
        size_t distance = slips_between(use->name, member->name);
        if (distance > best || (is_saved && gdj_has_key(use->section, member->name)))
            continue;
        nearest = distance < best ? member : NULL;
        best = distance;
    }
    return nearest;
}

bool gdj_descends_from(const ScriptApi *api, Str qualified_name) {
    VEC_EACH (ancestor, api->ancestors)
        if (gdj_str_equal(*ancestor, qualified_name))
            return true;
    return gdj_str_equal(api->qualified_name, qualified_name);
}

Str gdj_text_of_scene(SceneFile *file) {
    if (!file->text.data)
        file->text = gdj_scene_text(file->parsed, file->scene);
    return file->text;
}

StrVec gdj_changed_scenes(const Scenes *scenes) {
    return scenes->changed;
}

Str gdj_scene_path(const SceneFile *scene) {
    return scene->path;
}

GodotRoot *gdj_scene_root(const SceneFile *scene) {
    return scene->world->root;
}

const Scene *gdj_scene_at(Scenes *scenes, Str path) {
    const SceneFile *file = gdj_map_get(&scenes->files_by_path, path);
    return file ? file->scene : NULL;
}
