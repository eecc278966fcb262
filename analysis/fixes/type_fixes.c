// Fixes to the types in a member's signature.
#include "analysis/fixes/fixer.h"
#include "analysis/jvm/names.h"
#include "analysis/registration/hints.h"

// `Callable` or `Signal`, if the name means a typed one that the finding is about; otherwise NULL.
static Symbol *base_of(const Problem *problem, Str name) {
    Program *program = problem->program;
    Symbol *symbol =
        gdj_resolve_name(&(Scope){.program = program, .file = problem->file, .decl = problem->decl}, name);
    // A function has a finding for each of its types.
    if (!symbol || !gdj_class(program, symbol) || !gdj_str_contains(problem->finding->message, symbol->name))
        return NULL;
    const Type *type = gdj_plain_type(program, symbol);
    if (gdj_category(problem->registration, type) != CATEGORY_CORE ||
        gdj_is_selectable_type(problem->registration, type, POSITION_ARGUMENT))
        return NULL;
    return gdj_symbol(program,
                      gdj_is_signal_type(type) ? STR("godot.core.Signal") : STR("godot.core.Callable"));
}

// Of a signal or property, only the type arguments are at fault. Returns the last base that it wrote.
static Symbol *widen(const Problem *problem, Draft *draft, Span span, Symbol *written) {
    bool is_reached = problem->member->kind == KIND_FUNCTION;
    for (Tokens tokens = gdj_draft_tokens(draft, span); !gdj_at_end(&tokens);) {
        Tokens past = tokens;
        const TypeRef *type =
            is_reached && gdj_token_is_name(tokens.next) ? gdj_take_named_type(&past) : NULL;
        Symbol *base = type && type->kind == TYPE_REF_NAMED ? base_of(problem, type->name) : NULL;
        if (base) {
            gdj_replace(draft, (Span){tokens.next.span.start, past.previous_end - type->is_nullable},
                        gdj_spell_class(draft, problem->decl, base));
            written = base;
            tokens = past;
        } else {
            is_reached |= gdj_at_one_of(&tokens, "< [");
            gdj_take(&tokens);
        }
    }
    return written;
}

void gdj_fix_typed_callable(const Problem *problem) {
    const Decl *decl = problem->decl;
    Draft draft = gdj_draft(problem);
    Symbol *base = widen(problem, &draft, decl->type, NULL);
    VEC_EACH (parameter, decl->parameters)
        base = widen(problem, &draft, (*parameter)->type, base);
    if (decl->kind != DECL_FUNCTION)
        base = widen(problem, &draft, gdj_value_of(decl), base);
    if (base && !gdj_decl_has(decl, MOD_OVERRIDE))
        gdj_offer(problem, &draft, FIX_UNSAFE, "Use the untyped `%.*s`", STR_ARG(base->name));
}

void gdj_fix_scala_enum(const Problem *problem) {
    const Class *enumeration = gdj_hinting_enum(problem->registration, gdj_member_type(problem->member));
    if (!enumeration || !gdj_is_editable(enumeration->file) || enumeration->language != LANGUAGE_SCALA ||
        problem->member->kind != KIND_PROPERTY)
        return;
    const Decl *decl = enumeration->decl;
    Draft draft = gdj_draft_in(problem, enumeration->file);
    gdj_add_supertype(&draft, enumeration,
                      gdj_str_format(problem->arena, "java.lang.Enum[%.*s]",
                                     STR_ARG(gdj_span_text(draft.text, decl->name_span))));
    gdj_offer(problem, &draft, FIX_UNSAFE, "Let `%.*s` extend `java.lang.Enum`", STR_ARG(decl->name));
}
