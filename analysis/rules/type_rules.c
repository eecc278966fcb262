// The types that a property, a signal or a function may have.
#include "analysis/jvm/callable.h"
#include "analysis/rules/checker.h"

static const char *const value_advice = "use a primitive, a core type, an enum or a Godot class";

RuleId gdj_type_rule(const Member *member) {
    DeclarationKind kind = member->kind;
    return kind == KIND_PROPERTY ? RULE_UNSUPPORTED_PROPERTY_TYPE
           : kind == KIND_SIGNAL ? RULE_UNSUPPORTED_SIGNAL_TYPE
                                 : RULE_UNSUPPORTED_FUNCTION_TYPE;
}

static TypeCategory category_of(const Checker *checker, const Type *type) {
    return gdj_category(checker->registration, type);
}

static bool is_godot_container(const Type *type) {
    return gdj_is_named(type, "godot.core.VariantArray") || gdj_is_named(type, "godot.core.Dictionary");
}

// The build looks inside containers only.
static const Type *unrelated_part(const Checker *checker, const Type *type) {
    bool is_container = is_godot_container(type) || gdj_is_listed_collection(type);
    bool is_plain = category_of(checker, type) == CATEGORY_PLAIN_CLASS;
    if (is_plain &&
        !(is_container && !gdj_checks_with(checker, TRAIT_HAS_BUILD_LIMITS) && !checker->member->method))
        return type;
    const Type *found = NULL;
    for (uint32_t i = 0; is_container && !found && i < type->count; i++)
        found = unrelated_part(checker, type->arguments[i]);
    return found;
}

void gdj_report_suspend(const Checker *checker, Effect effect, bool is_presumed) {
    gdj_report(checker,
               (Fault){RULE_UNSUPPORTED_FUNCTION_TYPE, effect, "register a plain function that launches it",
                       .is_presumed = is_presumed},
               "`%.*s` is `suspend`, and Godot cannot supply the continuation that it takes",
               MEMBER_NAME(checker));
}

static bool is_vararg(const Checker *checker, const JvmParameter *lowered) {
    CallableVec namesakes =
        gdj_declared_callables(checker->program, checker->owner, checker->member->source.name);
    for (uint32_t i = 0; i < namesakes.count && i < MOST_OVERLOADS; i++) {
        const Callable *callable = namesakes.items[i];
        if (callable->decl && callable->decl->name_span.start == checker->member->source.name_span.start)
            VEC_EACH (parameter, callable->parameters)
                if (parameter->is_vararg && gdj_str_equal(parameter->name, lowered->name))
                    return true;
    }
    return false;
}

// The compiler makes up the types of `vararg` and `suspend`, so those are named as they are written.
static void report_use(const Checker *checker, Fault fault, const Type *part, const char *clause) {
    static const char *const before[SOURCE_LANGUAGE_COUNT] = {
        [LANGUAGE_KOTLIN] = "vararg ", [LANGUAGE_JAVA] = "", [LANGUAGE_SCALA] = ""};
    static const char *const after[SOURCE_LANGUAGE_COUNT] = {
        [LANGUAGE_KOTLIN] = "", [LANGUAGE_JAVA] = "...", [LANGUAGE_SCALA] = "*"};
    const JvmParameter *parameter =
        checker->parameter && checker->parameter->type == part ? checker->parameter : NULL;
    Language language = checker->owner->language;
    if (parameter && (checker->member->source.traits & SOURCE_SUSPEND) &&
        parameter == &VEC_LAST(checker->member->method->parameters)) {
        gdj_report_suspend(checker, fault.effect, fault.is_presumed);
    } else if (parameter && part->count == 1 && is_vararg(checker, parameter)) {
        fault.advice = "take a `VariantArray` or a packed array";
        gdj_report(checker, fault, "`%.*s` takes `%s%s%s`, but Godot passes a fixed number of arguments",
                   MEMBER_NAME(checker), before[language], gdj_type_name(checker, part->arguments[0]),
                   after[language]);
    } else {
        gdj_report(checker, fault, "`%.*s` uses `%s`, which %s", MEMBER_NAME(checker),
                   gdj_type_name(checker, part), clause);
    }
}

