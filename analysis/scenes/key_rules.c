// Rules on the values that scenes save and that tracks set. The JVM side converts nothing.
#include "analysis/registration/godot_types.h"
#include "analysis/scenes/judge.h"

#include <stdlib.h>

enum { HINT_FLAGS = 6 };
#define NODE_ELEMENTS STR("24/34") // In a hint: objects, and of those, nodes.

static bool is_node_type(const Judge *judge, const ApiType *type) {
    const SceneFile *file = judge->use->use.scene;
    return type->variant == VARIANT_OBJECT &&
           gdj_engine_extends(gdj_engine_class_in(file, type->engine_class),
                              gdj_engine_class_in(file, STR("Node")));
}

static bool lacks_node_path(const Judge *judge, const ApiMember *property, const SavedValue *value) {
    if (judge->use->use.is_node_reference || !judge->use->use.node)
        return false;
    return value->kind == SAVED_NODE_PATH
               ? is_node_type(judge, &property->details->type)
               : value->holds_node_paths && gdj_str_contains(property->details->hint_text, NODE_ELEMENTS);
}

static void judge_entry(Judge *judge, const ApiMember *property, const SavedValue *value) {
    int64_t number = strtoll(gdj_str_copy(judge->arena, gdj_saved_text(value)).data, NULL, 10);
    VEC_EACH (entry, property->details->type.entries)
        if (!entry->has_value || entry->value == number)
            return;
    if (property->details->type.entries.count && !judge->use->use.is_unsure)
        gdj_add_complaint(
            judge, (Complaint){RULE_ENUM_OUT_OF_RANGE, SEVERITY_ERROR, .member = property},
            "no entry of `%.*s` has the value %.*s, so setting `%.*s` throws when the scene loads; "
            "choose an entry again",
            STR_ARG(gdj_str_after_last(property->details->type.class_name, '.')),
            STR_ARG(gdj_saved_text(value)), USED_NAME(judge));
}

// The JVM gets the script's object, whatever node or resource lies under it. Returns whether that settles it.
static bool judge_scripted_object(Judge *judge, const ApiMember *property) {
    const Use *use = judge->use;
    const Referent *referent = use->referent;
    Str wanted = property->details->type.class_name;
    const ScriptApi *given = referent->script ? gdj_link_api_in(referent->script, judge->mode) : NULL;
    if (given && gdj_descends_from(given, wanted))
        return true;
    const ScriptApi *script = gdj_api_named(gdj_analysis_of(use->use.scene), wanted, judge->mode);
    bool is_other = given && !referent->script->is_open && !referent->script->is_damaged;
    if (!script || !script->engine_class.length || !(is_other || referent->has_no_script))
        return false;
    gdj_add_complaint(
        judge, (Complaint){RULE_WRONG_VALUE_TYPE, SEVERITY_WARNING, .member = property},
        "`%.*s` takes the script `%.*s`, but what this refers to has %s, so the cast fails when "
        "the scene loads; attach that script, or assign another",
        USED_NAME(judge), STR_ARG(gdj_str_after_last(wanted, '.')),
        given
            ? gdj_str_format(judge->arena, "`%.*s`", STR_ARG(gdj_str_after_last(given->qualified_name, '.')))
                  .data
            : "none");
    return true;
}

// A file's `type` may name only an ancestor of what it holds.
static void judge_object(Judge *judge, const ApiMember *property) {
    const Referent *referent = judge->use->referent;
    if (!referent || judge_scripted_object(judge, property))
        return;
    const EngineClass *wanted =
                          gdj_engine_class_in(judge->use->use.scene, property->details->type.engine_class),
                      *given = referent->engine_class;
    if (wanted && given && !gdj_engine_extends(given, wanted) &&
        (referent->is_class_exact || !gdj_engine_extends(wanted, given)))
        gdj_add_complaint(
            judge, (Complaint){RULE_WRONG_VALUE_TYPE, SEVERITY_WARNING, .member = property},
            "`%.*s` takes `%.*s`, but this refers to a `%.*s`, so the cast fails when the scene "
            "loads; assign another",
            USED_NAME(judge), STR_ARG(property->details->type.text), STR_ARG(gdj_engine_class_name(given)));
}

int64_t gdj_largest_of(const ApiType *type) {
    return gdj_str_is(type->jvm_text, "byte")    ? INT8_MAX
           : gdj_str_is(type->jvm_text, "short") ? INT16_MAX
           : gdj_str_is(type->jvm_text, "int")   ? INT32_MAX
                                                 : 0;
}

bool gdj_is_beyond(Arena *arena, const SavedValue *value, int64_t largest) {
    int64_t number =
        value->kind == SAVED_INT ? strtoll(gdj_str_copy(arena, gdj_saved_text(value)).data, NULL, 10) : 0;
    return number > largest || number < -largest - 1;
}

