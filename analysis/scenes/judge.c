#include "analysis/scenes/judge.h"

#include "analysis/freshness/freshness.h"
#include "analysis/registration/godot_types.h"

void gdj_add_complaint(Judge *judge, Complaint complaint, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    complaint.message = gdj_str_format_list(judge->arena, format, arguments);
    va_end(arguments);
    VEC_PUSH(judge->arena, judge->complaints, complaint);
}

static Declaration declaration_of(const SceneUse *use, const ApiMember *member) {
    return gdj_declaration_named(gdj_analysis_of(use->scene), use->script->class_name, member);
}

Str gdj_why_not_selected(const Judge *judge, const ApiMember *member) {
    if (member && member->is_handler)
        return STR("it handles a notification; call it from a function that is registered");
    const Class *class = declaration_of(&judge->use->use, member).class;
    return gdj_explanation_text(judge->arena,
                                gdj_explain_verdict(judge->arena,
                                                    member ? member->details->verdict : judge->api->verdict,
                                                    member ? member->kind : KIND_CLASS, judge->mode,
                                                    class ? class->language : LANGUAGE_KOTLIN));
}

const ApiMember *gdj_last_built_member(const Judge *judge) {
    const SceneUse *use = &judge->use->use;
    const ScriptApi *built = gdj_last_built_api(use->scene->world->scenes->workspace,
                                                gdj_analysis_of(use->scene)->module, use->script->class_name);
    return built ? gdj_api_member(&built->members, gdj_used_kind(use->kind), use->name) : NULL;
}

void gdj_complain_of_absence(Judge *judge, RuleId rule, Severity severity, const char *effect) {
    const SceneUse *use = &judge->use->use;
    const ApiMember *declared = gdj_judged_member(judge);
    if (declared) {
        Str why = gdj_why_not_selected(judge, declared);
        gdj_add_complaint(judge,
                          (Complaint){rule, severity, declared,
                                      .remedy = declared->is_handler ? REMEDY_NONE : REMEDY_SELECT},
                          "`%.*s` declares `%.*s` but does not register it, so %s: %.*s", USED_CLASS(judge),
                          STR_ARG(declared->names->source), effect, STR_ARG(why));
        return;
    }
    const ApiMember *near = gdj_near_miss(use);
    Str advice = near ? gdj_str_format(judge->arena, "did you mean `%.*s`?", STR_ARG(near->name))
                      : STR("declare it, or change the scene");
    bool was_built = gdj_last_built_member(judge);
    gdj_add_complaint(judge, (Complaint){rule, severity, .member = near},
                      "`%.*s` %s %s `%.*s`%s, so %s; %.*s", USED_CLASS(judge),
                      was_built ? "no longer has the" : "has no", gdj_kind_name(gdj_used_kind(use->kind)),
                      USED_NAME(judge), was_built ? " of the last build" : "", effect, STR_ARG(advice));
}

// What is no engine object and still counts as one is a type that only an older target knows how to pass.
bool gdj_refuses(const ApiType *type, int variant) {
    if (type->is_any || type->variant == VARIANT_UNKNOWN || variant == VARIANT_UNKNOWN)
        return false;
    return type->variant == VARIANT_OBJECT
               ? type->engine_class.length && variant != VARIANT_OBJECT && variant != 0
               : variant != type->variant;
}

// -- Findings

static Complaints complaints_in(Arena *arena, const Use *use, Mode mode) {
    static void (*const rules[])(Judge *) = {[USE_SCRIPT] = gdj_judge_script,
                                             [USE_REFERENCE] = gdj_judge_reference,
                                             [USE_KEY] = gdj_judge_key,
                                             [USE_SIGNAL] = gdj_judge_callee,
                                             [USE_METHOD] = gdj_judge_callee,
                                             [USE_TRACK_PROPERTY] = gdj_judge_track_property,
                                             [USE_TRACK_METHOD] = gdj_judge_callee};
    if (!rules[use->use.kind] || use->use.script->is_damaged)
        return (Complaints){0};
    Judge judge = {arena, use, mode, .api = gdj_link_api_in(use->use.script, mode)};
    rules[use->use.kind](&judge);
    return judge.complaints;
}

static bool has_rule(Complaints complaints, RuleId rule) {
    VEC_EACH (complaint, complaints)
        if (complaint->rule == rule)
            return true;
    return false;
}

static Complaints complaints_of(Arena *arena, const Use *use) {
    const Analysis *analysis = gdj_analysis_of(use->use.scene);
    Mode shown = analysis->mode, built = analysis->module->mode;
    Complaints complaints = complaints_in(arena, use, shown);
    VEC_EACH (complaint, complaints) {
        if (shown == built || has_rule(complaints_in(arena, use, built), complaint->rule))
            continue;
        complaint->severity = complaint->severity == SEVERITY_ERROR ? SEVERITY_WARNING : complaint->severity;
        complaint->message =
            gdj_str_format(arena, "only in %s, which is previewed while the build uses %s: %.*s",
                           gdj_mode_name(shown), gdj_mode_name(built), STR_ARG(complaint->message));
    }
    return complaints;
}