static bool report_unscanned(const Checker *checker, const Type *type) {
    const Type *part = gdj_unscanned_part(checker->registration, type);
    if (!part)
        return false;
    const Class *class = gdj_class_of(checker->program, part);
    const char *advice = part->kind != TYPE_CLASS               ? "name a type there, such as `Any`"
                         : gdj_is_array(checker->program, part) ? "use a `VariantArray` or a packed array"
                         : class && gdj_class_has(class, CLASS_HIDDEN) ? "make that type public"
                                                                       : value_advice;
    // Where the check has probably replaced the crash, it may well have learnt to read wildcards too.
    bool is_checked = gdj_checks_with(checker, TRAIT_CHECKS_ALL_TYPES);
    report_use(checker,
               (Fault){gdj_type_rule(checker->member), is_checked ? EFFECT_REJECTED : EFFECT_CRASHES_SCAN,
                       advice, .is_presumed = is_checked && part->kind != TYPE_CLASS},
               part, "Godot has no type for");
    return true;
}

static bool report_unrelated(const Checker *checker, const Type *part) {
    if (part)
        report_use(checker, (Fault){gdj_type_rule(checker->member), EFFECT_REJECTED, .advice = value_advice},
                   part, "is not a Godot class");
    return part;
}

static void check_enum(const Checker *checker, const Type *type, bool is_argument) {
    Program *program = checker->program;
    Class *enumeration = category_of(checker, type) == CATEGORY_ENUM ? gdj_class_of(program, type) : NULL;
    if (!enumeration)
        return;
    if (is_argument && !gdj_checks_with(checker, TRAIT_CONVERTS_ENUM_ARGUMENTS))
        gdj_report(checker,
                   (Fault){RULE_UNSUPPORTED_ENUM, EFFECT_BREAKS_REGISTRAR,
                           .advice = "pass its ordinal as an integer",
                           // Up to 0.13 it compiles, as an object that Godot cannot pass.
                           .is_presumed = gdj_checks_with(checker, TRAIT_READS_SOURCE)},
                   "`%.*s` takes the enum `%s`", MEMBER_NAME(checker), gdj_type_name(checker, type));
    else if (!is_argument && gdj_class_has(enumeration, CLASS_HIDDEN | CLASS_INTERNAL))
        gdj_report(checker,
                   (Fault){RULE_UNSUPPORTED_ENUM, EFFECT_BREAKS_REGISTRAR, .advice = "make the enum public"},
                   "`%.*s` uses the enum `%s`, which code in another module cannot name",
                   MEMBER_NAME(checker), gdj_type_name(checker, type));
    else if (!gdj_header(program, enumeration)->superclass)
        gdj_report(checker,
                   (Fault){RULE_UNSUPPORTED_ENUM, EFFECT_BREAKS_REGISTRAR,
                           .advice = "let it extend `java.lang.Enum`"},
                   "`%.*s` uses `%s`, which is a Scala enum but no Java one", MEMBER_NAME(checker),
                   gdj_type_name(checker, type));
}

// The part of `type` that a release which checks every type refuses, or NULL.
static const Type *refused_part(const Checker *checker, const Type *type, TypePosition position) {
    bool is_list = gdj_is_named(type, "java.util.List");
    if (!gdj_is_selectable_type(checker->registration, type, position) ||
        (is_list && !gdj_hinting_enum(checker->registration, type)))
        return type;
    const Type *found = NULL;
    for (uint32_t i = 0; is_godot_container(type) && !found && i < type->count; i++)
        found = refused_part(checker, type->arguments[i], POSITION_ARGUMENT);
    return found;
}

static const char *refusal_advice(const Checker *checker, const Type *part, TypePosition position) {
    switch (category_of(checker, part)) {
    case CATEGORY_CORE:
        return gdj_is_signal_type(part) ? "use `Signal`" : "use `Callable`";
    case CATEGORY_OBJECT:
        return "use a node or a resource";
    case CATEGORY_BITFIELD:
        return "use a `BitField` of an enum";
    default:
        return !gdj_is_listed_collection(part) ? value_advice
               : position == POSITION_PROPERTY
                   ? "use a `VariantArray`, a `Dictionary`, or a `List` of an enum's entries"
                   : "use a `VariantArray` or a `Dictionary`";
    }
}

