#include "analysis/registration/policy.h"

#include "analysis/registration/godot_types.h"

typedef struct {
    const Registration *registration;
    Arena *arena;
    Class *owner;
    Member *member;
    ReachedList reached;
    Str unresolved;         // Anywhere in its types. Its `data` is NULL if all resolve.
    const Type *unmappable; // The first of its outer types that certainly is.
    Symbol *overridden;     // The engine class whose method it overrides.
} Judging;

static const Verdict undecided = {.reason = REASON_AUTOMATIC};

static Verdict because(Reason reason, Str detail) {
    return (Verdict){.reason = reason, .detail = detail};
}

static Str type_text(const Judging *judging, const Type *type) {
    return gdj_type_text(judging->arena, judging->registration->program, type, judging->owner->language);
}

static bool has(const Judging *judging, Marker marker, Mode mode) {
    return gdj_selecting_markers(judging->registration, &judging->member->marks, mode) & MARKER_BIT(marker);
}

static bool has_trait(const Judging *judging, TargetTrait trait) {
    return gdj_has_trait(judging->registration, trait);
}

static bool is_public(const JvmMember *member) {
    return member->access & ACCESS_PUBLIC;
}

static void examine_type(Judging *judging, const Type *type, TypePosition position) {
    TypeCategory category = gdj_category(judging->registration, type);
    if (!judging->unmappable && (category != CATEGORY_PRIMITIVE || position == POSITION_PROPERTY) &&
        !gdj_is_selectable_type(judging->registration, type, position))
        judging->unmappable = type;
    if (!judging->member->unscanned && (type->count || category == CATEGORY_UNSCANNED))
        judging->member->unscanned = gdj_unscanned_part(judging->registration, type);
    if (!judging->unresolved.data && (type->count || category == CATEGORY_UNKNOWN))
        judging->unresolved = gdj_unresolved_in(judging->registration, type);
}

static bool has_same_descriptor(Program *program, const Type *own, const Type *engine) {
    engine = gdj_lower_type(program, engine, LANGUAGE_KOTLIN);
    return own->kind == TYPE_UNKNOWN ||
           (own->symbol == engine->symbol &&
            (gdj_primitive_of(own) == KNOWN_COUNT || gdj_may_be_null(own) == gdj_may_be_null(engine)));
}

static bool overrides(Program *program, const JvmMember *method, const Callable *engine) {
    bool is_same = engine->kind == CALLABLE_FUNCTION && gdj_is_visible_to(engine, LANGUAGE_JAVA) &&
                   engine->parameters.count == method->parameters.count &&
                   has_same_descriptor(program, method->type, gdj_result_type(program, engine));
    for (uint32_t i = 0; is_same && i < method->parameters.count; i++)
        is_same =
            has_same_descriptor(program, method->parameters.items[i].type, engine->parameters.items[i].type);
    return is_same;
}

static Symbol *overridden_engine_class(Program *program, Class *owner, const JvmMember *method) {
    // Kotlin and Scala have to say `override`, so no other method needs the search.
    if (!gdj_has_godot_base(program, owner) ||
        (owner->language != LANGUAGE_JAVA && !(method->source.traits & (SOURCE_OVERRIDE | SOURCE_GENERATED))))
        return NULL;
    for (Class *engine = gdj_class(program, gdj_header(program, owner)->library_ancestor); engine;) {
        CallableVec methods = gdj_declared_callables(program, engine, method->name);
        VEC_EACH (candidate, methods)
            if (overrides(program, method, *candidate))
                return engine->symbol;
        engine = gdj_superclass(program, engine);
    }
    return NULL;
}

// Turns a selection into an unknown verdict if some type does not resolve.
static Verdict unless_unresolved(const Judging *judging, Verdict selected) {
    return judging->unresolved.data && gdj_is_selected(selected)
               ? because(REASON_UNRESOLVED_TYPE, judging->unresolved)
               : selected;
}

