// Requirements on a selected class.
#include "analysis/rules/checker.h"

static void check_file_name(const Checker *checker) {
    const Class *class = checker->class;
    Str file_name = gdj_str_after_last(class->file->path, '/'), stem = gdj_str_before_last(file_name, '.');
    if (gdj_str_equal(stem, class->symbol->name) || gdj_class_has(class, CLASS_LOCAL))
        return;
    gdj_report(checker,
               (Fault){RULE_FILE_NAME_MISMATCH, EFFECT_TOLERATED, .advice = "give it a file of its own name"},
               "the script `%.*s` is in `%.*s`, but Godot attaches a script by its file, which should be "
               "named after the class",
               CLASS_NAME(checker), STR_ARG(file_name));
}

static void check_registered_name(const Checker *checker) {
    const Symbol *namesake = gdj_standing(checker->roster, checker->class).namesake;
    if (!namesake)
        return;
    // In the other name modes the build does not look, and one registrar overwrites the other.
    Effect effect =
        checker->registration->name_mode == NAME_MODE_SIMPLE_NAME ? EFFECT_REJECTED : EFFECT_TOLERATED;
    gdj_report(checker,
               (Fault){RULE_DUPLICATE_CLASS_NAME, effect,
                       .advice = "rename one, or give it another `className` in `@Script`"},
               "the Godot name `%.*s` is also that of `%.*s`",
               STR_ARG(gdj_script(checker->registration, checker->class)->names[checker->mode]),
               STR_ARG(namesake->full_name));
}

static void check_accessibility(const Checker *checker) {
    if (gdj_class_has(checker->class, CLASS_LOCAL))
        gdj_report(checker,
                   (Fault){RULE_INACCESSIBLE_CLASS, EFFECT_BREAKS_REGISTRAR,
                           .advice = "declare it as a class of its own"},
                   "this local class is selected, but no other code can name it");
    else if (gdj_class_has(checker->class, CLASS_INTERNAL))
        gdj_report(checker,
                   (Fault){RULE_INACCESSIBLE_CLASS, EFFECT_BREAKS_REGISTRAR,
                           .advice = "make it, and any class around it, public"},
                   "`%.*s` is selected, but code in another module cannot name it", CLASS_NAME(checker));
}

// The build asks for the source language of every interface, and has none for those that it did not scan.
static void check_interfaces_of(const Checker *checker, Class *class) {
    Program *program = checker->program;
    const ClassHeader *header = gdj_header(program, class);
    VEC_EACH (supertype, header->supertypes) {
        if (*supertype == header->superclass)
            continue;
        TypeVec interfaces = gdj_ancestors(program, *supertype);
        VEC_EACH (type, interfaces) {
            const Class *interface = gdj_class_of(program, gdj_lower_type(program, *type, class->language));
            if (!interface || interface->kind != CLASS_INTERFACE)
                continue;
            bool is_hidden = gdj_class_has(interface, CLASS_HIDDEN);
            if (!is_hidden && !(interface->row && interface->language == LANGUAGE_JAVA))
                continue;
            bool is_implied =
                class->language == LANGUAGE_SCALA && gdj_str_is(interface->symbol->name, "Serializable");
            const char *advice = is_hidden    ? "make the interface public"
                                 : is_implied ? "use a plain class, since every object and case class does"
                                              : "implement it in a helper class instead";
            gdj_report(checker, (Fault){RULE_UNSUPPORTED_INTERFACE, EFFECT_CRASHES_SCAN, .advice = advice},
                       "`%.*s` implements the %s interface `%.*s`", STR_ARG(class->symbol->name),
                       is_hidden ? "non-public" : "JDK", STR_ARG(interface->symbol->name));
            return;
        }
    }
}

void gdj_check_class(const Checker *checker) {
    check_file_name(checker);
    check_registered_name(checker);
    check_accessibility(checker);
    if ((gdj_class_source(checker->class).traits & SOURCE_GENERIC) &&
        !gdj_class_has(checker->class, CLASS_ABSTRACT))
        gdj_report(checker,
                   (Fault){RULE_GENERIC_CLASS, EFFECT_BREAKS_REGISTRAR,
                           .advice = "make it abstract and extend it with a concrete type"},
                   "the script `%.*s` is generic", CLASS_NAME(checker));
    check_interfaces_of(checker, checker->class);
    ClassVec family = gdj_family(checker->program, checker->class);
    VEC_EACH (relative, family)
        if ((*relative)->kind != CLASS_INTERFACE)
            check_interfaces_of(checker, *relative);
}
