// The rule `used-by-scene`: tells the author of a script, where they are typing, that scenes have not
// followed.
#include "analysis/scenes/rename_parts.h"

enum { MOST_RELATED_USES = 50 };

static bool is_in_sources(Analysis *analysis, const ScriptApi *api) {
    const ModuleFile *file = api ? gdj_map_get(&analysis->files_by_path, api->path) : NULL;
    return file && !file->compiled && api->verdict.reason != REASON_NO_GODOT_BASE;
}

const ScriptApi *gdj_class_to_warn(Renames *renames, const SceneUse *use) {
    if (use->script->status == LINK_MISSING && !use->script->path)
        return gdj_class_of_orphan(renames, use->script);
    const MemberFate *fate = gdj_member_fate(renames, use);
    if (fate ? !fate->was_registered : !gdj_is_outdated(use))
        return NULL;
    Analysis *analysis = gdj_link_analysis(use->script);
    const ScriptApi *api = gdj_link_api(use->script);
    bool is_inherited = false;
    VEC_EACH (ancestor, api->ancestors)
        is_inherited |= fate && gdj_str_equal(*ancestor, fate->owner);
    const ScriptApi *owner = is_inherited ? gdj_api_named(analysis, fate->owner, analysis->mode) : NULL;
    return is_in_sources(analysis, owner) ? owner : is_in_sources(analysis, api) ? api : NULL;
}

// The uses that one finding is about.
typedef struct {
    Str member; // Empty for the class itself.
    SceneUses uses;
} Complaint;
typedef VEC(Complaint *) Complaints;

static Complaints complaints_of(Renames *renames, Arena *arena, const GodotRoot *root, Str class_name) {
    Complaints complaints = {0};
    Map by_member[KIND_FUNCTION + 1] = {0};
    VEC_EACH (use, gdj_uses_of_class(renames->scenes, arena, class_name)) {
        const ScriptApi *api =
            gdj_scene_root((*use)->scene) == root ? gdj_class_to_warn(renames, *use) : NULL;
        if (!api || !gdj_str_equal(api->qualified_name, class_name))
            continue;
        DeclarationKind kind = gdj_used_kind((*use)->kind);
        Str member = kind == KIND_CLASS ? STR("") : (*use)->name;
        MapEntry *entry = gdj_map_entry(arena, &by_member[kind], kind == KIND_CLASS ? class_name : member);
        if (!entry->value)
            VEC_PUSH(arena, complaints, entry->value = NEW(arena, Complaint));
        Complaint *complaint = entry->value;
        complaint->member = member;
        VEC_PUSH(arena, complaint->uses, *use);
    }
    // Without an editor the scene's own finding is as near at hand, but a bare UID has none.
    SceneUses left = gdj_uses_left_behind(renames, root, class_name);
    bool is_told = false;
    VEC_EACH (use, left)
        is_told |= renames->memory || !(*use)->script->path;
    if (is_told) {
        VEC_PUSH(arena, complaints, NEW(arena, Complaint));
        VEC_LAST(complaints)->uses = left;
    }
    return complaints;
}

static void describe_member(Renames *renames, Arena *arena, const Complaint *complaint, Finding *finding) {
    const SceneUse *use = complaint->uses.items[0];
    Successors successors = gdj_member_fate(renames, use)->successors;
    const ApiMember *unregistered = gdj_used_member(use);
    const ApiMember *successor = successors.members.count == 1 ? successors.members.items[0] : NULL;
    const ApiMember *shown = unregistered ? unregistered : successor;
    if (shown && gdj_str_equal(shown->owner, finding->class_name))
        finding->span = gdj_declared_place(gdj_link_analysis(use->script), finding->class_name, shown).span;
    Str usage = gdj_usage_words(arena, complaint->uses);
    Str state = unregistered         ? STR("is no longer registered")
                : successors.is_sure ? gdj_str_format(arena, "is now `%.*s`", STR_ARG(successor->name))
                                     : STR("is gone");
    finding->message = gdj_str_format(
        arena, "`%.*s` %.*s, but is still %.*s, where %s; %s", STR_ARG(use->name), STR_ARG(state),
        STR_ARG(usage.length ? usage : STR("named in a scene")),
        gdj_used_kind(use->kind) == KIND_PROPERTY ? "its values would be lost" : "that would stop working",
        unregistered         ? "register it again, or remove it there"
        : successors.is_sure ? "rename it there too"
                             : "restore it, or rename or remove it there");
}

