// Rules on connections, and on the calls that tracks make. A script's function has no default arguments.
#include "analysis/registration/godot_types.h"
#include "analysis/scenes/judge.h"

#include <stdlib.h>

enum { CONNECT_APPEND_SOURCE = 16 };

typedef struct {
    bool is_known;
    VEC(int) variants;
    uint32_t declared; // The first so many are only what the engine says that it emits.
} Arguments;

// A signal or method of some node: its script's, the engine's, or neither if that is not known.
typedef struct {
    const ApiMember *own;
    const EngineMember *engine;
} End;

static End end_at(const Judge *judge, const SceneNode *node, DeclarationKind kind, Str name) {
    if (!node)
        return (End){0};
    const ScriptApi *api = node->script ? gdj_link_api_in(node->script, judge->mode) : NULL;
    if (node->script && gdj_presence(api, node->script, kind, name) == MEMBER_REGISTERED)
        return (End){.own = node->script->is_damaged ? NULL : gdj_declared_member(api, kind, name)};
    // Another language's script may replace an engine method, but no signal.
    bool may_be_replaced = kind == KIND_FUNCTION &&
                           (node->has_unknown_script || (node->script && (!api || node->script->is_open)));
    return (End){
        .engine = may_be_replaced
                      ? NULL
                      : gdj_engine_member(gdj_engine_class_in(node->scene, node->engine_class), kind, name)};
}

static void add_values(const Judge *judge, const SavedValue *list, Arguments *arguments) {
    VEC_EACH (item, gdj_saved_items(list))
        VEC_PUSH(judge->arena, arguments->variants, gdj_saved_variant(item));
}

static void add_type(const Judge *judge, const ApiType *type, Arguments *arguments) {
    bool is_vague = type->is_any || (type->variant == VARIANT_OBJECT && type->engine_class.length == 0);
    VEC_PUSH(judge->arena, arguments->variants, is_vague ? VARIANT_UNKNOWN : type->variant);
}

static Arguments emitted_arguments(const Judge *judge) {
    const Use *use = judge->use;
    End signal = end_at(judge, use->use.kind == USE_SIGNAL ? use->use.node : use->other_end, KIND_SIGNAL,
                        gdj_attribute_text(use->use.section, "signal"));
    Arguments arguments = {.is_known = signal.engine || (signal.own && !signal.own->is_uncertain)};
    if (signal.own)
        VEC_EACH (parameter, signal.own->details->parameters)
            add_type(judge, &parameter->type, &arguments);
    if (signal.engine)
        VEC_EACH (type, gdj_engine_signal_types(judge->arena, signal.engine))
            add_type(judge, type, &arguments);
    arguments.declared = signal.engine ? arguments.variants.count : 0;
    return arguments;
}

static unsigned long number_in(const Judge *judge, const char *attribute) {
    return strtoul(gdj_str_copy(judge->arena, gdj_attribute_text(judge->use->use.section, attribute)).data,
                   NULL, 10);
}

// Releases of Godot disagree on what `unbinds` does beside anything that adds arguments.
static Arguments connection_arguments(const Judge *judge) {
    Arguments arguments = emitted_arguments(judge);
    const SavedValue *binds = gdj_saved_value(&judge->use->use.section->attributes, "binds");
    unsigned long unbinds = number_in(judge, "unbinds");
    bool appends_source = number_in(judge, "flags") & CONNECT_APPEND_SOURCE;
    if (unbinds > arguments.variants.count || (unbinds && (appends_source || gdj_saved_items(binds).count)))
        return (Arguments){0};
    arguments.variants.count -= unbinds;
    if (appends_source)
        VEC_PUSH(judge->arena, arguments.variants, VARIANT_OBJECT);
    add_values(judge, binds, &arguments);
    return arguments;
}

static const char *plural(uint32_t count) {
    return count == 1 ? "" : "s";
}