static bool report_refused(const Checker *checker, const Type *type, TypePosition position) {
    const Type *part = refused_part(checker, type, position);
    if (!part)
        return false;
    // Whether Automatic looks at elements before it selects is not known.
    bool is_presumed = (category_of(checker, part) == CATEGORY_BITFIELD &&
                        (position != POSITION_PROPERTY || part != type)) ||
                       checker->member->verdicts[checker->mode].reason == REASON_AUTOMATIC;
    report_use(checker,
               (Fault){gdj_type_rule(checker->member), EFFECT_REJECTED,
                       refusal_advice(checker, part, position), .is_presumed = is_presumed},
               part, "Godot cannot hold there");
    return true;
}

// A release that checks no signatures registers any other type as an Object.
static void report_unchecked(const Checker *checker, const Type *type) {
    TypeCategory category = category_of(checker, type);
    if (category == CATEGORY_PLAIN_CLASS || category == CATEGORY_UNSCANNED || gdj_is_listed_collection(type))
        report_use(checker, (Fault){gdj_type_rule(checker->member), EFFECT_TOLERATED, .advice = value_advice},
                   type, "builds, but which Godot cannot pass or receive");
}

static void check_value(const Checker *checker, const Type *type, TypePosition position) {
    if (!gdj_checks_with(checker, TRAIT_READS_SOURCE) && report_unscanned(checker, type))
        return;
    if (gdj_checks_with(checker, TRAIT_CHECKS_ONLY_PROPERTY_TYPES))
        report_unchecked(checker, type);
    else if (gdj_checks_with(checker, TRAIT_CHECKS_ALL_TYPES)
                 ? report_refused(checker, type, position)
                 : report_unrelated(checker, unrelated_part(checker, type)))
        return;
    check_enum(checker, type, position == POSITION_ARGUMENT);
}

// An element that has no Variant type of its own leaves the generator without a hint string.
static const Type *unhintable_element(const Checker *checker, const Type *type) {
    for (uint32_t i = 0; is_godot_container(type) && i < type->count; i++) {
        const Type *element = type->arguments[i];
        const Type *found = category_of(checker, element) >= CATEGORY_INTERFACE
                                ? element
                                : unhintable_element(checker, element);
        if (found)
            return found;
    }
    return NULL;
}

// NULL if a property may have this outer type; otherwise why not.
static const char *property_type_fault(const Checker *checker, const Type *type) {
    if (gdj_checks_with(checker, TRAIT_READS_SOURCE) &&
        (gdj_is_named(type, "java.util.Collection") || gdj_is_named(type, "java.lang.Iterable")))
        return NULL;
    if (gdj_checks_with(checker, TRAIT_CHECKS_ONLY_PROPERTY_TYPES) &&
        gdj_type_is(checker->program, type, KNOWN_ANY))
        return "this release does not take";
    switch (category_of(checker, type)) {
    case CATEGORY_OBJECT:
        return gdj_extends_engine_class(checker->program, type, "Node") ||
                       gdj_extends_engine_class(checker->program, type, "RefCounted")
                   ? NULL
                   : "is neither a `Node` nor a `RefCounted`";
    case CATEGORY_BITFIELD:
        return gdj_hinting_enum(checker->registration, type) ? NULL : "is not a `BitField` of an enum";
    case CATEGORY_INTERFACE:
        return gdj_is_listed_collection(type) ? NULL : "is an interface";
    case CATEGORY_PLAIN_CLASS:
        return gdj_is_listed_collection(type) ? NULL : "is not a Godot class";
    case CATEGORY_UNSCANNED:
        return "Godot has no type for";
    default:
        return gdj_type_is(checker->program, type, KNOWN_UNIT) ? "holds nothing" : NULL;
    }
}

