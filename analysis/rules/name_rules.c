// A registrar is Kotlin source in another module that refers to each member as `Class::name`.
// These rules find the members that it cannot refer to in that way, and names that it registers twice.
#include "analysis/jvm/references.h"
#include "analysis/rules/checker.h"

static void report_unreferenceable(const Checker *checker, const char *fault, const char *advice) {
    gdj_report(checker, (Fault){RULE_UNREFERENCEABLE_MEMBER, EFFECT_BREAKS_REGISTRAR, .advice = advice},
               "`%.*s` %s", MEMBER_NAME(checker), fault);
}

// Returns whether the member's name is not what its source says.
static bool report_mangling(const Checker *checker) {
    const Member *member = checker->member;
    uint32_t traits = member->source.traits;
    if (traits & SOURCE_INTERNAL)
        gdj_report(checker,
                   (Fault){RULE_INTERNAL_MEMBER, EFFECT_BREAKS_REGISTRAR, .advice = "make it public"},
                   "`%.*s` is selected but `internal`", MEMBER_NAME(checker));
    else if (traits & SOURCE_VALUE_CLASS)
        report_unreferenceable(
            checker, "has a value class or an unsigned type in its signature, which changes its JVM name",
            "use the underlying type");
    else if (traits & SOURCE_RETIRED)
        report_unreferenceable(checker, "is deprecated as an error or as hidden",
                               "lower the level of `@Deprecated`");
    else if (traits & SOURCE_OPT_IN)
        report_unreferenceable(checker, "may be used only after an opt-in",
                               "use `@OptIn` on it instead of the marker");
    else if (member->name.length == 0)
        gdj_report(checker,
                   (Fault){RULE_UNREFERENCEABLE_MEMBER, EFFECT_CRASHES_GENERATOR,
                           .advice = "move its body into a class, or use Inferred"},
                   "Automatic also selects the static method that holds the body of `%.*s`",
                   MEMBER_NAME(checker));
    else if ((traits & SOURCE_RENAMED) && checker->owner->language == LANGUAGE_KOTLIN)
        report_unreferenceable(checker, "has another name on the JVM", "remove `@JvmName`");
    else if (member->method && !gdj_str_equal(member->name, member->method->name))
        report_unreferenceable(checker,
                               traits & SOURCE_PROPERTY ? "has a setter that Automatic takes for a function"
                                                        : "has a symbol in its name",
                               traits & SOURCE_PROPERTY ? "make it a `val` or private, or use Inferred"
                                                        : "give it a plain name");
    else
        return false;
    return true;
}

static bool is_kotlin_keyword(Str name) {
    return gdj_str_is_one_of(
        name, "as break class continue do else false for fun if in interface is null object package return "
              "super this throw true try typealias typeof val var when while");
}

static bool has_public_field(const Checker *checker, Str name) {
    const Members *named = gdj_map_get(&gdj_model(checker->registration, checker->owner)->by_name, name);
    for (uint32_t i = 0; named && i < named->count; i++)
        if (named->items[i]->field && (named->items[i]->field->access & ACCESS_PUBLIC))
            return true;
    return false;
}

static void check_property_reference(const Checker *checker) {
    const Member *property = checker->member;
    const JvmMember *holder = property->getter ? property->getter : property->field;
    bool is_kotlin = checker->owner->language == LANGUAGE_KOTLIN;
    bool is_function = is_kotlin && !(holder->source.traits & SOURCE_PROPERTY);
    if (is_function && gdj_has_public_property(checker->program, checker->class, property->name))
        return; // The registrar refers to that one.
    if ((holder->access & ACCESS_STATIC) || (is_kotlin && checker->owner->kind == CLASS_OBJECT))
        gdj_report(checker,
                   (Fault){RULE_STATIC_MEMBER, EFFECT_BREAKS_REGISTRAR,
                           .advice = "make it a member of each instance, or private"},
                   "the property `%.*s` is static", MEMBER_NAME(checker));
    else if (is_function)
        report_unreferenceable(checker,
                               "is taken for a property because of a function that is named like a getter",
                               "add `@Register` to that function, or rename it");
    else if (is_kotlin && !gdj_str_equal(property->name, property->source.name))
        gdj_report(checker,
                   (Fault){RULE_UNREFERENCEABLE_MEMBER, EFFECT_BREAKS_REGISTRAR,
                           "start its name with a lower-case letter",
                           .is_presumed = gdj_checks_with(checker, TRAIT_BINDS_LOOSELY)},
                   "`%.*s` starts with a capital, which the build lowers", MEMBER_NAME(checker));
    else if (is_kotlin_keyword(is_kotlin ? property->name : holder->name))
        report_unreferenceable(checker, "is named by a Kotlin keyword", "rename it");
    else if (checker->owner->language == LANGUAGE_JAVA && property->getter &&
             has_public_field(checker, holder->name))
        report_unreferenceable(checker, "is a getter with the same name as a public field",
                               "make the field private, or rename it");
}

static void check_overloads(const Checker *checker) {
    const Member *function = checker->member;
    // A handler is passed where only one signature fits.
    FunctionReference reference =
        gdj_is_handler(function) ? (FunctionReference){0}
                                 : gdj_function_reference(checker->program, checker->class, function->name);
    const Callable *chosen = reference.chosen;
    if (reference.candidate_count < 2 ||
        (chosen && (checker->owner->compiled ||
                    (chosen->decl && chosen->decl->name_span.start == function->source.name_span.start))))
        return;
    const char *rival = reference.has_library_candidate ? "a method of the engine" : "another function";
    const char *advice =
        reference.has_library_candidate ? "rename it" : "rename one, or make the other private";
    gdj_report(checker,
               (Fault){RULE_OVERLOADED_FUNCTION, chosen ? EFFECT_DROPPED : EFFECT_BREAKS_REGISTRAR,
                       .advice = advice},
               "`%.*s` is registered but shares its name with %s%s", MEMBER_NAME(checker), rival,
               chosen ? ", which Godot will call instead" : "");
}

