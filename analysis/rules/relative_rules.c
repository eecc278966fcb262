// The build reads more than the scripts: their interfaces, and each user class that their members mention,
// selected or not. It crashes on what it cannot read there.
#include "analysis/rules/checker.h"

// The build asks for the source language of every interface, and has none for those that it did not scan.
static const Class *own_unread_interface(Program *program, Class *class) {
    const ClassHeader *header = gdj_header(program, class);
    VEC_EACH (supertype, header->supertypes) {
        if (*supertype == header->superclass)
            continue;
        TypeVec interfaces = gdj_ancestors(program, *supertype);
        VEC_EACH (type, interfaces) {
            const Class *interface = gdj_class_of(program, gdj_lower_type(program, *type, class->language));
            if (interface && interface->kind == CLASS_INTERFACE &&
                (gdj_class_has(interface, CLASS_HIDDEN) ||
                 (interface->row && interface->language == LANGUAGE_JAVA)))
                return interface;
        }
    }
    return NULL;
}

UnreadInterface gdj_unread_interface(Program *program, Class *class) {
    while (gdj_is_user_class(class)) {
        const Class *interface = own_unread_interface(program, class);
        if (interface)
            return (UnreadInterface){class, interface};
        class = gdj_superclass(program, class);
    }
    return (UnreadInterface){0};
}

typedef struct {
    const Checker *checker;
    Map seen;
    ClassVec pending;
    bool follows_scripts;
} Search;

static void add_class(Search *search, Class *class) {
    Arena *scratch = search->checker->program->scratch;
    MapEntry *entry = gdj_map_entry(scratch, &search->seen, class->symbol->full_name);
    if (!entry->value)
        VEC_PUSH(scratch, search->pending, class);
    entry->value = class;
}

static void add_classes_in(Search *search, const Type *type) {
    const Checker *checker = search->checker;
    Class *class =
        type->kind == TYPE_CLASS && type->symbol->sites.count ? gdj_class_of(checker->program, type) : NULL;
    if (gdj_is_user_class(class) && gdj_category(checker->registration, type) == CATEGORY_OBJECT &&
        (search->follows_scripts ||
         !gdj_is_selected(gdj_script(checker->registration, class)->verdicts[checker->mode])))
        add_class(search, class);
    for (uint32_t i = 0; i < type->count; i++)
        add_classes_in(search, type->arguments[i]);
}

static void add_mentioned(Search *search, const Member *member) {
    add_classes_in(search, gdj_member_type(member));
    if (member->method)
        VEC_EACH (parameter, member->method->parameters)
            add_classes_in(search, parameter->type);
}

// `checker` is at the member that leads to `class`.
static bool report_interface(const Checker *checker, Class *class) {
    const Class *interface = own_unread_interface(checker->program, class);
    if (interface)
        gdj_report(checker,
                   (Fault){RULE_UNSUPPORTED_INTERFACE, EFFECT_CRASHES_SCAN,
                           .advice = "implement it in a helper class instead"},
                   "`%.*s` leads the build to `%.*s`, which implements the %s interface `%.*s`",
                   MEMBER_NAME(checker), STR_ARG(class->symbol->name),
                   gdj_class_has(interface, CLASS_HIDDEN) ? "non-public" : "JDK",
                   STR_ARG(interface->symbol->name));
    return interface;
}

// By mode, the selected members of a class that have a type which none before them has.
typedef struct Leads {
    Members by_mode[MODE_COUNT];
} Leads;

static bool is_new_type(Arena *scratch, Map *seen, const Type *const *type) {
    MapEntry *entry = gdj_map_entry(scratch, seen, (Str){(const char *)type, sizeof(void *)});
    bool is_new = !entry->value;
    entry->value = seen;
    return is_new;
}

static bool has_new_type(Arena *scratch, Map *seen, const Member *member) {
    bool has_new = is_new_type(scratch, seen, &gdj_reader_of(member)->type);
    if (member->method)
        VEC_EACH (parameter, member->method->parameters)
            has_new |= is_new_type(scratch, seen, &parameter->type);
    return has_new;
}

// Thousands of scripts may mention one large class, whose members have few types between them.
static Members leads_of(const Checker *checker, Class *class) {
    const Model *model = gdj_model(checker->registration, class);
    Arena *arena = gdj_members_arena(checker->program, class->file);
    if (!class->members.leads)
        class->members.leads = NEW(arena, Leads);
    Members *leads = &class->members.leads->by_mode[checker->mode];
    Map seen = {0};
    if (leads->count == 0)
        VEC_EACH_VALUE (member, model->members)
            if (gdj_is_selected(member->verdicts[checker->mode]) &&
                (has_new_type(checker->program->scratch, &seen, member) || member->unscanned))
                VEC_PUSH(arena, *leads, member);
    return *leads;
}

static bool report_members(const Checker *checker, Search *search, Class *class) {
    VEC_EACH_VALUE (member, leads_of(checker, class)) {
        if (member->unscanned) {
            gdj_report(
                checker,
                (Fault){gdj_type_rule(member), EFFECT_CRASHES_SCAN, .advice = "change that member's type",
                        .is_presumed = gdj_checks_with(checker, TRAIT_CHECKS_ALL_TYPES)},
                "`%.*s` leads the build to `%.*s.%.*s`, whose `%s` Godot has no type for",
                MEMBER_NAME(checker), STR_ARG(class->symbol->name), STR_ARG(member->source.name),
                gdj_type_text(checker->program->scratch, checker->program, member->unscanned, class->language)
                    .data);
            return true;
        }
        add_mentioned(search, member);
    }
    return false;
}

// Another script is followed only from the member itself. It reports what lies beyond on its own, and so
// the work stays in proportion to the class.
static bool report_through(Checker checker, Search *search, OwnedMember entry) {
    checker.owner = entry.owner;
    checker.member = entry.member;
    search->follows_scripts = true;
    add_mentioned(search, entry.member);
    search->follows_scripts = false;
    while (search->pending.count) {
        Class *class = search->pending.items[--search->pending.count];
        if (report_interface(&checker, class) || report_members(&checker, search, class))
            return true;
        VEC_EACH (supertype, gdj_header(checker.program, class)->supertypes) {
            Class *parent = gdj_class_of(checker.program, *supertype);
            if (gdj_is_user_class(parent))
                add_class(search, parent);
        }
    }
    return false;
}

void gdj_check_mentioned_classes(const Checker *checker, const OwnedMembers *inherited) {
    if (!gdj_checks_with(checker, TRAIT_MAPS_RELATIVES))
        return;
    // The class and its family are checked as such.
    Search search = {.checker = checker};
    ClassVec family = gdj_family(checker->program, checker->class);
    add_class(&search, checker->class);
    VEC_EACH (relative, family)
        add_class(&search, *relative);
    search.pending.count = 0;
    VEC_EACH (member, gdj_model(checker->registration, checker->class)->members)
        if (gdj_is_selected((*member)->verdicts[checker->mode]) &&
            report_through(*checker, &search, (OwnedMember){checker->class, *member}))
            return;
    VEC_EACH (entry, *inherited)
        if (report_through(*checker, &search, *entry))
            return;
}
