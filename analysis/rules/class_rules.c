// Requirements on a selected class.
#include "analysis/project/disk.h"
#include "analysis/rules/checker.h"

static void check_file_name(const Checker *checker) {
    const Class *class = checker->class;
    Str file_name = gdj_str_after_last(class->file->path, '/'), stem = gdj_str_before_last(file_name, '.');
    if (gdj_str_equal(stem, class->symbol->name) || gdj_class_has(class, CLASS_LOCAL) ||
        gdj_checks_with(checker, TRAIT_ATTACHES_BY_GDJ))
        return;
    gdj_report(checker,
               (Fault){RULE_FILE_NAME_MISMATCH, EFFECT_TOLERATED, .advice = "give it a file of its own name"},
               "the script `%.*s` is in `%.*s`, but Godot attaches a script by its file, which should be "
               "named after the class",
               CLASS_NAME(checker), STR_ARG(file_name));
}

static void check_registered_name(const Checker *checker) {
    Symbol *namesake = gdj_standing(checker->roster, checker->class).namesake;
    if (!namesake)
        return;
    // Where no check looks, one registrar overwrites the other, which only a processor of source refuses to
    // do.
    bool is_checked = checker->registration->name_mode == NAME_MODE_SIMPLE_NAME &&
                      !gdj_checks_with(checker, TRAIT_EXPLICIT_ONLY);
    Effect effect = is_checked                                     ? EFFECT_REJECTED
                    : gdj_checks_with(checker, TRAIT_READS_SOURCE) ? EFFECT_CRASHES_GENERATOR
                                                                   : EFFECT_TOLERATED;
    Str advice =
        gdj_str_format(checker->program->scratch, "rename one, or give it another `className` in `@%s`",
                       gdj_marker_name(checker->registration, MARKER_SCRIPT));
    Str name = gdj_script(checker->registration, checker->class)->names[checker->mode];
    const Class *other = gdj_class(checker->program, namesake);
    if (other && gdj_is_leftover(checker->registration, other))
        gdj_report(
            checker,
            (Fault){RULE_DUPLICATE_CLASS_NAME, EFFECT_DROPPED,
                    .advice = "if the game is still compiled against that class, rename this one"},
            "the Godot name `%.*s` is probably also that of `%.*s`, which the last build left in `%.*s`",
            STR_ARG(name), STR_ARG(namesake->full_name), STR_ARG(gdj_path_name(other->file->path)));
    else
        gdj_report(checker, (Fault){RULE_DUPLICATE_CLASS_NAME, effect, .advice = advice.data},
                   "the Godot name `%.*s` is also that of `%.*s`", STR_ARG(name),
                   STR_ARG(namesake->full_name));
}

static void check_accessibility(const Checker *checker) {
    if (gdj_class_has(checker->class, CLASS_LOCAL))
        gdj_report(checker,
                   (Fault){RULE_INACCESSIBLE_CLASS, EFFECT_BREAKS_REGISTRAR,
                           .advice = "declare it as a class of its own"},
                   "this local class is selected, but no other code can name it");
    else if (gdj_checks_with(checker, TRAIT_READS_SOURCE) && gdj_class_has(checker->class, CLASS_HIDDEN))
        gdj_report(checker,
                   (Fault){RULE_INACCESSIBLE_CLASS, EFFECT_BREAKS_REGISTRAR, .advice = "make it public"},
                   "`%.*s` is selected, but code in another package cannot name it", CLASS_NAME(checker));
    else if (gdj_checks_with(checker, TRAIT_ATTACHES_BY_GDJ) && checker->class->decl &&
             checker->class->decl->parent)
        gdj_report(checker,
                   (Fault){RULE_INACCESSIBLE_CLASS, EFFECT_BREAKS_REGISTRAR, "move it to the top level",
                           .is_presumed = true},
                   "`%.*s` is nested, and this release refers to it by its JVM name", CLASS_NAME(checker));
    else if (gdj_class_has(checker->class, CLASS_INTERNAL) && !gdj_checks_with(checker, TRAIT_READS_SOURCE))
        gdj_report(checker,
                   (Fault){RULE_INACCESSIBLE_CLASS, EFFECT_BREAKS_REGISTRAR,
                           .advice = "make it, and any class around it, public"},
                   "`%.*s` is selected, but code in another module cannot name it", CLASS_NAME(checker));
}

static void check_constructor(const Checker *checker) {
    Class *class = checker->class;
    bool is_needed = gdj_checks_with(checker, TRAIT_NEEDS_CONSTRUCTOR);
    if (class->kind == CLASS_OBJECT && class->language == LANGUAGE_KOTLIN) {
        bool is_doubtful = gdj_checks_with(checker, TRAIT_TESTS_ELIGIBILITY);
        if (gdj_script(checker->registration, class)->verdicts[checker->mode].is_intended)
            gdj_report(checker,
                       (Fault){RULE_MISSING_CONSTRUCTOR,
                               is_needed || is_doubtful ? EFFECT_REJECTED : EFFECT_DROPPED, "make it a class",
                               .is_presumed = is_doubtful},
                       "the script `%.*s` is an `object`, which Godot cannot create", CLASS_NAME(checker));
    } else if (is_needed && !gdj_class_has(class, CLASS_ABSTRACT) &&
               !gdj_model(checker->registration, class)->is_constructible &&
               !class->file->unit->errors.count) { // The constructor may be on the line that is being typed.
        gdj_report(checker, (Fault){RULE_MISSING_CONSTRUCTOR, EFFECT_REJECTED, .advice = "add one"},
                   "the script `%.*s` has no public constructor without parameters", CLASS_NAME(checker));
    }
}

