#include "analysis/freshness/harm.h"

#include "analysis/scenes/uses.h"

#include <stdlib.h>

typedef struct {
    Ledger *ledger;
    Arena *arena;
    GodotRoot *root;
    Scenes *scenes;
    Change *change;
} Inquiry;

// False where there is no Godot project, and so no scene.
static bool begin(Inquiry *inquiry) {
    inquiry->root = gdj_root_of_module(inquiry->ledger->workspace, inquiry->ledger->module);
    inquiry->scenes = inquiry->root ? gdj_scenes(inquiry->ledger->workspace) : NULL;
    return inquiry->root != NULL;
}

static void add_scene(const Inquiry *inquiry, const SceneUse *use) {
    if (gdj_scene_root(use->scene) == inquiry->root)
        VEC_PUSH(inquiry->arena, inquiry->change->scenes, gdj_use_path(use));
}

// Empty if all can be read.
static Str unreadable_scene(const Inquiry *inquiry) {
    VEC_EACH (resource, gdj_resources_of_kind(inquiry->root, RESOURCE_OTHER))
        if (gdj_str_is_one_of(gdj_str_after_last((*resource)->path, '.'), "scn res"))
            return (*resource)->path;
    for (ResourceKind kind = RESOURCE_SCENE; kind <= RESOURCE_TEXT; kind++) {
        VEC_EACH (resource, gdj_resources_of_kind(inquiry->root, kind)) {
            const Scene *scene = gdj_scene_at(inquiry->scenes, (*resource)->path);
            if (!scene || scene->fault.length)
                return (*resource)->path;
        }
    }
    return STR("");
}

static void drop_repeats(StrVec *paths) {
    qsort(paths->items, paths->count, sizeof(Str), gdj_str_order);
    uint32_t kept = 0;
    VEC_EACH (path, *paths)
        if (kept == 0 || !gdj_str_equal(paths->items[kept - 1], *path))
            paths->items[kept++] = *path;
    paths->count = kept;
}

// `verb` and `object` say what the scenes do, as in "save", "a value for it".
static void conclude(const Inquiry *inquiry, const char *verb, const char *object, bool may_be_hidden) {
    Change *change = inquiry->change;
    Str hidden = change->scenes.count || !may_be_hidden ? STR("") : unreadable_scene(inquiry);
    if (hidden.length) {
        VEC_PUSH(inquiry->arena, change->scenes, hidden);
        change->message = gdj_str_format(inquiry->arena, "%.*s, and a scene that gdjls cannot read may %s %s",
                                         STR_ARG(change->message), verb, object);
    } else if (change->scenes.count) {
        drop_repeats(&change->scenes);
        bool is_one = change->scenes.count == 1;
        change->message =
            gdj_str_format(inquiry->arena, "%.*s, and %u scene%s %s%s %s", STR_ARG(change->message),
                           change->scenes.count, is_one ? "" : "s", verb, is_one ? "s" : "", object);
    }
    if (change->scenes.count)
        change->edit = EDIT_INCOMPATIBLE;
}

static bool leads_to(const ScriptLink *link, Str name, const BuiltScript *built) {
    if (gdj_str_equal(link->class_name, name))
        return true;
    Str file_name = link->path ? gdj_path_name(gdj_saved_text(link->path)) : STR("");
    if (!built)
        return gdj_str_equal(gdj_str_before_last(file_name, '.'), gdj_str_after_last(name, '.'));
    if (gdj_is_virtual(link->path) || gdj_str_ends_with(file_name, STR(".gdj")))
        return gdj_str_equal(gdj_str_before_last(file_name, '.'), built->api.registered_name);
    Uid uid = link->uid ? gdj_uid_from_text(gdj_saved_text(link->uid)) : NO_UID;
    return (uid != NO_UID && uid == gdj_script_uid(name, built->file_name)) ||
           (file_name.length && gdj_str_equal(file_name, built->file_name));
}

static void add_unlinked(const Inquiry *inquiry, Str name, const BuiltScript *built) {
    VEC_EACH (use, gdj_unlinked_uses(inquiry->scenes, inquiry->arena))
        if (leads_to((*use)->script, name, built))
            add_scene(inquiry, *use);
}

