// Rules on the scripts that scenes refer to, attach and autoload.
#include "analysis/project/disk.h"
#include "analysis/scenes/judge.h"

static bool is_autoload(const Judge *judge) {
    return judge->use->use.section->kind == SECTION_AUTOLOAD;
}

static Complaint complaint_about(const Judge *judge, RuleId rule) {
    return (Complaint){is_autoload(judge) ? RULE_BAD_AUTOLOAD : rule,
                       .severity = judge->use->use.script->is_doubtful ? SEVERITY_WARNING : SEVERITY_ERROR};
}

static const char *effect_of_no_script(const Judge *judge) {
    return is_autoload(judge)     ? "Godot skips this autoload"
           : judge->use->use.node ? "this node runs without a script"
                                  : "this resource has no script";
}

static void judge_missing(Judge *judge) {
    const ScriptLink *script = judge->use->use.script;
    Complaint complaint = complaint_about(judge, RULE_MISSING_SCRIPT);
    const char *effect =
        is_autoload(judge) ? effect_of_no_script(judge) : "this file does not load as it was saved";
    if (script->file.length == 0)
        gdj_add_complaint(
            judge, complaint,
            "no class is registered under the name in `%.*s`, so %s; refer to the script's present "
            "name or file",
            USED_NAME(judge), effect);
    else if (script->class_name.length)
        gdj_add_complaint(
            judge, complaint,
            "there is no `%.*s`, and the build does not write it, so %s; refer to the file that "
            "`%.*s` has now",
            USED_NAME(judge), effect, USED_CLASS(judge));
    else
        gdj_add_complaint(judge, complaint,
                          "there is no `%.*s`, so %s; restore the script or refer to its present file",
                          USED_NAME(judge), effect);
}

static bool is_leftover_gdj(const Judge *judge) {
    const ScriptLink *script = judge->use->use.script;
    return judge->api && !judge->api->is_from_dependency && gdj_resource_kind(script->file) == RESOURCE_GDJ &&
           !gdj_attaches_by_gdj(script->scene);
}

void gdj_judge_reference(Judge *judge) {
    const ScriptLink *script = judge->use->use.script;
    if (!script->path && script->status == LINK_MISSING)
        return; // Nothing says that the UID was a JVM script's.
    Str right = script->has_wrong_case || script->has_stale_path
                    ? gdj_res_path(judge->arena, script->scene->world->root, script->file)
                    : STR("");
    if (script->status == LINK_MISSING)
        judge_missing(judge);
    else if (script->has_wrong_case)
        gdj_add_complaint(judge,
                          (Complaint){RULE_PATH_CASE_MISMATCH, SEVERITY_WARNING, .remedy = REMEDY_RIGHT_PATH},
                          WRONG_CASE_FORMAT, STR_ARG(right));
    else if (script->has_stale_path)
        gdj_add_complaint(judge,
                          (Complaint){RULE_STALE_SCRIPT_PATH, SEVERITY_INFO, .remedy = REMEDY_RIGHT_PATH},
                          "Godot goes by the UID, which leads to `%.*s`; update the path, or a rename of the "
                          "class will break this",
                          STR_ARG(right));
    else if (is_leftover_gdj(judge))
        gdj_add_complaint(
            judge,
            (Complaint){is_autoload(judge) ? RULE_BAD_AUTOLOAD : RULE_MISSING_SCRIPT,
                        .severity = SEVERITY_WARNING},
            "the next full build deletes `%.*s`, as the project's own classes no longer get a .gdj "
            "file; refer to the source of `%.*s`",
            USED_NAME(judge), USED_CLASS(judge));
}

static void judge_unbound(Judge *judge) {
    const ScriptLink *script = judge->use->use.script;
    Complaint complaint = complaint_about(judge, RULE_UNUSABLE_SCRIPT);
    Str file = gdj_path_name(script->file);
    if (script->class_name.length)
        gdj_add_complaint(
            judge, complaint,
            "Godot takes `%.*s` for the class `%.*s`, which the build does not have, so %s; attach "
            "a file whose class is registered",
            STR_ARG(file), STR_ARG(script->class_name), effect_of_no_script(judge));
    else
        gdj_add_complaint(
            judge, complaint,
            "Godot finds no class in `%.*s`, so %s; give the class `@Script`, or name the file after it",
            STR_ARG(file), effect_of_no_script(judge));
}