static void add_related(Arena *arena, const SceneUse *use, const Complaint *complaint, Finding *finding) {
    Declaration declaration = declaration_of(use, complaint->member);
    if (declaration.class && !gdj_file_of(declaration)->compiled) {
        Str name = complaint->member ? complaint->member->names->source : declaration.class->symbol->name;
        VEC_PUSH(arena, finding->related,
                 (Related){gdj_file_of(declaration)->source->path, gdj_source_of(declaration).name_span,
                           gdj_str_format(arena, "`%.*s` is declared here", STR_ARG(name))});
    }
    if (!gdj_str_equal(gdj_use_path(use), use->scene->path))
        VEC_PUSH(arena, finding->related, (Related){gdj_use_path(use), use->span, STR("the track is here")});
    if (complaint->wire)
        VEC_PUSH(arena, finding->related,
                 (Related){complaint->wire->scene->path, complaint->wire->entry->value.text_span,
                           STR("the connection is here")});
}

static Finding finding_of(Arena *arena, const Use *use, const Complaint *complaint) {
    Finding finding = {complaint->rule,
                       complaint->severity,
                       gdj_place_of_use(use),
                       complaint->message,
                       .class_name = use->use.script->class_name,
                       .member = gdj_member_in_findings(&use->use)};
    add_related(arena, &use->use, complaint, &finding);
    return finding;
}

static Finding finding_of_fault(Arena *arena, const Scene *scene) {
    static const char *const openings[] = {[FAULT_BROKEN] = "this file cannot be loaded",
                                           [FAULT_GARBLED] = "Godot misreads this file",
                                           [FAULT_UNREAD] = "this file cannot be checked",
                                           [FAULT_OPAQUE] = "this file is not checked"};
    return (Finding){
        RULE_UNREADABLE_SCENE, scene->fault_kind == FAULT_OPAQUE ? SEVERITY_WARNING : SEVERITY_ERROR,
        scene->fault_span,
        .message = gdj_str_format(arena, "%s: %.*s", openings[scene->fault_kind], STR_ARG(scene->fault))};
}

// Their scenes are someone else's to mend.
static bool is_in_addon(Arena *arena, const SceneFile *file) {
    return gdj_str_starts_with(gdj_res_path(arena, file->world->root, file->path), STR("res://addons/"));
}

void gdj_add_scene_findings(void *survey, Arena *arena, Str path, Findings *findings) {
    const SceneFile *file = gdj_map_get(&((Scenes *)survey)->files_by_path, path);
    if (!file || !file->scene || is_in_addon(arena, file))
        return;
    if (file->scene->fault.length)
        VEC_PUSH(arena, *findings, finding_of_fault(arena, file->scene));
    gdj_check_circular_reference(arena, file, findings);
    VEC_EACH (remark, file->remarks)
        VEC_PUSH(arena, *findings, remark->finding);
    VEC_EACH (use, file->uses)
        VEC_EACH (complaint, complaints_of(arena, use))
            VEC_PUSH(arena, *findings, finding_of(arena, use, complaint));
}

const Use *gdj_source_of_finding(Arena *arena, const SceneFile *file, const Finding *finding,
                                 Complaint *complaint) {
    uint32_t low = 0;
    for (uint32_t high = file->uses.count; low < high;) {
        uint32_t middle = low + (high - low) / 2;
        if (gdj_compare_to_finding(&file->uses.items[middle], finding->span.start, finding->member) < 0)
            low = middle + 1;
        else
            high = middle;
    }
    for (; low < file->uses.count &&
           gdj_compare_to_finding(&file->uses.items[low], finding->span.start, finding->member) == 0;
         low++)
        VEC_EACH (candidate, complaints_of(arena, &file->uses.items[low]))
            if (candidate->rule == finding->rule &&
                gdj_str_starts_with(finding->message, candidate->message)) {
                *complaint = *candidate;
                return &file->uses.items[low];
            }
    return NULL;
}

const SceneUse *gdj_use_of_finding(Scenes *scenes, Str path, const Finding *finding) {
    const SceneFile *file = gdj_map_get(&scenes->files_by_path, path);
    if (!file)
        return NULL;
    Arena *arena = gdj_arena_new();
    const Use *use = gdj_source_of_finding(arena, file, finding, &(Complaint){0});
    gdj_arena_free(arena);
    return use ? &use->use : NULL;
}
