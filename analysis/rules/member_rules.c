// Requirements on selected properties, signals and functions, other than on their types and names.
#include "analysis/jvm/references.h"
#include "analysis/registration/enum_listing.h"
#include "analysis/rules/checker.h"

enum { MOST_PARAMETERS = 16, MOST_FLAGS = 32 };

// Godot may read such a property before any script code has assigned it, and has no null for it.
static void check_initialisation(const Checker *checker, const Type *type) {
    Program *program = checker->program;
    uint32_t traits = checker->member->source.traits;
    bool is_core =
        gdj_category(checker->registration, type) == CATEGORY_CORE && !gdj_type_is(program, type, KNOWN_ANY);
    // Bytecode hides both from the checks that are meant to find them.
    Effect effect = gdj_checks_with(checker, TRAIT_READS_SOURCE) ? EFFECT_REJECTED : EFFECT_TOLERATED;
    // Those checks count String in, which the published policy does not.
    is_core |= gdj_checks_with(checker, TRAIT_HAS_BUILD_LIMITS) && gdj_type_is(program, type, KNOWN_STRING);
    if ((traits & SOURCE_NULLABLE) && (is_core || gdj_primitive_of(type) != KNOWN_COUNT))
        gdj_report(
            checker,
            (Fault){RULE_NULLABLE_CORE_TYPE, effect, .advice = "drop the `?` and give it a default value"},
            "`%.*s` is nullable, but Godot's `%s` has no null", MEMBER_NAME(checker),
            gdj_variant_type(checker->registration, type).name);
    if ((traits & SOURCE_LATEINIT) && is_core)
        gdj_report(checker, (Fault){RULE_LATEINIT_CORE_TYPE, effect, .advice = "give it a default value"},
                   "`%.*s` is `lateinit`, but Godot may read it at any time, and its `%s` has no null",
                   MEMBER_NAME(checker), gdj_variant_type(checker->registration, type).name);
}

static Fault misfit_fault(const Checker *checker, Marker hint, const Type *type) {
    Fault fault = {RULE_HINT_TYPE_MISMATCH, EFFECT_REJECTED, .advice = "change the type or remove the hint"};
    Known primitive = gdj_primitive_of(type);
    // Any range used to fit any of these.
    fault.is_presumed = hint <= MARKER_DOUBLE_RANGE && primitive >= KNOWN_INT && primitive <= KNOWN_DOUBLE;
    if (gdj_checks_with(checker, TRAIT_PLAIN_HINTS)) // There is no check, but most generators of hints throw.
        fault.effect = hint == MARKER_MULTILINE_TEXT || hint == MARKER_PLACEHOLDER_TEXT
                           ? EFFECT_TOLERATED
                           : EFFECT_CRASHES_GENERATOR;
    return fault;
}

static void check_hint_count(const Checker *checker, ReachedList hints, bool has_implied) {
    const Registration *registration = checker->registration;
    // The scanner's first releases log the error and go on.
    Effect effect =
        gdj_checks_with(checker, TRAIT_PLAIN_HINTS) && gdj_checks_with(checker, TRAIT_SCANS_BYTECODE)
            ? EFFECT_TOLERATED
            : EFFECT_REJECTED;
    if (hints.count > 1)
        gdj_report(checker, (Fault){RULE_MULTIPLE_HINTS, effect, .advice = "keep one"},
                   "`%.*s` has both `@%s` and `@%s` as its hint", MEMBER_NAME(checker),
                   gdj_marker_name(registration, hints.items[0].marker),
                   gdj_marker_name(registration, hints.items[1].marker));
    else if (hints.count && has_implied && hints.items[0].marker != MARKER_ENUM_FLAG)
        gdj_report(checker, (Fault){RULE_MULTIPLE_HINTS, effect, .advice = "remove the annotation"},
                   "`%.*s` gets a hint from its enum and a second from `@%s`", MEMBER_NAME(checker),
                   gdj_marker_name(registration, hints.items[0].marker));
}

static void check_hints(const Checker *checker, const Type *type) {
    const Registration *registration = checker->registration;
    ReachedList hints = gdj_written_hints(registration, checker->member);
    Class *enumeration = gdj_hinting_enum(registration, type);
    check_hint_count(checker, hints, enumeration);
    if (hints.count && !checker->member->marks.unresolved.length &&
        !((checker->member->marks.effective | checker->member->marks.direct) & MARKER_BIT(MARKER_EXPORT)))
        gdj_report(checker, (Fault){RULE_UNEXPORTED_HINT, EFFECT_DROPPED, .advice = "add `@Export`"},
                   "`@%s` has no effect, since the inspector does not show `%.*s`",
                   gdj_marker_name(registration, hints.items[0].marker), MEMBER_NAME(checker));
    VEC_EACH (hint, hints) {
        const char *fitting = gdj_hint_misfit(registration, hint->marker, type);
        if (fitting)
            gdj_report(checker, misfit_fault(checker, hint->marker, type),
                       "`@%s` needs %s, but `%.*s` has the type `%s`",
                       gdj_marker_name(registration, hint->marker), fitting, MEMBER_NAME(checker),
                       gdj_type_name(checker, type));
    }
    uint32_t flags = enumeration && gdj_category(registration, type) == CATEGORY_BITFIELD
                         ? gdj_enum_listing(registration, enumeration)->entries.count
                         : 0;
    if (flags > MOST_FLAGS)
        gdj_report(checker, (Fault){RULE_TOO_MANY_FLAGS, EFFECT_REJECTED, .advice = "split the enum"},
                   "`%.*s` has %u flags where Godot has room for %d", MEMBER_NAME(checker), flags,
                   MOST_FLAGS);
}

