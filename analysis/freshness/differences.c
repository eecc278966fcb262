#include "analysis/freshness/differences.h"

#include "analysis/project/disk.h"
#include "analysis/registration/godot_types.h"

typedef struct {
    Arena *arena;
    const ScriptApi *api;
    const BuiltScript *built;
    Differences found;
} Comparison;

typedef struct {
    const ApiMember *member, *built;
} Pair;

typedef struct {
    Map by_kind[KIND_FUNCTION + 1];
    Map repeated; // Overloads share a name, as may a function and a notification's handler.
} MemberIndex;

static MemberIndex index_of(Arena *arena, const ApiMembers *members) {
    MemberIndex index = {0};
    VEC_EACH_VALUE (member, *members) {
        MapEntry *entry = gdj_map_entry(arena, &index.by_kind[member->kind], member->name);
        if (entry->value)
            gdj_map_put(arena, &index.repeated, member->name, member);
        entry->value = (void *)member;
    }
    return index;
}

static const ApiMember *namesake(const MemberIndex *index, const ApiMember *member) {
    return gdj_map_get(&index->by_kind[member->kind], member->name);
}

static Str subject_of(const Comparison *comparison, Pair pair) {
    const ApiMember *member = pair.member ? pair.member : pair.built;
    if (!member)
        return gdj_str_after_last(comparison->api->qualified_name, '.');
    return member->names->source.length ? member->names->source : member->name;
}

PRINTF_LIKE(4) static void add(Comparison *comparison, Pair pair, Harm harm, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    Str predicate = gdj_str_format_list(comparison->arena, format, arguments);
    va_end(arguments);
    Str clause =
        gdj_str_format(comparison->arena, "`%.*s` %s", STR_ARG(subject_of(comparison, pair)), predicate.data);
    VEC_PUSH(comparison->arena, comparison->found,
             (Difference){pair.member, pair.built, clause, harm,
                          harm != HARM_NONE            ? IMPACT_BREAKING
                          : pair.member && !pair.built ? IMPACT_GAINED
                                                       : IMPACT_CHANGED});
}

// For the last difference: what harms no scene may still break a caller.
static void breaks_if(Comparison *comparison, bool breaks) {
    if (breaks)
        VEC_LAST(comparison->found).impact = IMPACT_BREAKING;
}

static bool knows(const Comparison *comparison, BuiltDetail detail) {
    return comparison->built->known & detail;
}

static bool both_known_and_differ(Str now, Str before) {
    return now.length && before.length && !gdj_str_equal(now, before);
}

// The registrar names an object's class in one of three ways. Of a list of entries, the source names the
// enum.
static bool objects_differ(const ApiType *now, const ApiType *before) {
    return now->class_name.length && !now->entries.count && both_known_and_differ(now->text, before->text) &&
           !gdj_str_equal(gdj_str_after_last(now->class_name, '.'), before->text) &&
           !gdj_str_equal(now->engine_class, before->text);
}

static bool types_differ(const Comparison *comparison, const ApiType *now, const ApiType *before) {
    if (now->variant == VARIANT_UNKNOWN || before->variant == VARIANT_UNKNOWN)
        return false;
    if (knows(comparison, BUILT_SOURCE))
        return !gdj_str_equal(now->text, before->text) || now->is_enum != before->is_enum;
    return now->variant != before->variant || now->is_any != before->is_any ||
           now->is_enum != before->is_enum || both_known_and_differ(now->class_name, before->class_name) ||
           (now->variant == VARIANT_OBJECT && objects_differ(now, before));
}

static Str type_name(const Comparison *comparison, const ApiType *type) {
    bool has_elements = knows(comparison, BUILT_SOURCE) && gdj_str_contains(type->text, STR("["));
    if ((type->variant == VARIANT_OBJECT && type->text.length) || has_elements)
        return type->text;
    if (type->is_enum && type->class_name.length)
        return gdj_str_after_last(type->class_name, '.');
    if (type->is_bit_field || type->variant == 0)
        return type->is_bit_field ? STR("BitField") : type->is_any ? STR("Variant") : STR("void");
    return gdj_str(gdj_variant_name(type->variant));
}

// A class holds its subclasses, a plain number an enum's, and a Variant anything.
static bool holds(const ApiType *now, const ApiType *before) {
    VEC_EACH (ancestor, before->ancestors)
        if (gdj_str_equal(*ancestor, now->text))
            return true;
    return now->is_any || (now->variant == VARIANT_INT && before->variant == VARIANT_INT && !now->is_enum &&
                           !now->is_bit_field);
}