static Verdict select_if_mappable(const Judging *judging, Verdict selected) {
    if (judging->unmappable)
        return because(REASON_UNMAPPABLE_TYPE, type_text(judging, judging->unmappable));
    if (judging->member->marks.unevaluated.length)
        return because(REASON_UNEVALUATED_ARGUMENT, judging->member->marks.unevaluated);
    return unless_unresolved(judging, selected);
}

static Verdict select_annotated(const Judging *judging, Marker marker) {
    return unless_unresolved(judging, gdj_verdict_with(&judging->reached, &judging->member->marks, marker));
}

// For a member that Automatic would select.
static Verdict select_automatically(const Judging *judging, Marker marker) {
    const Type *type = gdj_member_type(judging->member);
    if (has_trait(judging, TRAIT_AUTOMATIC_HEEDS_ANNOTATIONS) && has(judging, marker, MODE_AUTOMATIC))
        return select_annotated(judging, marker);
    if (marker == MARKER_VISIBLE && has_trait(judging, TRAIT_CHECKS_ALL_TYPES) &&
        (gdj_is_named(type, "godot.api.Node") || gdj_is_named(type, "godot.api.Resource")))
        return because(REASON_BARE_ENGINE_TYPE, type->symbol->name);
    return select_if_mappable(judging, undecided);
}

static Verdict judge_signal(const Judging *judging, Mode mode) {
    if (has_trait(judging, TRAIT_TESTS_ELIGIBILITY) && !is_public(gdj_reader_of(judging->member)))
        return because(REASON_NOT_PUBLIC, STR(""));
    if (has(judging, MARKER_EMIT, mode))
        return select_annotated(judging, MARKER_EMIT);
    return mode == MODE_EXPLICIT
               ? gdj_verdict_without(judging->registration, &judging->member->marks, MARKER_EMIT)
               : unless_unresolved(judging, because(REASON_SIGNAL_TYPE, STR("")));
}

static Verdict property_visibility(const Judging *judging) {
    const Member *property = judging->member;
    if (has_trait(judging, TRAIT_MEMBERS_AS_DECLARED))
        return undecided;
    if (property->getter && !is_public(property->getter))
        return property->source.name_span.start == property->getter->source.name_span.start
                   ? because(REASON_NOT_PUBLIC, STR(""))
                   : because(REASON_ACCESSOR_NOT_PUBLIC, STR("getter"));
    if (property->setter && !is_public(property->setter))
        return because(property->getter ? REASON_ACCESSOR_NOT_PUBLIC : REASON_NOT_PUBLIC, STR("setter"));
    if (property->getter || property->setter || is_public(property->field))
        return undecided;
    if (judging->owner->language != LANGUAGE_JAVA)
        return because(REASON_NOT_PUBLIC, STR(""));
    // An annotation processor such as Lombok may write the accessors.
    Str unresolved = property->marks.unresolved.length
                         ? property->marks.unresolved
                         : gdj_script(judging->registration, judging->owner)->marks.unresolved;
    return unresolved.length ? because(REASON_UNRESOLVED_PROCESSOR, unresolved)
                             : because(REASON_NO_PAIRED_ACCESSORS, property->name);
}

// A type that could not be inferred might be a signal's, and signals register whatever their visibility.
static bool may_be_signal(const Judging *judging, Mode mode) {
    const Member *member = judging->member;
    return gdj_member_type(member)->kind == TYPE_UNKNOWN && (member->source.traits & SOURCE_INFERRED) &&
           (!has_trait(judging, TRAIT_TESTS_ELIGIBILITY) || is_public(gdj_reader_of(member))) &&
           (mode != MODE_EXPLICIT || has(judging, MARKER_EMIT, mode));
}

