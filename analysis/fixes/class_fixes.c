// Fixes to a class's header.
#include "analysis/fixes/fixer.h"

void gdj_offer_public_class(const Problem *problem, Class *class) {
    if (!class || !class->decl || !gdj_is_editable(class->file))
        return;
    Draft draft = gdj_draft_in(problem, class->file);
    gdj_make_public(&draft, class->decl);
    gdj_offer(problem, &draft, FIX_UNSAFE, "Make `%.*s` public", STR_ARG(class->decl->name));
}

static bool is_hidden(const Decl *class, Language language) {
    if (language != LANGUAGE_JAVA)
        return gdj_decl_has(class, MOD_PRIVATE | MOD_PROTECTED | MOD_INTERNAL);
    return !gdj_decl_has(class, MOD_PUBLIC) && !(class->parent && class->parent->kind == DECL_INTERFACE);
}

void gdj_fix_inaccessible_class(const Problem *problem) {
    Draft draft = gdj_draft(problem);
    gdj_require(&draft,
                problem->class->kind == CLASS_PLAIN && !gdj_class_has(problem->class, CLASS_LOCAL) &&
                    !(problem->decl->parent && gdj_has_trait(problem->registration, TRAIT_ATTACHES_BY_GDJ)));
    for (const Decl *decl = problem->decl; decl; decl = decl->parent)
        if (is_hidden(decl, draft.language))
            gdj_make_public(&draft, decl);
    gdj_offer(problem, &draft, FIX_UNSAFE, "Make `%.*s` public", STR_ARG(problem->class->symbol->name));
}

// Nothing mechanical helps with one of the JDK's.
void gdj_fix_hidden_interface(const Problem *problem) {
    Program *program = problem->program;
    TypeVec ancestors = gdj_ancestors(program, gdj_self_type(program, problem->class));
    VEC_EACH (ancestor, ancestors) {
        Class *class = gdj_class_of(program, *ancestor);
        if (class && class->kind == CLASS_INTERFACE && gdj_class_has(class, CLASS_HIDDEN))
            gdj_offer_public_class(problem, class);
    }
}

static void offer_base(const Problem *problem, const char *base) {
    const Decl *decl = problem->decl;
    Draft draft = gdj_draft(problem);
    Symbol *symbol =
        gdj_child(problem->program, gdj_symbol(problem->program, STR("godot.api")), gdj_str(base));
    gdj_require(&draft, decl->kind == DECL_CLASS && !gdj_decl_has(decl, MOD_DATA | MOD_VALUE) &&
                            gdj_class(problem->program, symbol));
    // The oldest releases have the engine's classes in another package.
    gdj_require(&draft, !gdj_has_trait(problem->registration, TRAIT_READS_SOURCE) ||
                            gdj_str_contains(draft.text, STR("godot.api.")));
    gdj_add_supertype(&draft, problem->class, gdj_spell_class(&draft, decl, symbol));
    gdj_offer(problem, &draft, FIX_CHOICE, "Extend `%s`", base);
}

void gdj_fix_missing_base(const Problem *problem) {
    offer_base(problem, "Node");
    offer_base(problem, "Resource");
    if (!(gdj_script(problem->registration, problem->class)->marks.direct & MARKER_BIT(MARKER_TOOL)))
        gdj_offer_removal(problem, MARKER_SCRIPT, FIX_CHOICE);
}

static void offer_public_constructor(const Problem *problem, const Decl *constructor) {
    Draft draft = gdj_draft(problem);
    gdj_make_public(&draft, constructor);
    gdj_offer(problem, &draft, FIX_UNSAFE, "Make the constructor public");
}

void gdj_fix_missing_constructor(const Problem *problem) {
    const Decl *last = NULL;
    bool has_blank_final = false;
    VEC_EACH (item, problem->decl->extras->members) {
        const Decl *member = *item;
        if (member->kind == DECL_CONSTRUCTOR && member->parameters.count == 0) {
            offer_public_constructor(problem, member);
            return;
        }
        last = member->kind == DECL_CONSTRUCTOR ? member : last;
        has_blank_final |= member->kind == DECL_PROPERTY && gdj_decl_has(member, MOD_FINAL) &&
                           gdj_span_is_empty(gdj_value_of(member));
    }
    // The other languages would have to pass something to the constructor in the header.
    Draft draft = gdj_draft(problem);
    if (!last || has_blank_final || draft.language != LANGUAGE_JAVA || gdj_decl_has(last, MOD_PRIMARY))
        return;
    gdj_add_java_method(&draft, last, gdj_str_concat(problem->arena, problem->decl->name, STR("()")),
                        STR(""));
    gdj_offer(problem, &draft, FIX_CHOICE, "Add an empty constructor");
}

void gdj_fix_invalid_constructor(const Problem *problem) {
    VEC_EACH (member, problem->decl->extras->members) {
        if ((*member)->kind != DECL_CONSTRUCTOR || (*member)->name_span.start != problem->finding->span.start)
            continue;
        Problem of_constructor = *problem;
        of_constructor.decl = *member;
        offer_public_constructor(problem, *member);
        gdj_offer_removal(&of_constructor, MARKER_CONSTRUCTOR, FIX_CHOICE);
    }
}