static void check_setter_type(const Checker *checker) {
    const JvmMember *getter = checker->member->getter, *setter = checker->member->setter;
    const Type *given = getter->type, *taken = setter->parameters.items[0].type;
    Symbol *source_form =
        given->symbol && given->symbol->kotlin_form ? given->symbol->kotlin_form : given->symbol;
    if (given->symbol == taken->symbol || !source_form ||
        gdj_has_method_taking(checker->program, checker->owner, setter->source.name,
                              gdj_plain_type(checker->program, source_form)))
        return;
    gdj_report(checker,
               (Fault){RULE_INCOMPLETE_ACCESSORS, EFFECT_BREAKS_REGISTRAR, .advice = "give both one type",
                       .is_presumed = gdj_checks_with(checker, TRAIT_BINDS_LOOSELY)},
               "the getter of `%.*s` gives `%s`, but its setter takes `%s`", MEMBER_NAME(checker),
               gdj_type_name(checker, given), gdj_type_name(checker, taken));
}

static void check_accessors(const Checker *checker) {
    const Member *property = checker->member;
    if (checker->owner->language != LANGUAGE_KOTLIN && property->getter && property->setter)
        check_setter_type(checker);
    // The other accessor may be on the line that is being typed.
    if (checker->owner->language == LANGUAGE_KOTLIN || !property->getter == !property->setter ||
        checker->owner->file->unit->errors.count ||
        (property->getter && gdj_checks_with(checker, TRAIT_BINDS_LOOSELY)))
        return;
    bool is_scala = checker->owner->language == LANGUAGE_SCALA;
    if (property->setter)
        gdj_report(checker,
                   (Fault){RULE_INCOMPLETE_ACCESSORS, EFFECT_CRASHES_GENERATOR, .advice = "add a getter"},
                   "`%.*s` has a setter but no getter", MEMBER_NAME(checker));
    else if (property->source.traits & SOURCE_PROPERTY)
        gdj_report(checker,
                   (Fault){RULE_INCOMPLETE_ACCESSORS, EFFECT_BREAKS_REGISTRAR,
                           .advice = is_scala ? "make it a `var`" : "add a setter that returns `void`"},
                   "`%.*s` has a getter but no setter", MEMBER_NAME(checker));
    else
        gdj_report(checker,
                   (Fault){RULE_INCOMPLETE_ACCESSORS, EFFECT_BREAKS_REGISTRAR,
                           .advice = "add a setter, or `@Register` to make it a function"},
                   "`%.*s` is taken for a property's getter, and has no setter", MEMBER_NAME(checker));
}

static void check_mutability(const Checker *checker) {
    const Member *property = checker->member;
    bool is_java = checker->owner->language == LANGUAGE_JAVA;
    bool is_delegated = property->field && gdj_str_ends_with(property->field->name, STR("$delegate"));
    if (is_delegated && gdj_checks_with(checker, TRAIT_SCANS_BYTECODE))
        gdj_report(checker,
                   (Fault){RULE_READ_ONLY_PROPERTY, EFFECT_REJECTED, .advice = "give it a field of its own"},
                   "`%.*s` is delegated, which this release takes for read-only", MEMBER_NAME(checker));
    else if (!(property->source.traits & SOURCE_MUTABLE) && !gdj_is_writable(property))
        gdj_report(checker,
                   (Fault){RULE_READ_ONLY_PROPERTY, EFFECT_REJECTED,
                           .advice = is_java ? "remove `final`" : "make it a `var`"},
                   "`%.*s` is read-only, which this release does not allow", MEMBER_NAME(checker));
}

void gdj_check_property(const Checker *checker) {
    const Member *property = checker->member;
    const Type *type = gdj_member_type(property);
    check_initialisation(checker, type);
    check_hints(checker, type);
    if (gdj_checks_with(checker, TRAIT_NEEDS_MUTABLE_PROPERTIES))
        check_mutability(checker);
    else
        check_accessors(checker);
    if (property->marks.effective & MARKER_BIT(MARKER_EMIT))
        gdj_report(
            checker,
            (Fault){RULE_NOT_A_SIGNAL,
                    gdj_checks_with(checker, TRAIT_MEMBERS_AS_DECLARED) ? EFFECT_REJECTED : EFFECT_TOLERATED,
                    .advice = "remove that, or give it one of the types `Signal0` to `Signal16`"},
            "`%.*s` has `@%s`, but its type `%s` makes it a property", MEMBER_NAME(checker),
            gdj_marker_name(checker->registration, MARKER_EMIT), gdj_type_name(checker, type));
}