static void judge_arguments(Judge *judge, const ApiMember *function, Arguments given) {
    bool is_track = judge->use->use.kind == USE_TRACK_METHOD;
    const char *caller = is_track ? "the track" : "the connection";
    Complaint complaint = {RULE_ARGUMENT_MISMATCH, is_track ? SEVERITY_WARNING : SEVERITY_ERROR,
                           .member = function};
    uint32_t count = function->details->parameters.count;
    if (given.is_known && given.variants.count != count) {
        gdj_add_complaint(
            judge, complaint,
            "`%.*s` takes %u argument%s, but %s passes %u, so each call throws; change the parameters, or %s",
            USED_NAME(judge), count, plural(count), caller, given.variants.count,
            is_track                       ? "the track's arguments"
            : count > given.variants.count ? "bind the rest"
                                           : "unbind the rest");
        return;
    }
    for (uint32_t i = 0; given.is_known && i < count; i++) {
        const ApiParameter *parameter = &function->details->parameters.items[i];
        int variant = given.variants.items[i];
        if (!gdj_refuses(&parameter->type, variant))
            continue;
        complaint.severity = i < given.declared ? SEVERITY_WARNING : complaint.severity;
        gdj_add_complaint(
            judge, complaint,
            "`%.*s` takes `%.*s` as argument %u, but %s passes `%s`, which is not converted, so "
            "each call throws; give both one type",
            USED_NAME(judge), STR_ARG(parameter->type.text), i + 1, caller,
            variant ? gdj_variant_name(variant) : "null");
        return;
    }
}

bool gdj_arguments_suit(const SceneUse *method, const ApiMember *function) {
    Judge judge = {gdj_arena_new(), (const Use *)method, .mode = gdj_analysis_of(method->scene)->mode};
    judge_arguments(&judge, function, connection_arguments(&judge));
    gdj_arena_free(judge.arena);
    return judge.complaints.count == 0;
}

bool gdj_overrides_engine(const SceneUse *use, const ApiMember *member) {
    return member->kind == KIND_FUNCTION &&
           gdj_is_engine_callback(gdj_engine_class_in(use->scene, gdj_link_api(use->script)->engine_class),
                                  member->name);
}

// The engine converts arguments, so only their number can be wrong.
static void judge_engine_receiver(Judge *judge) {
    Str name = gdj_attribute_text(judge->use->use.section, "method");
    const EngineMember *method = end_at(judge, judge->use->other_end, KIND_FUNCTION, name).engine;
    Arguments given = method ? connection_arguments(judge) : (Arguments){0};
    uint32_t count = given.variants.count;
    if (given.is_known && (count < method->fewest || count > method->most))
        gdj_add_complaint(
            judge, (Complaint){RULE_ARGUMENT_MISMATCH, SEVERITY_WARNING, .member = gdj_judged_member(judge)},
            "the engine's `%.*s` cannot be called with the %u argument%s that the connection passes; %s the "
            "rest",
            STR_ARG(name), count, plural(count), count < method->fewest ? "bind" : "unbind");
}

static void judge_absence(Judge *judge) {
    UseKind kind = judge->use->use.kind;
    if (kind == USE_SIGNAL)
        gdj_complain_of_absence(judge, RULE_MISSING_SIGNAL, SEVERITY_ERROR, "this connection is not made");
    else if (kind == USE_METHOD)
        gdj_complain_of_absence(judge, RULE_MISSING_METHOD, SEVERITY_ERROR, "this connection does nothing");
    else
        gdj_complain_of_absence(judge, RULE_BROKEN_TRACK, SEVERITY_WARNING, "the track calls nothing");
}

void gdj_judge_callee(Judge *judge) {
    const Use *use = judge->use;
    Presence presence = gdj_used_presence(judge);
    if (presence != MEMBER_REGISTERED) {
        if (presence != MEMBER_UNKNOWN && use->engine_class)
            judge_absence(judge);
    } else if (use->use.kind == USE_SIGNAL) {
        judge_engine_receiver(judge);
    } else if (use->use.kind == USE_METHOD) {
        judge_arguments(judge, gdj_judged_member(judge), connection_arguments(judge));
    } else {
        Arguments given = {.is_known = use->track->arguments != NULL};
        add_values(judge, use->track->arguments, &given);
        judge_arguments(judge, gdj_judged_member(judge), given);
    }
}