// A value that fits without a sign may be a mask or a colour, whose bits all survive.
static void judge_width(Judge *judge, const ApiMember *property, const SavedValue *value) {
    int64_t largest = value->kind == SAVED_INT ? gdj_largest_of(&property->details->type) : 0;
    bool is_mask = largest == INT32_MAX && !gdj_str_starts_with(gdj_saved_text(value), STR("-"));
    if (largest && gdj_is_beyond(judge->arena, value, is_mask ? UINT32_MAX : largest))
        gdj_add_complaint(judge, (Complaint){RULE_WRONG_VALUE_TYPE, SEVERITY_WARNING, .member = property},
                          "%.*s does not fit the `%.*s` of `%.*s`, so it wraps around to another number; "
                          "widen the type, or change the value",
                          STR_ARG(gdj_saved_text(value)), STR_ARG(property->details->type.jvm_text),
                          USED_NAME(judge));
}

static void judge_value(Judge *judge, const ApiMember *property) {
    const SavedValue *value = &judge->use->use.entry->value;
    bool is_node = judge->use->use.is_node_reference && value->kind == SAVED_NODE_PATH;
    int variant = is_node ? VARIANT_OBJECT : gdj_saved_variant(value);
    if (lacks_node_path(judge, property, value))
        gdj_add_complaint(
            judge,
            (Complaint){RULE_MISSING_NODE_PATH, SEVERITY_ERROR, property, .remedy = REMEDY_LIST_NODE_PATH},
            "`%.*s` is not listed in this node's `node_paths`, so it is given a path instead of a node, "
            "which throws; list it there",
            USED_NAME(judge));
    else if (property->hint == HINT_FLAGS && variant == VARIANT_INT)
        return; // Older targets save a set of entries so.
    else if (gdj_refuses(&property->details->type, variant))
        gdj_add_complaint(
            judge,
            (Complaint){RULE_WRONG_VALUE_TYPE, SEVERITY_ERROR, property,
                        .remedy = is_node ? REMEDY_NONE : REMEDY_CONVERT},
            "`%.*s` takes `%.*s`, but %s `%s`, which is not converted and throws when the scene "
            "loads; save it again as that type",
            USED_NAME(judge), STR_ARG(property->details->type.text),
            is_node ? "`node_paths` makes this value an" : "this value is",
            variant ? gdj_variant_name(variant) : "null");
    else if (property->details->type.is_enum && value->kind == SAVED_INT)
        judge_entry(judge, property, value);
    else if (property->details->type.variant == VARIANT_OBJECT)
        judge_object(judge, property);
    else
        judge_width(judge, property, value);
}

bool gdj_value_suits(const SceneUse *key, const ApiMember *property) {
    Judge judge = {gdj_arena_new(), (const Use *)key, .mode = gdj_analysis_of(key->scene)->mode};
    judge_value(&judge, property);
    gdj_arena_free(judge.arena);
    return judge.complaints.count == 0;
}

// Where the engine's class is not known, any key may be its own.
static void judge_unregistered_key(Judge *judge) {
    const Use *use = judge->use;
    if (use->engine_class || gdj_judged_member(judge) || gdj_near_miss(&use->use) ||
        gdj_last_built_member(judge))
        gdj_complain_of_absence(judge, RULE_LOST_VALUE,
                                use->engine_class && use->use.order == ORDER_AFTER_SCRIPT ? SEVERITY_ERROR
                                                                                          : SEVERITY_WARNING,
                                "Godot ignores this value");
}

void gdj_judge_key(Judge *judge) {
    Presence presence = gdj_used_presence(judge);
    const ApiMember *property = gdj_judged_member(judge);
    if (presence == MEMBER_UNKNOWN)
        return;
    if (presence != MEMBER_REGISTERED)
        judge_unregistered_key(judge);
    else if (!property->is_writable)
        gdj_add_complaint(
            judge, (Complaint){RULE_LOST_VALUE, SEVERITY_ERROR, property, .remedy = REMEDY_MAKE_WRITABLE},
            "`%.*s` is read-only in `%.*s`, so Godot ignores this value; make the property "
            "writable, or remove the line",
            STR_ARG(property->names->source), USED_CLASS(judge));
    else if (judge->use->use.order == ORDER_BEFORE_SCRIPT)
        gdj_add_complaint(judge,
                          (Complaint){RULE_LOST_VALUE, SEVERITY_ERROR, property, .remedy = REMEDY_MOVE_KEY},
                          "`%.*s` is set before the script is attached, so Godot ignores this value; move it "
                          "below the `script` line",
                          USED_NAME(judge));
    else
        judge_value(judge, property);
}

// A track may reach into a read-only property's object.
void gdj_judge_track_property(Judge *judge) {
    Presence presence = gdj_used_presence(judge);
    const ApiMember *property = gdj_judged_member(judge);
    if (presence == MEMBER_REGISTERED && !property->is_writable && !judge->use->use.sets_part)
        gdj_add_complaint(
            judge, (Complaint){RULE_BROKEN_TRACK, SEVERITY_WARNING, .member = property},
            "`%.*s` is read-only in `%.*s`, so the track sets nothing; make the property writable",
            STR_ARG(property->names->source), USED_CLASS(judge));
    else if ((presence == MEMBER_UNSELECTED || presence == MEMBER_ABSENT) && judge->use->engine_class)
        gdj_complain_of_absence(judge, RULE_BROKEN_TRACK, SEVERITY_WARNING, "the track sets nothing");
}