static void check_function_reference(const Checker *checker) {
    const Member *function = checker->member;
    uint32_t traits = function->source.traits;
    bool is_kotlin = checker->owner->language == LANGUAGE_KOTLIN;
    if (is_kotlin && (traits & SOURCE_PROPERTY))
        report_unreferenceable(checker,
                               function->method->parameters.count > (traits & SOURCE_EXTENSION ? 1 : 0)
                                   ? "has a setter that is taken for a function"
                                   : "has a getter that is taken for a function",
                               "make it private or a function, or use Inferred");
    else if (traits & SOURCE_EXTENSION && is_kotlin)
        report_unreferenceable(checker, "is an extension function", "make its receiver a parameter");
    else if (function->method->access & ACCESS_STATIC)
        // Kotlin's kind was never seen to load, since that needs the engine, nor to fail.
        gdj_report(checker,
                   (Fault){RULE_STATIC_MEMBER, is_kotlin ? EFFECT_DROPPED : EFFECT_BREAKS_LOADING,
                           .advice = "make it a member of each instance"},
                   "the function `%.*s` is static, but Godot calls it on an instance", MEMBER_NAME(checker));
    else
        check_overloads(checker);
}

static bool is_private(const JvmMember *member) {
    return !member || !(member->access & ACCESS_PUBLIC);
}

// Such a release selects what it finds, and leaves it to the Kotlin compiler to object.
static void check_declared_reference(const Checker *checker) {
    const Member *member = checker->member;
    const JvmMember *reader = gdj_reader_of(member);
    uint32_t traits = member->source.traits;
    bool is_java_field = checker->owner->language == LANGUAGE_JAVA && member->field;
    Fault closed = {RULE_NON_PUBLIC_MEMBER, EFFECT_BREAKS_REGISTRAR, .advice = "make it public"};
    // Java accessors do not help: Kotlin has no references to the property that they make.
    if (is_private(is_java_field ? member->field : reader)) {
        gdj_report(checker, closed, "`%.*s` is registered but not public", MEMBER_NAME(checker));
    } else if (member->kind == KIND_PROPERTY && (traits & SOURCE_MUTABLE) && member->getter &&
               is_private(member->setter)) {
        gdj_report(checker, closed, "the setter of `%.*s` is not public", MEMBER_NAME(checker));
    } else if (reader->access & ACCESS_STATIC) {
        gdj_report(checker,
                   (Fault){RULE_STATIC_MEMBER, EFFECT_BREAKS_REGISTRAR,
                           .advice = "make it a member of each instance"},
                   "`%.*s` is static", MEMBER_NAME(checker));
    } else if ((traits & SOURCE_EXTENSION) && checker->owner->language == LANGUAGE_KOTLIN) {
        report_unreferenceable(checker, "is an extension", "make its receiver a parameter");
    } else if (member->method && gdj_checks_with(checker, TRAIT_SCANS_BYTECODE)) {
        report_mangling(checker);
    }
}

void gdj_check_reference(const Checker *checker) {
    if (gdj_checks_with(checker, TRAIT_MEMBERS_AS_DECLARED)) {
        check_declared_reference(checker);
        return;
    }
    // A signal is registered by its name alone.
    if (checker->member->kind == KIND_SIGNAL || !gdj_checks_with(checker, TRAIT_HAS_BUILD_LIMITS) ||
        report_mangling(checker))
        return;
    if (checker->member->kind == KIND_PROPERTY)
        check_property_reference(checker);
    else
        check_function_reference(checker);
}

static void claim_name(Checker checker, Map taken[], OwnedMember entry) {
    const Member *member = entry.member;
    if (member->method && gdj_is_handler(member))
        return;
    Arena *scratch = checker.program->scratch;
    MapEntry *slot = gdj_map_entry(scratch, &taken[member->kind], gdj_snake_case(scratch, member->name));
    const Member *first = slot->value;
    slot->value = first ? slot->value : (void *)member;
    checker.owner = entry.owner;
    checker.member = member;
    if (!first)
        return;
    bool is_overload = gdj_str_equal(first->source.name, member->source.name);
    const char *advice = !is_overload                               ? "rename one"
                         : member->source.traits & SOURCE_GENERATED ? "remove `@JvmOverloads`"
                                                                    : "register only one form of it";
    if (is_overload)
        gdj_report(&checker, (Fault){RULE_DUPLICATE_MEMBER_NAME, EFFECT_BREAKS_LOADING, .advice = advice},
                   "`%.*s` is registered twice, with different parameters", MEMBER_NAME(&checker));
    else
        gdj_report(&checker, (Fault){RULE_DUPLICATE_MEMBER_NAME, EFFECT_BREAKS_LOADING, .advice = advice},
                   "`%.*s` and `%.*s` are both `%.*s` to Godot", STR_ARG(first->source.name),
                   MEMBER_NAME(&checker), STR_ARG(slot->key));
}

void gdj_check_member_names(const Checker *checker, const OwnedMembers *inherited) {
    Map taken[KIND_FUNCTION + 1] = {{0}};
    // The inherited go first, so that a clash is reported on the class's own member.
    VEC_EACH (entry, *inherited)
        claim_name(*checker, taken, *entry);
    VEC_EACH (member, gdj_model(checker->registration, checker->class)->members)
        if (gdj_is_selected((*member)->verdicts[checker->mode]))
            claim_name(*checker, taken, (OwnedMember){checker->class, *member});
}
