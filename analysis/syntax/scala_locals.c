// Finds the anonymous classes in Scala's bodies. Their class files are public, so Automatic selects them.
#include "analysis/syntax/reader.h"
#include "analysis/syntax/type_ref.h"

// After `new`. Whether a class is made is only known once its supertypes have been read.
static void read_creation(Reader *reader, Decl *owner, Tokens tokens, Span keyword) {
    DeclExtras found = {0};
    while (gdj_token_is_name(tokens.next) && (found.supertypes.count == 0 || gdj_accept(&tokens, "with"))) {
        SupertypeUse supertype = {.type = tokens.next.span};
        gdj_take_named_type(&tokens);
        supertype.type.end = tokens.previous_end;
        while (gdj_at(&tokens, "(") && !tokens.next.starts_line)
            gdj_take_brackets(&tokens);
        VEC_PUSH(reader->arena, found.supertypes, supertype);
    }
    bool has_body = (gdj_at(&tokens, "{") && !tokens.next.starts_line) ||
                    (gdj_at(&tokens, ":") && gdj_second(&tokens).starts_line);
    if (tokens.has_failed || !(has_body || found.supertypes.count > 1))
        return;
    Decl *class = gdj_reader_declare(reader, DECL_CLASS, owner, (Span){keyword.start, tokens.previous_end});
    class->modifiers = MOD_LOCAL;
    class->name_span = keyword;
    class->extras->supertypes = found.supertypes;
}

void gdj_read_scala_locals(Reader *reader) {
    const SourceUnit *unit = reader->unit;
    for (uint32_t i = 0, count = unit->all.count; i < count; i++) {
        Decl *owner = unit->all.items[i];
        if (owner->kind == DECL_PARAMETER ||
            !gdj_str_contains(gdj_span_text(unit->text, gdj_value_of(owner)), STR("new")))
            continue;
        Tokens tokens = gdj_tokens(reader->arena, LANGUAGE_SCALA, unit->text, gdj_value_of(owner));
        while (!gdj_at_end(&tokens)) {
            Token token = gdj_take(&tokens);
            if (gdj_token_is(token, "new"))
                read_creation(reader, owner, tokens, token.span);
        }
    }
}