static bool compare_types(Comparison *comparison, Pair pair) {
    const ApiType *now = &pair.member->details->type, *before = &pair.built->details->type;
    bool is_property = pair.member->kind == KIND_PROPERTY;
    if (!types_differ(comparison, now, before) &&
        !(is_property && now->variant == before->variant && now->is_bit_field != before->is_bit_field))
        return false;
    bool holds_old = holds(now, before);
    add(comparison, pair, is_property && !holds_old ? HARM_TO_OLD_VALUES : HARM_NONE,
        "has changed its %s from `%.*s` to `%.*s`", is_property ? "type" : "result",
        STR_ARG(type_name(comparison, before)), STR_ARG(type_name(comparison, now)));
    bool was_void = before->variant == 0 && !before->is_any;
    breaks_if(comparison, !holds_old && !was_void);
    return true;
}

// A class file may lack the names, as for Scala's static forwarders.
static bool is_placeholder(Str name) {
    return name.length > 3 && gdj_str_starts_with(name, STR("arg")) && name.data[3] >= '0' &&
           name.data[3] <= '9';
}

static void compare_parameters(Comparison *comparison, Pair pair) {
    uint32_t count = pair.member->details->parameters.count;
    bool breaks = count != pair.built->details->parameters.count, differs = breaks;
    for (uint32_t i = 0; !breaks && i < count; i++) {
        const ApiParameter *now = &pair.member->details->parameters.items[i],
                           *before = &pair.built->details->parameters.items[i];
        bool has_other_type = types_differ(comparison, &now->type, &before->type);
        bool takes_old = pair.member->kind == KIND_FUNCTION && holds(&now->type, &before->type);
        breaks = has_other_type && !takes_old;
        differs |= has_other_type ||
                   (both_known_and_differ(now->name, before->name) && !is_placeholder(before->name));
    }
    if (!differs)
        return;
    add(comparison, pair, HARM_NONE, "has other parameters");
    breaks_if(comparison, breaks);
}

// The first old entry whose number now means another entry, or nothing. One that is only renamed stays.
static const ApiEntry *moved_entry(Arena *arena, const ApiType *now, const ApiType *before) {
    Map by_name = {0}, by_value = {0};
    VEC_EACH (entry, now->entries) {
        if (!entry->has_value)
            return NULL;
        gdj_map_put(arena, &by_name, entry->name, entry);
        gdj_map_put(arena, &by_value, (Str){(const char *)&entry->value, sizeof entry->value}, entry);
    }
    VEC_EACH (old, before->entries) {
        const ApiEntry *same = gdj_map_get(&by_name, old->name);
        if (old->has_value &&
            (same ? same->value != old->value
                  : now->entries.count < before->entries.count ||
                        !gdj_map_get(&by_value, (Str){(const char *)&old->value, sizeof old->value})))
            return old;
    }
    return NULL;
}

static bool compare_entries(Comparison *comparison, Pair pair, const ApiType *now, const ApiType *before) {
    bool has_same_entries = now->entries_digest && now->entries_digest == before->entries_digest;
    const ApiEntry *moved =
        now->entries.count && !has_same_entries ? moved_entry(comparison->arena, now, before) : NULL;
    if (!moved)
        return false;
    add(comparison, pair, pair.built->is_exported ? HARM_TO_MEANING : HARM_NONE,
        "has an enum whose entry `%.*s` has moved or gone", STR_ARG(moved->name));
    breaks_if(comparison, true);
    return true;
}

// Callers pass and get an enum as its numbers.
static void compare_passed_entries(Comparison *comparison, Pair pair) {
    const ApiMember *now = pair.member, *before = pair.built;
    bool has_moved = compare_entries(comparison, pair, &now->details->type, &before->details->type);
    for (uint32_t i = 0;
         !has_moved && i < now->details->parameters.count && i < before->details->parameters.count; i++)
        has_moved = compare_entries(comparison, pair, &now->details->parameters.items[i].type,
                                    &before->details->parameters.items[i].type);
}

static void compare_hints(Comparison *comparison, Pair pair) {
    const ApiMember *now = pair.member, *before = pair.built;
    if (!now->details->hint_text.data || !before->details->hint_text.data ||
        (now->hint == before->hint && gdj_str_equal(now->details->hint_text, before->details->hint_text)))
        return;
    // A container's hint holds the types of its elements, which a JAR shows nowhere else.
    bool is_container =
        !knows(comparison, BUILT_SOURCE) && !now->details->type.entries.count &&
        (now->details->type.variant == VARIANT_ARRAY || now->details->type.variant == VARIANT_DICTIONARY);
    if (is_container)
        add(comparison, pair, HARM_TO_VALUES, "has elements of another type");
    else if (now->details->hint_text.length && before->details->hint_text.length)
        add(comparison, pair, HARM_NONE, "has changed its hint from `%.*s` to `%.*s`",
            STR_ARG(before->details->hint_text), STR_ARG(now->details->hint_text));
    else
        add(comparison, pair, HARM_NONE, "has another hint");
}