static bool report_outer_type(const Checker *checker, const Type *type) {
    const char *fault = property_type_fault(checker, type);
    if (fault) {
        gdj_report(checker,
                   (Fault){RULE_UNSUPPORTED_PROPERTY_TYPE, EFFECT_REJECTED,
                           .advice = "use a primitive, a core type, an enum, a node or a resource"},
                   "`%.*s` has the type `%s`, which %s", MEMBER_NAME(checker), gdj_type_name(checker, type),
                   fault);
    }
    return fault;
}

// Returns whether a check stops the build before the generator runs.
static bool check_with_elements(const Checker *checker, const Type *type) {
    bool fault = report_outer_type(checker, type);
    // A concrete collection passes unless Kotlin marks it as not null.
    bool is_overlooked = category_of(checker, type) == CATEGORY_PLAIN_CLASS &&
                         (checker->owner->language != LANGUAGE_KOTLIN || gdj_may_be_null(type)) &&
                         gdj_checks_with(checker, TRAIT_HAS_BUILD_LIMITS);
    if (!fault && !is_overlooked && report_unrelated(checker, unrelated_part(checker, type)) &&
        checker->is_selected && checker->owner == checker->class)
        return true;
    const Type *element = unhintable_element(checker, type);
    if (element && gdj_checks_with(checker, TRAIT_HAS_BUILD_LIMITS))
        gdj_report(checker,
                   (Fault){RULE_UNSUPPORTED_PROPERTY_TYPE, EFFECT_CRASHES_GENERATOR, .advice = value_advice},
                   "the elements of `%.*s` are of the type `%s`, which Godot has no hint for",
                   MEMBER_NAME(checker), gdj_type_name(checker, element));
    return false;
}

static void check_enum_property(const Checker *checker, const Type *type) {
    const Class *enumeration = gdj_hinting_enum(checker->registration, type);
    if (!enumeration)
        return;
    check_enum(checker, gdj_plain_type(checker->program, enumeration->symbol), false);
    if (type->count > 1 || (type->count && (checker->member->source.traits & SOURCE_NULLABLE)))
        gdj_report(checker,
                   (Fault){RULE_UNSUPPORTED_ENUM, EFFECT_BREAKS_REGISTRAR,
                           .advice = type->count > 1 ? "use a `Dictionary`" : "drop the `?`",
                           .is_presumed = gdj_checks_with(checker, TRAIT_CHECKS_ALL_TYPES |
                                                                       TRAIT_CHECKS_ONLY_PROPERTY_TYPES)},
                   "`%.*s` is %s", MEMBER_NAME(checker),
                   type->count > 1 ? "a map whose keys are an enum's entries"
                                   : "a nullable collection of an enum's entries");
}

static void check_property_type(const Checker *checker, const Type *type) {
    if (!gdj_checks_with(checker, TRAIT_READS_SOURCE) && report_unscanned(checker, type))
        return;
    bool is_stopped =
        gdj_checks_with(checker, TRAIT_CHECKS_ALL_TYPES) ? report_refused(checker, type, POSITION_PROPERTY)
        : gdj_checks_with(checker, TRAIT_CHECKS_ONLY_PROPERTY_TYPES) ? report_outer_type(checker, type)
                                                                     : check_with_elements(checker, type);
    if (!is_stopped)
        check_enum_property(checker, type);
}

void gdj_check_types(const Checker *checker) {
    const Member *member = checker->member;
    const Type *type = gdj_member_type(member);
    if (member->kind == KIND_PROPERTY) {
        check_property_type(checker, type);
    } else if (member->kind == KIND_SIGNAL) {
        for (uint32_t i = 0; i < type->count; i++)
            check_value(checker, type->arguments[i], POSITION_ARGUMENT);
    } else if (!gdj_is_handler(member) || !gdj_checks_with(checker, TRAIT_NOTIFIES_BY_OVERRIDE)) {
        Checker of_parameter = *checker;
        VEC_EACH (parameter, member->method->parameters) {
            of_parameter.parameter = parameter;
            check_value(&of_parameter, parameter->type, POSITION_ARGUMENT);
        }
        check_value(checker, type, POSITION_RESULT);
    }
}