// Godot tells constructors apart by the number of their arguments alone.
static void check_registered_constructors(const Checker *checker) {
    enum { MOST_PARAMETERS = 8 };
    const Symbol *marker = checker->registration->markers[MARKER_CONSTRUCTOR];
    if (!marker || !checker->class->decl)
        return;
    bool is_taken[MOST_PARAMETERS + 1] = {0};
    VEC_EACH (item, checker->class->decl->extras->members) {
        const Decl *decl = *item;
        uint32_t count = decl->parameters.count;
        if (decl->kind != DECL_CONSTRUCTOR || gdj_decl_has(decl, MOD_DAMAGED) ||
            !gdj_find_annotation(checker->program, checker->class->file, decl, marker->full_name.data, ""))
            continue;
        Fault fault = {RULE_INVALID_CONSTRUCTOR, EFFECT_REJECTED, "remove `@RegisterConstructor`",
                       .span = decl->name_span};
        if (gdj_decl_has(decl, MOD_PRIVATE | MOD_PROTECTED | MOD_INTERNAL) ||
            (checker->class->language == LANGUAGE_JAVA && !gdj_decl_has(decl, MOD_PUBLIC)))
            gdj_report(
                checker,
                (Fault){RULE_INVALID_CONSTRUCTOR, EFFECT_DROPPED, "make it public", .span = decl->name_span},
                "Godot will not see this constructor: it is not public");
        else if (count > MOST_PARAMETERS)
            gdj_report(checker, fault, "this constructor has %u parameters where %d are allowed", count,
                       MOST_PARAMETERS);
        else if (is_taken[count])
            gdj_report(checker, fault, "another registered constructor has as many parameters as this one");
        else
            is_taken[count] = true;
    }
}

// The build takes any class with a static field of this name for a Kotlin `object`.
static void check_singleton(const Checker *checker) {
    if (!gdj_checks_with(checker, TRAIT_TESTS_ELIGIBILITY) ||
        !gdj_script(checker->registration, checker->class)->verdicts[checker->mode].is_intended)
        return;
    Fault fault = {RULE_INACCESSIBLE_CLASS, EFFECT_REJECTED, "rename the field", .is_presumed = true};
    VEC_EACH (field, gdj_jvm_view(checker->program, checker->class)->fields)
        if (((*field)->access & ACCESS_STATIC) && gdj_str_is((*field)->name, "INSTANCE"))
            gdj_report(checker, fault,
                       "the static field `INSTANCE` makes the script `%.*s` look like an `object`",
                       CLASS_NAME(checker));
}

static void check_generics(const Checker *checker) {
    if (!(gdj_class_source(checker->class).traits & SOURCE_GENERIC))
        return;
    bool is_rejected = gdj_checks_with(checker, TRAIT_REJECTS_GENERIC_CLASSES);
    if (is_rejected || !gdj_class_has(checker->class, CLASS_ABSTRACT))
        gdj_report(checker,
                   (Fault){RULE_GENERIC_CLASS, is_rejected ? EFFECT_REJECTED : EFFECT_BREAKS_REGISTRAR,
                           .advice = is_rejected
                                         ? "make only its subclasses scripts, and give them concrete types"
                                         : "make it abstract and extend it with a concrete type"},
                   "the script `%.*s` is generic", CLASS_NAME(checker));
}

static void check_interfaces(const Checker *checker) {
    UnreadInterface unread = gdj_checks_with(checker, TRAIT_MAPS_RELATIVES)
                                 ? gdj_unread_interface(checker->program, checker->class)
                                 : (UnreadInterface){0};
    if (!unread.interface)
        return;
    bool is_hidden = gdj_class_has(unread.interface, CLASS_HIDDEN);
    bool is_implied = unread.implementer->language == LANGUAGE_SCALA &&
                      gdj_str_is(unread.interface->symbol->name, "Serializable");
    const char *advice = is_hidden    ? "make the interface public"
                         : is_implied ? "use a plain class, since every object and case class does"
                                      : "implement it in a helper class instead";
    gdj_report(checker, (Fault){RULE_UNSUPPORTED_INTERFACE, EFFECT_CRASHES_SCAN, .advice = advice},
               "`%.*s` implements the %s interface `%.*s`", STR_ARG(unread.implementer->symbol->name),
               is_hidden ? "non-public" : "JDK", STR_ARG(unread.interface->symbol->name));
}

static void check_constructor_access(const Checker *checker) {
    if (gdj_class_has(checker->class, CLASS_ABSTRACT))
        return;
    VEC_EACH (constructor, gdj_jvm_view(checker->program, checker->class)->constructors)
        if ((*constructor)->parameters.count == 0 && ((*constructor)->source.traits & SOURCE_INTERNAL))
            gdj_report(checker,
                       (Fault){RULE_INACCESSIBLE_CLASS, EFFECT_BREAKS_REGISTRAR, .advice = "make it public"},
                       "the constructor of `%.*s` is `internal`", CLASS_NAME(checker));
}

void gdj_check_class(const Checker *checker) {
    check_file_name(checker);
    check_registered_name(checker);
    check_accessibility(checker);
    check_singleton(checker);
    check_generics(checker);
    check_constructor(checker);
    check_constructor_access(checker);
    check_registered_constructors(checker);
    check_interfaces(checker);
}