static Verdict judge_property(const Judging *judging, Mode mode) {
    const Member *property = judging->member;
    if (may_be_signal(judging, mode))
        return because(REASON_UNRESOLVED_TYPE, judging->unresolved);
    bool is_visible = has(judging, MARKER_VISIBLE, mode);
    if (!is_visible && mode != MODE_AUTOMATIC && (property->marks.effective & MARKER_BIT(MARKER_EMIT)))
        return judging->unresolved.data
                   ? because(REASON_UNRESOLVED_TYPE, judging->unresolved)
                   : because(REASON_NOT_A_SIGNAL, type_text(judging, gdj_member_type(property)));
    Verdict visibility = property_visibility(judging);
    if (gdj_outcome(visibility) == OUTCOME_NOT_SELECTED)
        return visibility;
    if (!is_visible && mode != MODE_AUTOMATIC)
        return gdj_verdict_without(judging->registration, &property->marks, MARKER_VISIBLE);
    if (!gdj_is_selected(visibility))
        return visibility;
    if (mode != MODE_AUTOMATIC)
        return select_annotated(judging, MARKER_VISIBLE);
    return !is_visible && has(judging, MARKER_REGISTER, mode)
               ? because(REASON_REGISTERED_AS_FUNCTION, STR(""))
               : select_automatically(judging, MARKER_VISIBLE);
}

static bool is_annotated_extension_property(const Member *function) {
    return (function->source.traits & SOURCE_EXTENSION) &&
           (function->marks.effective & (PROPERTY_MARKERS | MARKER_BIT(MARKER_EMIT)));
}

static Verdict judge_function(const Judging *judging, Mode mode) {
    const Member *function = judging->member;
    if (!is_public(function->method) && !has_trait(judging, TRAIT_MEMBERS_AS_DECLARED))
        return because(REASON_NOT_PUBLIC, STR(""));
    Marker marker = has(judging, MARKER_REGISTER, mode) ? MARKER_REGISTER : MARKER_NOTIFICATION;
    bool is_marked = has(judging, marker, mode);
    if (!is_marked && mode != MODE_AUTOMATIC && is_annotated_extension_property(function))
        return because(REASON_EXTENSION_PROPERTY, STR(""));
    bool is_override = judging->overridden && mode == MODE_INFERRED;
    if (!is_marked && !is_override && mode != MODE_AUTOMATIC)
        return gdj_verdict_without(judging->registration, &function->marks, MARKER_REGISTER);
    if (!is_marked && function->accessor_of &&
        (judging->owner->kind != CLASS_INTERFACE || has_trait(judging, TRAIT_TESTS_ELIGIBILITY))) {
        if (function->marks.unresolved.length)
            return because(REASON_UNRESOLVED_ANNOTATION, function->marks.unresolved);
        // Whether it returns anything decides whether it is a getter.
        return function->method->type->kind == TYPE_UNKNOWN && (function->source.traits & SOURCE_INFERRED)
                   ? because(REASON_UNRESOLVED_TYPE, judging->unresolved)
                   : because(REASON_ACCESSOR, function->accessor_of->name);
    }
    if (mode == MODE_AUTOMATIC)
        return select_automatically(judging, MARKER_REGISTER);
    return is_marked
               ? select_annotated(judging, marker)
               : select_if_mappable(judging, because(REASON_ENGINE_OVERRIDE, judging->overridden->name));
}

// For a release that looks for annotations on each field, and on the method that Kotlin names after it.
static Verdict placement_by_field(const Judging *judging) {
    const Member *member = judging->member;
    if (member->source.traits & SOURCE_INTERNAL)
        return because(REASON_NOT_PUBLIC, STR(""));
    // The field of an override takes the annotations of an abstract property.
    return member->field || gdj_class_has(judging->owner, CLASS_ABSTRACT)
               ? undecided
               : because(REASON_NO_BACKING_FIELD, STR(""));
}

static bool is_passed_over_as_static(const Judging *judging) {
    if (!(gdj_reader_of(judging->member)->access & ACCESS_STATIC))
        return false;
    return has_trait(judging, TRAIT_READS_SOURCE)
               ? judging->owner->language == LANGUAGE_JAVA
               : has_trait(judging, TRAIT_TESTS_ELIGIBILITY) && !judging->member->marks.effective;
}