static void compare_properties(Comparison *comparison, Pair pair, bool has_other_type) {
    const ApiMember *now = pair.member, *before = pair.built;
    if (now->is_writable != before->is_writable)
        add(comparison, pair, now->is_writable ? HARM_NONE : HARM_TO_VALUES, "is %s read-only",
            now->is_writable ? "no longer" : "now");
    bool has_moved =
        !has_other_type && compare_entries(comparison, pair, &now->details->type, &before->details->type);
    if (now->is_uncertain || before->is_uncertain)
        return;
    if (now->is_exported != before->is_exported)
        add(comparison, pair, now->is_exported || now->is_stored ? HARM_NONE : HARM_TO_VALUES,
            "is %s exported", now->is_exported ? "now" : "no longer");
    else if (knows(comparison, BUILT_SOURCE) && now->is_stored != before->is_stored)
        add(comparison, pair, now->is_stored ? HARM_NONE : HARM_TO_VALUES, "is %s stored",
            now->is_stored ? "now" : "no longer");
    if (knows(comparison, BUILT_SOURCE) && !gdj_str_equal(now->details->settings, before->details->settings))
        add(comparison, pair, HARM_NONE, "is under other headings in the inspector");
    if (!has_other_type && !has_moved && now->is_exported == before->is_exported)
        compare_hints(comparison, pair);
}

// How many may call it from afar: none, the authority or any peer.
static int rpc_reach(const ApiMember *function) {
    return gdj_str_starts_with(function->details->settings, STR("RPC ")) +
           gdj_str_starts_with(function->details->settings, STR("RPC ANY "));
}

static void compare_settings(Comparison *comparison, Pair pair) {
    const ApiMember *now = pair.member, *before = pair.built;
    if (now->is_uncertain || before->is_uncertain ||
        (now->is_handler == before->is_handler &&
         (!knows(comparison, BUILT_FUNCTIONS) ||
          gdj_str_equal(now->details->settings, before->details->settings))))
        return;
    add(comparison, pair, HARM_NONE, "has other RPC or notification settings");
    breaks_if(comparison, now->is_handler > before->is_handler || rpc_reach(now) < rpc_reach(before));
}

static void compare_pair(Comparison *comparison, Pair pair) {
    DeclarationKind kind = pair.member->kind;
    bool has_other_type =
        knows(comparison, BUILT_TYPES) && kind != KIND_SIGNAL && compare_types(comparison, pair);
    if (pair.member->is_uncertain && !knows(comparison, BUILT_SOURCE))
        return;
    if (knows(comparison, BUILT_TYPES))
        compare_parameters(comparison, pair);
    if (kind != KIND_PROPERTY && knows(comparison, BUILT_SOURCE))
        compare_passed_entries(comparison, pair);
    if (kind == KIND_PROPERTY && knows(comparison, BUILT_PROPERTIES))
        compare_properties(comparison, pair, has_other_type);
    if (kind == KIND_FUNCTION)
        compare_settings(comparison, pair);
}

// A member whose verdict is unknown may be one of any kind.
static bool may_still_have(const MemberIndex *unselected, const ApiMember *built) {
    for (size_t kind = 0; kind < COUNT_OF(unselected->by_kind); kind++) {
        const ApiMember *member = gdj_map_get(&unselected->by_kind[kind], built->name);
        if (member && gdj_outcome(member->details->verdict) == OUTCOME_UNKNOWN)
            return true;
    }
    return false;
}

static void add_lost_members(Comparison *comparison, const MemberIndex *selected) {
    const ScriptApi *api = comparison->api;
    MemberIndex unselected = {0};
    bool has_unselected = false;
    VEC_EACH_VALUE (built, comparison->built->api.members) {
        if (namesake(selected, built))
            continue;
        if (!has_unselected)
            unselected = index_of(comparison->arena, &api->unselected);
        has_unselected = true;
        const ApiMember *member = namesake(&unselected, built);
        if (may_still_have(&unselected, built))
            continue;
        add(comparison, (Pair){member, built}, built->kind == KIND_PROPERTY ? HARM_TO_VALUES : HARM_NONE,
            member ? "is no longer registered" : "is gone");
        // Only the engine called a callback, and it does without one that was deleted.
        breaks_if(comparison,
                  member || !(built->is_handler || built->details->verdict.reason == REASON_ENGINE_OVERRIDE));
    }
}