static void describe_class(Arena *arena, const Complaint *complaint, Finding *finding) {
    bool loads = complaint->uses.items[0]->script->status == LINK_CLASS;
    finding->severity = loads ? SEVERITY_INFO : SEVERITY_WARNING;
    finding->message =
        gdj_str_format(arena, "scenes still know `%.*s` by %s; update them",
                       STR_ARG(gdj_str_after_last(finding->class_name, '.')),
                       loads ? "an earlier UID or name, and would lose the script if its file moved"
                             : "its earlier path or name, and would load without the script");
}

static void report(Renames *renames, Arena *arena, const GodotRoot *root, const ScriptApi *api,
                   const Complaint *complaint, Findings *findings) {
    Finding finding = {.rule = RULE_USED_BY_SCENE,
                       .severity = SEVERITY_WARNING,
                       .span = gdj_declared_place(gdj_root_analysis(root), api->qualified_name, NULL).span,
                       .class_name = api->qualified_name,
                       .member = complaint->member};
    if (complaint->member.length)
        describe_member(renames, arena, complaint, &finding);
    else
        describe_class(arena, complaint, &finding);
    VEC_EACH (use, complaint->uses)
        if (finding.related.count < MOST_RELATED_USES &&
            (use == complaint->uses.items || !gdj_is_same_place(*use, use[-1])))
            VEC_PUSH(arena, finding.related, (Related){(*use)->path, (*use)->span, STR("it is used here")});
    if (complaint->member.length)
        gdj_add_gdscript_uses(renames->gdscript, arena, gdj_scene_root(complaint->uses.items[0]->scene),
                              MENTION_MEMBER, complaint->member, &finding.related);
    VEC_PUSH(arena, *findings, finding);
}

void gdj_check_used_by_scene(Renames *renames, Arena *arena, Str path, Findings *findings) {
    VEC_EACH (root, gdj_godot_roots(renames->workspace)) {
        Analysis *analysis = gdj_root_analysis(*root);
        VEC_EACH (api, gdj_apis_at(arena, analysis, path))
            VEC_EACH (complaint, complaints_of(renames, arena, *root, (*api)->qualified_name))
                report(renames, arena, *root, *api, *complaint, findings);
    }
}

SceneUses gdj_uses_behind(Renames *renames, Arena *arena, Str path, const Finding *finding) {
    SceneUses uses = {0};
    if (finding->rule != RULE_USED_BY_SCENE) {
        const SceneUse *use = gdj_use_of_finding(renames->scenes, path, finding);
        if (use)
            VEC_PUSH(arena, uses, use);
        return uses;
    }
    VEC_EACH (root, gdj_godot_roots(renames->workspace))
        VEC_EACH (complaint, complaints_of(renames, arena, *root, finding->class_name))
            if (gdj_str_equal((*complaint)->member, finding->member))
                VEC_EACH (use, (*complaint)->uses)
                    VEC_PUSH(arena, uses, *use);
    return uses;
}

static Str subject_of(Arena *arena, Str class_name, Str member) {
    return gdj_str_format(arena, "%.*s %.*s", STR_ARG(class_name), STR_ARG(member));
}

void gdj_list_gdscript_uses(Renames *renames, Arena *arena, Str path, Findings *findings) {
    Map misspelt = {0};
    VEC_EACH (use, findings->count ? gdj_uses_by_scene(renames->scenes, arena, path) : (SceneUses){0}) {
        const MemberFate *fate = gdj_member_fate(renames, *use);
        if (fate && !fate->was_registered && fate->successors.is_sure)
            gdj_map_put(arena, &misspelt, subject_of(arena, (*use)->script->class_name, (*use)->name), *use);
    }
    VEC_EACH (finding, misspelt.count ? *findings : (Findings){0}) {
        const SceneUse *use = gdj_map_get(&misspelt, subject_of(arena, finding->class_name, finding->member));
        if (use)
            gdj_add_gdscript_uses(renames->gdscript, arena, gdj_scene_root(use->scene), MENTION_MEMBER,
                                  use->name, &finding->related);
    }
}
