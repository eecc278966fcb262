// The rule `used-by-scene`: tells the author of a script, where they are typing, that scenes have not
// followed.
#include "analysis/scenes/rename_parts.h"

enum { MOST_RELATED_USES = 50 };

static bool is_in_sources(Analysis *analysis, const ScriptApi *api) {
    const ModuleFile *file = api ? gdj_map_get(&analysis->files_by_path, api->path) : NULL;
    return file && !file->compiled && api->verdict.reason != REASON_NO_GODOT_BASE;
}

const ScriptApi *gdj_class_to_warn(Renames *renames, const SceneUse *use) {
    if (use->script->status == LINK_MISSING && !use->script->path) {
        ClassFate fate = gdj_orphans_like(renames, use->script)->fate;
        return fate.is_sure ? fate.classes.items[0] : NULL;
    }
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
} Remnant;

typedef struct {
    VEC(Remnant *) all;
    Map by_member[KIND_FUNCTION + 1]; // Without those left behind.
    SceneUses left_behind;
} Remnants;

static Remnant *add_remnant(Arena *arena, Remnants *remnants, Str member) {
    Remnant *remnant = NEW(arena, Remnant);
    remnant->member = member;
    VEC_PUSH(arena, remnants->all, remnant);
    return remnant;
}

// Without an editor the scene's own finding is as near at hand, but a bare UID has none.
static bool is_told_in_source(const Renames *renames, SceneUses left_behind) {
    VEC_EACH_VALUE (use, left_behind)
        if (renames->memory || !use->script->path)
            return true;
    return false;
}

static const Remnants *remnants_of(Renames *renames, GodotRoot *root, const ScriptApi *api) {
    Arena *arena = renames->arena;
    void **answer = gdj_answer(renames, root, "remnants %.*s", STR_ARG(api->qualified_name));
    if (*answer)
        return *answer;
    Remnants *remnants = *answer = NEW(arena, Remnants);
    VEC_EACH (use, gdj_uses_of_class(renames->scenes, arena, api->qualified_name)) {
        const ScriptApi *warned =
            gdj_scene_root((*use)->scene) == root ? gdj_class_to_warn(renames, *use) : NULL;
        if (!warned || !gdj_str_equal(warned->qualified_name, api->qualified_name))
            continue;
        Str member = gdj_member_in_findings(*use);
        MapEntry *entry = gdj_map_entry(arena, &remnants->by_member[gdj_used_kind((*use)->kind)], member);
        Remnant *remnant = entry->value = entry->value ? entry->value : add_remnant(arena, remnants, member);
        VEC_PUSH(arena, remnant->uses, *use);
    }
    SceneUses left_behind = gdj_uses_left_behind(renames, root, api);
    if (is_told_in_source(renames, left_behind))
        add_remnant(arena, remnants, STR(""))->uses = remnants->left_behind = left_behind;
    return remnants;
}

static void describe_member(Renames *renames, Arena *arena, const Remnant *remnant, Finding *finding) {
    const SceneUse *use = remnant->uses.items[0];
    Successors successors = gdj_member_fate(renames, use)->successors;
    const ApiMember *unregistered = gdj_used_member(use);
    const ApiMember *successor = successors.members.count == 1 ? successors.members.items[0] : NULL;
    const ApiMember *shown = unregistered ? unregistered : successor;
    if (shown && gdj_str_equal(*shown->owner, finding->class_name))
        finding->span = gdj_declared_place(gdj_link_analysis(use->script), finding->class_name, shown).span;
    Str usage = gdj_usage_words(arena, remnant->uses);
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

static void describe_class(Arena *arena, const Remnant *remnant, Finding *finding) {
    bool loads = remnant->uses.items[0]->script->status == LINK_CLASS;
    finding->severity = loads ? SEVERITY_INFO : SEVERITY_WARNING;
    finding->message =
        gdj_str_format(arena, "scenes still know `%.*s` by %s; update them",
                       STR_ARG(gdj_str_after_last(finding->class_name, '.')),
                       loads ? "an earlier UID or name, and would lose the script if its file moved"
                             : "its earlier path or name, and would load without the script");
}

static void report(Renames *renames, Arena *arena, const GodotRoot *root, const ScriptApi *api,
                   const Remnant *remnant, Findings *findings) {
    Finding finding = {.rule = RULE_USED_BY_SCENE,
                       .severity = SEVERITY_WARNING,
                       .span = gdj_declared_place(gdj_root_analysis(root), api->qualified_name, NULL).span,
                       .class_name = api->qualified_name,
                       .member = remnant->member};
    if (remnant->member.length)
        describe_member(renames, arena, remnant, &finding);
    else
        describe_class(arena, remnant, &finding);
    VEC_EACH (use, remnant->uses)
        if (finding.related.count < MOST_RELATED_USES &&
            (use == remnant->uses.items || !gdj_is_same_place(*use, use[-1])))
            VEC_PUSH(arena, finding.related,
                     (Related){gdj_use_path(*use), (*use)->span, STR("it is used here")});
    if (remnant->member.length)
        gdj_add_gdscript_uses(renames->gdscript, arena, gdj_scene_root(remnant->uses.items[0]->scene),
                              MENTION_MEMBER, remnant->member, &finding.related);
    VEC_PUSH(arena, *findings, finding);
}

void gdj_check_used_by_scene(Renames *renames, Arena *arena, Str path, Findings *findings) {
    VEC_EACH (root, gdj_godot_roots(renames->workspace)) {
        Analysis *analysis = gdj_root_analysis(*root);
        VEC_EACH (api, gdj_apis_at(arena, analysis, path))
            VEC_EACH (remnant, remnants_of(renames, *root, *api)->all)
                report(renames, arena, *root, *api, *remnant, findings);
    }
}

static void add_uses(Arena *arena, SceneUses *uses, SceneUses more) {
    VEC_EACH_VALUE (use, more)
        VEC_PUSH(arena, *uses, use);
}

static void add_remnant_uses(Arena *arena, const Remnants *remnants, Str member, SceneUses *uses) {
    for (DeclarationKind kind = KIND_CLASS; kind <= KIND_FUNCTION; kind++) {
        const Remnant *remnant = gdj_map_get(&remnants->by_member[kind], member);
        if (remnant)
            add_uses(arena, uses, remnant->uses);
    }
    if (member.length == 0)
        add_uses(arena, uses, remnants->left_behind);
}

SceneUses gdj_uses_behind(Renames *renames, Arena *arena, Str path, const Finding *finding) {
    SceneUses uses = {0};
    if (finding->rule != RULE_USED_BY_SCENE) {
        const SceneUse *use = gdj_use_of_finding(renames->scenes, path, finding);
        if (use)
            VEC_PUSH(arena, uses, use);
        return uses;
    }
    VEC_EACH (root, gdj_godot_roots(renames->workspace)) {
        Analysis *analysis = gdj_root_analysis(*root);
        const ScriptApi *api = gdj_api_named(analysis, finding->class_name, analysis->mode);
        if (api)
            add_remnant_uses(arena, remnants_of(renames, *root, api), finding->member, &uses);
    }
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