// Which old namesake stands for which new one cannot be told.
static void add_repeated(Comparison *comparison, Pair pair) {
    add(comparison, pair, HARM_NONE, "shares its name with another member, so it was not compared");
    VEC_LAST(comparison->found).impact = IMPACT_UNKNOWN;
}

static void compare_members(Comparison *comparison) {
    MemberIndex built = index_of(comparison->arena, &comparison->built->api.members);
    MemberIndex selected = index_of(comparison->arena, &comparison->api->members);
    VEC_EACH_VALUE (member, comparison->api->members) {
        Pair pair = {member, namesake(&built, member)};
        if (!pair.built)
            add(comparison, pair, HARM_NONE, "is new");
        else if (!gdj_map_get(&built.repeated, member->name) &&
                 !gdj_map_get(&selected.repeated, member->name))
            compare_pair(comparison, pair);
        else if (knows(comparison, BUILT_SOURCE) && namesake(&selected, member) == member)
            add_repeated(comparison, pair);
    }
    add_lost_members(comparison, &selected);
}

static void compare_headers(Comparison *comparison) {
    const ScriptApi *now = comparison->api, *before = &comparison->built->api;
    if (both_known_and_differ(now->engine_class, before->engine_class)) {
        add(comparison, (Pair){0}, HARM_TO_NODES, "has changed its base from `%.*s` to `%.*s`",
            STR_ARG(before->engine_class), STR_ARG(now->engine_class));
        breaks_if(comparison, true);
    }
    if (knows(comparison, BUILT_SOURCE) && now->is_tool != before->is_tool)
        add(comparison, (Pair){0}, HARM_NONE, "is %s a tool script", now->is_tool ? "now" : "no longer");
    if (now->is_abstract != before->is_abstract)
        add(comparison, (Pair){0}, now->is_abstract ? HARM_TO_USES : HARM_NONE, "is %s abstract",
            now->is_abstract ? "now" : "no longer");
    if (!now->is_from_dependency &&
        both_known_and_differ(gdj_path_name(now->path), comparison->built->file_name))
        add(comparison, (Pair){0}, HARM_NONE, "was in `%.*s`", STR_ARG(comparison->built->file_name));
}

Differences gdj_api_differences(Arena *arena, const ScriptApi *api, const BuiltScript *built) {
    Comparison comparison = {arena, api, built, {0}};
    if (!gdj_is_selected(api->verdict)) {
        if (gdj_outcome(api->verdict) == OUTCOME_NOT_SELECTED)
            add(&comparison, (Pair){0}, HARM_TO_USES, "is no longer registered");
        return comparison.found;
    }
    if (both_known_and_differ(api->registered_name, built->api.registered_name))
        add(&comparison, (Pair){0}, HARM_TO_NAMED_USES,
            "has changed its registered name from `%.*s` to `%.*s`", STR_ARG(built->api.registered_name),
            STR_ARG(api->registered_name));
    if (knows(&comparison, BUILT_HEADER))
        compare_headers(&comparison);
    if (!knows(&comparison, BUILT_MEMBERS) || (api->is_abstract && !knows(&comparison, BUILT_SOURCE)))
        return comparison.found;
    if (api->is_constructible != built->api.is_constructible && !api->has_unknowns && !api->is_abstract &&
        !built->api.is_abstract)
        add(&comparison, (Pair){0}, api->is_constructible ? HARM_NONE : HARM_TO_USES,
            "%s a constructor without parameters", api->is_constructible ? "now has" : "no longer has");
    compare_members(&comparison);
    return comparison.found;
}

Differences gdj_members_missing_from(Arena *arena, const ScriptApi *api, const BuiltScript *heir) {
    Comparison comparison = {arena, api, heir, {0}};
    MemberIndex built = index_of(arena, &heir->api.members);
    VEC_EACH_VALUE (member, api->members)
        if (knows(&comparison, BUILT_MEMBERS) && !namesake(&built, member))
            add(&comparison, (Pair){member, NULL}, HARM_NONE, "is new");
    return comparison.found;
}

uint64_t gdj_model_digest(Arena *arena, const ScriptApi *api) {
    if (api->has_unknowns)
        return 0;
    ScriptApi model = *api;
    model.path = api->is_from_dependency ? STR("") : gdj_path_name(api->path);
    // One that is meant to be registered may fail the full build's checks.
    model.unselected = (ApiMembers){0};
    VEC_EACH_VALUE (member, api->unselected)
        if (member->details->verdict.is_intended)
            VEC_PUSH(arena, model.unselected, member);
    gdj_api_seal(&model);
    return model.digest;
}