// Why no mode looks at the member; `undecided` if they do.
static Verdict placement(const Judging *judging) {
    const Member *member = judging->member;
    const Script *script = gdj_script(judging->registration, judging->owner);
    ClassKind kind = judging->owner->kind;
    if (member->source.traits & SOURCE_DAMAGED)
        return because(REASON_SYNTAX_ERROR, STR(""));
    if (kind == CLASS_INTERFACE && member->kind != KIND_FUNCTION && !has_trait(judging, TRAIT_READS_SOURCE))
        return because(REASON_IN_INTERFACE, STR(""));
    if (kind != CLASS_INTERFACE && script->verdicts[MODE_AUTOMATIC].reason == REASON_NO_GODOT_BASE)
        return because(kind == CLASS_COMPANION ? REASON_IN_COMPANION
                       : kind == CLASS_FACADE  ? REASON_TOP_LEVEL
                                               : REASON_CLASS_WITHOUT_BASE,
                       STR(""));
    if (is_passed_over_as_static(judging))
        return because(REASON_STATIC, STR(""));
    if (!member->method && has_trait(judging, TRAIT_MEMBERS_AS_DECLARED) &&
        has_trait(judging, TRAIT_SCANS_BYTECODE))
        return placement_by_field(judging);
    if (member->source.traits & SOURCE_INLINE)
        return because(REASON_INLINED, STR(""));
    // Only the real build trips over the nameless method that holds the body of a trait's.
    bool is_nameless =
        member->name.length == 0 && !gdj_has_trait(judging->registration, TRAIT_HAS_BUILD_LIMITS);
    return member->has_reserved_name || is_nameless ? because(REASON_RESERVED_NAME, STR("")) : undecided;
}

// The binding calls `_onDestroy` itself, whether or not it is registered.
static bool is_engine_callback(const Judging *judging) {
    Str name = judging->member->name;
    return judging->overridden && gdj_str_starts_with(name, STR("_")) && !gdj_str_is(name, "_onDestroy");
}

static bool is_intended(const Judging *judging) {
    const Member *member = judging->member;
    MarkerSet written = member->marks.effective | member->marks.lost;
    if (member->kind == KIND_FUNCTION)
        return (written & FUNCTION_MARKERS) || is_annotated_extension_property(member) ||
               is_engine_callback(judging);
    return (written & (PROPERTY_MARKERS | MARKER_BIT(MARKER_EMIT))) ||
           (member->kind == KIND_SIGNAL && !(member->source.traits & SOURCE_COMPANION) &&
            gdj_script(judging->registration, judging->owner)->is_candidate);
}

void gdj_judge_member(const Registration *registration, Arena *arena, Class *owner, Member *member) {
    Judging judging = {.registration = registration, .arena = arena, .owner = owner, .member = member};
    member->owner = owner;
    VEC_EACH (holder, member->annotated)
        gdj_reach(registration, &(*holder)->annotations, &judging.reached, &member->marks);
    if (member->method) {
        VEC_EACH (parameter, member->method->parameters)
            examine_type(&judging, parameter->type, POSITION_ARGUMENT);
        member->is_handler =
            (member->marks.effective & MARKER_BIT(MARKER_NOTIFICATION)) ||
            (has_trait(&judging, TRAIT_NOTIFIES_BY_OVERRIDE) && gdj_str_is(member->name, "_notification"));
        judging.overridden = overridden_engine_class(registration->program, owner, member->method);
        member->overrides_engine = judging.overridden != NULL;
    }
    examine_type(&judging, gdj_member_type(member), member->method ? POSITION_RESULT : POSITION_PROPERTY);
    Verdict placed = placement(&judging);
    bool intended = is_intended(&judging);
    for (Mode mode = 0; mode < MODE_COUNT; mode++) {
        member->verdicts[mode] = !gdj_is_selected(placed)        ? placed
                                 : member->kind == KIND_SIGNAL   ? judge_signal(&judging, mode)
                                 : member->kind == KIND_PROPERTY ? judge_property(&judging, mode)
                                                                 : judge_function(&judging, mode);
        member->verdicts[mode].is_intended = intended;
    }
}
