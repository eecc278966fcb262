// Up to 0.12 the entries of the engine's enums had a prefix, as in `MouseMode.MOUSE_MODE_CAPTURED`.
#include "analysis/jvm/inference.h"
#include "analysis/migration/migrator.h"

static bool is_prefixed_constant(Str word) {
    for (size_t i = 0; i < word.length; i++)
        if (word.data[i] >= 'a' && word.data[i] <= 'z')
            return false;
    return gdj_str_contains(word, STR("_"));
}

// The innermost declaration around `span`, or else the first.
static const Decl *declaration_at(const SourceUnit *unit, Span span) {
    const Decl *decl = gdj_decl_around(unit, span);
    return decl ? decl : unit->declarations.items[0];
}

static bool is_engine_enum(Program *program, Symbol *symbol) {
    Class *class = symbol ? gdj_class(program, symbol) : NULL;
    const Type *type = class && !class->decl ? gdj_self_type(program, class) : NULL;
    return type && gdj_str_starts_with(symbol->full_name, STR("godot.")) &&
           (gdj_as_ancestor(program, type, gdj_symbol(program, STR("godot.core.GodotEnum"))) ||
            gdj_as_ancestor(program, type, gdj_symbol(program, STR("godot.core.BitFieldBase"))));
}

static bool has_entry(const Inference *inference, Symbol *class, Str name) {
    return gdj_resolve_access(inference, &(Access){.name = name, .qualifier = class}).type != NULL;
}

static void shorten_entry(Rewrite *rewrite, Span qualifier, Token entry) {
    Draft *draft = &rewrite->draft;
    Program *program = draft->registration->program;
    const Decl *decl = declaration_at(draft->file->unit, entry.span);
    Symbol *class = gdj_class_meant(draft, decl, gdj_span_text(draft->text, qualifier));
    if (!is_engine_enum(program, class))
        return;
    Inference inference = gdj_start_inference(program, draft->file, decl, entry.span);
    Str name = entry.text;
    while (name.length && !has_entry(&inference, class, name))
        gdj_str_cut(&name, '_');
    if (name.length == 0)
        NOTE_SOURCE(rewrite, NOTE_CODE_CHANGE, entry.span.start,
                    "`%.*s` no longer has `%.*s`; choose the entry that took its place", STR_ARG(class->name),
                    STR_ARG(entry.text));
    else if (name.length < entry.text.length)
        gdj_replace(draft, entry.span, name);
}

void gdj_shorten_entries(Rewrite *rewrite) {
    const Draft *draft = &rewrite->draft;
    if (!gdj_crosses(&rewrite->move->route, TARGET_0_16) || draft->file->unit->declarations.count == 0)
        return;
    for (Tokens tokens = gdj_draft_tokens(draft, gdj_whole_text(draft)); !gdj_at_end(&tokens);) {
        Token first = gdj_take(&tokens);
        Span qualifier = first.span;
        while (gdj_token_is_name(first) && gdj_accept(&tokens, ".") && gdj_token_is_name(tokens.next)) {
            Token name = gdj_take(&tokens);
            if (is_prefixed_constant(name.text))
                shorten_entry(rewrite, qualifier, name);
            qualifier.end = name.span.end;
        }
    }
}