static bool judge_class(Judge *judge) {
    const ScriptApi *api = judge->api;
    Complaint complaint = complaint_about(judge, RULE_UNUSABLE_SCRIPT);
    const char *effect = effect_of_no_script(judge);
    if (api->is_abstract) {
        gdj_add_complaint(judge, complaint, "`%.*s` is abstract, so %s; attach a subclass", USED_CLASS(judge),
                          effect);
    } else if (!gdj_is_selected(api->verdict)) {
        Str why = gdj_why_not_selected(judge, NULL);
        complaint.remedy = REMEDY_SELECT;
        gdj_add_complaint(judge, complaint, "`%.*s` is not registered, so %s: %.*s", USED_CLASS(judge),
                          effect, STR_ARG(why));
    } else if (!api->is_constructible && !judge->use->use.script->is_open) {
        gdj_add_complaint(judge, complaint,
                          "`%.*s` has no public constructor without parameters, so %s; add one",
                          USED_CLASS(judge), effect);
    } else {
        return true;
    }
    return false;
}

static bool fits(const SceneFile *file, const EngineClass *actual, const ScriptApi *api) {
    const EngineClass *base = gdj_engine_class_in(file, api->engine_class);
    return !base || !actual || gdj_engine_extends(actual, base);
}

bool gdj_node_suits(const SceneNode *node, const ScriptApi *api) {
    return fits(node->scene, gdj_engine_class_in(node->scene, node->engine_class), api);
}

static void judge_base(Judge *judge) {
    const SceneFile *file = judge->use->use.scene;
    const EngineClass *base = gdj_engine_class_in(file, judge->api->engine_class),
                      *actual = judge->use->engine_class;
    if (base && is_autoload(judge) && !gdj_engine_extends(base, gdj_engine_class_in(file, STR("Node"))))
        gdj_add_complaint(
            judge, complaint_about(judge, RULE_BAD_AUTOLOAD),
            "`%.*s` extends `%.*s`, which is no node, so Godot skips this autoload; extend `Node`",
            USED_CLASS(judge), STR_ARG(judge->api->engine_class));
    else if (!fits(file, actual, judge->api))
        gdj_add_complaint(
            judge, (Complaint){RULE_NODE_TYPE_MISMATCH, .severity = SEVERITY_WARNING},
            "`%.*s` extends `%.*s`, but this %s has the type `%.*s`, so calls to the engine may "
            "crash the game; change the type or the base class",
            USED_CLASS(judge), STR_ARG(judge->api->engine_class), judge->use->use.node ? "node" : "resource",
            STR_ARG(gdj_engine_class_name(actual)));
}

// The connections of the scenes that the node comes from stay, and now reach this script.
static void judge_inherited_connections(Judge *judge) {
    enum { MOST_CONNECTIONS = 256 };
    const SceneUse *use = &judge->use->use;
    const SceneNode *base = use->node && judge->use->engine_class ? use->node->base : NULL;
    if (!base || (base->script && gdj_str_equal(base->script->class_name, use->script->class_name)))
        return;
    const Wire *wire = base->wires;
    for (int count = 0; wire && count < MOST_CONNECTIONS; wire = wire->older, count++) {
        Str name = gdj_saved_text(&wire->entry->value);
        Presence presence = gdj_presence(judge->api, use->script, wire->kind, name);
        if (presence == MEMBER_ABSENT || presence == MEMBER_UNSELECTED)
            gdj_add_complaint(
                judge,
                (Complaint){wire->kind == KIND_SIGNAL ? RULE_MISSING_SIGNAL : RULE_MISSING_METHOD,
                            SEVERITY_WARNING, gdj_declared_member(judge->api, wire->kind, name),
                            .wire = wire},
                "`%.*s` connects the %s `%.*s` of this node, which `%.*s` does not register, so "
                "that connection does nothing here; register it",
                STR_ARG(gdj_path_name(wire->scene->path)), gdj_kind_name(wire->kind), STR_ARG(name),
                USED_CLASS(judge));
    }
}

void gdj_judge_script(Judge *judge) {
    if (is_autoload(judge))
        gdj_judge_reference(judge);
    if (judge->use->use.script->status == LINK_UNBOUND)
        judge_unbound(judge);
    if (!judge->api || gdj_outcome(judge->api->verdict) == OUTCOME_UNKNOWN || !judge_class(judge))
        return;
    judge_base(judge);
    judge_inherited_connections(judge);
}