void gdj_check_signal(const Checker *checker) {
    const Member *signal = checker->member;
    if (signal->source.traits & SOURCE_MUTABLE)
        gdj_report(checker,
                   (Fault){RULE_MUTABLE_SIGNAL, EFFECT_DROPPED,
                           .advice = checker->owner->language == LANGUAGE_JAVA ? "make it `final`"
                                                                               : "make it a `val`"},
                   "the signal `%.*s` can be reassigned, which Godot would not follow", MEMBER_NAME(checker));
    bool takes_extra = gdj_checks_with(checker, TRAIT_TAKES_EXTRA_SIGNAL_NAMES);
    const Type *type = gdj_member_type(signal);
    uint32_t names = gdj_signal_parameters(checker->registration, signal, checker->mode).count,
             arity = type->count;
    bool is_untyped = gdj_is_named(type, "godot.core.Signal");
    if (arity == 0 && !is_untyped && !gdj_is_named(type, "godot.core.Signal0") &&
        gdj_checks_with(checker, TRAIT_MEMBERS_AS_DECLARED))
        gdj_report(checker,
                   (Fault){RULE_UNSUPPORTED_SIGNAL_TYPE, EFFECT_REJECTED, .advice = "give it type arguments"},
                   "`%.*s` has the raw type `%s`", MEMBER_NAME(checker), gdj_type_name(checker, type));
    else if (names > arity && !(is_untyped && takes_extra))
        gdj_report(checker,
                   (Fault){RULE_TOO_MANY_SIGNAL_NAMES,
                           takes_extra ? EFFECT_TOLERATED : EFFECT_CRASHES_GENERATOR,
                           .advice = "give one name for each type argument"},
                   "`@%s` names %u parameter%s, but `%.*s` has %u",
                   gdj_marker_name(checker->registration, MARKER_EMIT), names, names == 1 ? "" : "s",
                   MEMBER_NAME(checker), arity);
}

static void check_handler(const Checker *checker, bool is_rpc) {
    const JvmMember *method = checker->member->method;
    if (method->parameters.count)
        gdj_report(checker, (Fault){RULE_INVALID_NOTIFICATION, EFFECT_REJECTED, .advice = "remove them"},
                   "the notification handler `%.*s` takes parameters", MEMBER_NAME(checker));
    if (!gdj_type_is(checker->program, method->type, KNOWN_UNIT))
        gdj_report(checker,
                   (Fault){RULE_INVALID_NOTIFICATION, EFFECT_REJECTED, .advice = "let it return nothing"},
                   "the notification handler `%.*s` returns a value", MEMBER_NAME(checker));
    if (is_rpc)
        gdj_report(
            checker,
            (Fault){RULE_INVALID_NOTIFICATION, EFFECT_REJECTED, .advice = "split it into two functions"},
            "the notification handler `%.*s` is also an RPC", MEMBER_NAME(checker));
}

void gdj_check_function(const Checker *checker) {
    const Member *function = checker->member;
    uint32_t count = function->method->parameters.count;
    if (count > MOST_PARAMETERS)
        gdj_report(checker,
                   (Fault){RULE_TOO_MANY_PARAMETERS, EFFECT_REJECTED,
                           .advice = "pass them in a `VariantArray` or an object"},
                   "`%.*s` has %u parameters where %d are allowed", MEMBER_NAME(checker), count,
                   MOST_PARAMETERS);
    if (function->source.traits & SOURCE_GENERIC)
        gdj_report(
            checker,
            (Fault){RULE_GENERIC_FUNCTION, EFFECT_BREAKS_REGISTRAR, .advice = "give it concrete types"},
            "the registered function `%.*s` is generic", MEMBER_NAME(checker));
    Rpc rpc = gdj_rpc(checker->registration, function, checker->mode);
    if (rpc.channel != 0 && !gdj_str_is(rpc.transfer_mode, "UNRELIABLE_ORDERED"))
        gdj_report(
            checker,
            (Fault){RULE_IGNORED_RPC_CHANNEL, EFFECT_DROPPED,
                    .advice = "use that mode, or remove `transferChannel`"},
            "`%.*s` asks for channel %d, which has an effect only with `TransferMode.UNRELIABLE_ORDERED`",
            MEMBER_NAME(checker), rpc.channel);
    if ((function->source.traits & SOURCE_SUSPEND) &&
        !gdj_checks_with(checker, TRAIT_CHECKS_ALL_TYPES | TRAIT_ENFORCES_POLICY))
        gdj_report_suspend(checker,
                           gdj_checks_with(checker, TRAIT_MEMBERS_AS_DECLARED) ? EFFECT_BREAKS_REGISTRAR
                                                                               : EFFECT_TOLERATED,
                           false);
    if (function->marks.effective & MARKER_BIT(MARKER_NOTIFICATION))
        check_handler(checker, rpc.is_present);
}
