// The rules on scenes. Each looks at one use in one mode.
#ifndef GDJ_JUDGE_H
#define GDJ_JUDGE_H
#include "analysis/scenes/world.h"

typedef enum {
    REMEDY_NONE,
    REMEDY_RIGHT_PATH,
    REMEDY_SELECT,
    REMEDY_MAKE_WRITABLE,
    REMEDY_CONVERT,
    REMEDY_LIST_NODE_PATH,
    REMEDY_MOVE_KEY,
} Remedy;

typedef struct {
    RuleId rule;
    Severity severity;
    const ApiMember *member; // The declaration to show. NULL for the class.
    Remedy remedy;
    const Wire *wire; // A connection in another scene to show.
    Str message;
} Complaint;
typedef VEC(Complaint) Complaints;

typedef struct {
    Arena *arena;
    const Use *use;
    Mode mode;
    const ScriptApi *api; // NULL unless the script has a class.
    Complaints complaints;
} Judge;

// These two are the survey's.
void gdj_add_scene_findings(void *survey, Arena *arena, Str path, Findings *findings);
void gdj_add_scene_fixes(void *survey, Arena *arena, Str path, const Finding *finding, Fixes *fixes);
// What a current finding was made from. NULL if it was made from no use.
const Use *gdj_source_of_finding(Arena *arena, const SceneFile *file, const Finding *finding,
                                 Complaint *complaint);

void gdj_judge_reference(Judge *judge);
void gdj_judge_script(Judge *judge);
void gdj_judge_key(Judge *judge);
void gdj_judge_track_property(Judge *judge);
// Signals and methods, of connections and tracks.
void gdj_judge_callee(Judge *judge);

PRINTF_LIKE(3) void gdj_add_complaint(Judge *judge, Complaint complaint, const char *format, ...);
// Says that the used member is not selected or not there, and that `effect` follows.
void gdj_complain_of_absence(Judge *judge, RuleId rule, Severity severity, const char *effect);
// "why; advice" for the class or one of its members.
Str gdj_why_not_selected(const Judge *judge, const ApiMember *member);
// What the last build registered under the used name. NULL if nothing.
const ApiMember *gdj_last_built_member(const Judge *judge);
// Whether the JVM side certainly refuses a value of Godot's type `variant` for `type`.
bool gdj_refuses(const ApiType *type, int variant);

static inline Presence gdj_used_presence(const Judge *judge) {
    const SceneUse *use = &judge->use->use;
    return gdj_presence(judge->api, use->script, gdj_used_kind(use->kind), use->name);
}

static inline const ApiMember *gdj_judged_member(const Judge *judge) {
    return gdj_declared_member(judge->api, gdj_used_kind(judge->use->use.kind), judge->use->use.name);
}

// The arguments of a "%.*s".
#define USED_NAME(judge) STR_ARG((judge)->use->use.name)
#define USED_CLASS(judge) STR_ARG(gdj_str_after_last((judge)->use->use.script->class_name, '.'))
#endif