// A scene finds a class that was renamed inside its file by the path alone, unless it has been told the new
// UID.
static void add_successors(const Inquiry *inquiry, const LostScript *lost) {
    VEC_EACH (account, lost->namesakes) {
        const Resource *resource = gdj_resource_at(inquiry->root, (*account)->source->path);
        Str name = resource ? gdj_scanned_name(resource) : STR("");
        if (name.length == 0 || gdj_built_script(inquiry->ledger->build->jar, name))
            continue;
        VEC_EACH (use, gdj_uses_of_class(inquiry->scenes, inquiry->arena, name)) {
            const ScriptLink *link = (*use)->script;
            if (gdj_str_equal(link->class_name, name) &&
                (!link->uid ||
                 gdj_uid_from_text(gdj_saved_text(link->uid)) != gdj_script_uid(name, resource->path)))
                add_scene(inquiry, *use);
        }
    }
}

void gdj_weigh_loss(Ledger *ledger, Arena *arena, const LostScript *lost, Change *change) {
    Inquiry inquiry = {ledger, arena, .change = change};
    if (!begin(&inquiry))
        return;
    add_unlinked(&inquiry, lost->name, lost->built);
    add_successors(&inquiry, lost);
    conclude(&inquiry, "use", "it", true);
}

// A scene that has been given a value of the new type has followed already.
static bool has_new_type(const SceneUse *use, const Difference *difference) {
    return difference->member->details->type.variant != difference->built->details->type.variant &&
           gdj_value_suits(use, difference->member);
}

static bool is_harmed(const SceneUse *use, const Difference *difference) {
    if (difference->harm == HARM_TO_USES)
        return true;
    if (difference->harm == HARM_TO_NODES)
        return use->kind == USE_SCRIPT && use->node && gdj_link_api(use->script) &&
               !gdj_node_suits(use->node, gdj_link_api(use->script));
    if (difference->harm == HARM_TO_NAMED_USES)
        return false;
    return use->kind == USE_KEY && gdj_str_equal(use->name, difference->built->name) &&
           (difference->harm != HARM_TO_OLD_VALUES || !has_new_type(use, difference));
}

void gdj_weigh_difference(Ledger *ledger, Arena *arena, const Difference *difference, Change *change) {
    // Numbers are also saved where no scene shows them.
    if (difference->harm == HARM_TO_MEANING)
        change->edit = EDIT_INCOMPATIBLE;
    Inquiry inquiry = {ledger, arena, .change = change};
    if (difference->harm == HARM_NONE || !begin(&inquiry))
        return;
    VEC_EACH (use, gdj_uses_of_class(inquiry.scenes, arena, change->class_name))
        if (gdj_str_equal((*use)->script->class_name, change->class_name) && is_harmed(*use, difference))
            add_scene(&inquiry, *use);
    if (difference->built) {
        conclude(&inquiry, "save", "a value for it",
                 difference->built->is_exported && difference->harm != HARM_TO_MEANING);
        return;
    }
    if (difference->harm == HARM_TO_NODES) {
        conclude(&inquiry, "put", "it on a node of another type", false);
        return;
    }
    add_unlinked(&inquiry, change->class_name, gdj_built_script(ledger->build->jar, change->class_name));
    conclude(&inquiry, "use", difference->harm == HARM_TO_USES ? "it" : "the old one", true);
}

static bool saves_beyond(Arena *arena, const SceneUse *use, Str name, int64_t largest) {
    return use->kind == USE_KEY && gdj_str_equal(use->name, name) &&
           gdj_is_beyond(arena, &use->entry->value, largest);
}

void gdj_weigh_width(Ledger *ledger, Arena *arena, const ApiMember *property, Change *change) {
    Inquiry inquiry = {ledger, arena, .change = change};
    int64_t largest = gdj_largest_of(&property->details->type);
    if (!largest || !begin(&inquiry))
        return;
    VEC_EACH (use, gdj_uses_of_class(inquiry.scenes, arena, change->class_name))
        if (gdj_str_equal((*use)->script->class_name, change->class_name) &&
            saves_beyond(arena, *use, property->name, largest))
            add_scene(&inquiry, *use);
    conclude(&inquiry, "save", "a number that does not fit", false);
}
