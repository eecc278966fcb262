#include "analysis/fixes/gradle_edits.h"

Draft gdj_script_draft(Arena *arena, Str path, Str text) {
    return gdj_text_draft(arena, gdj_language_of_build_script(path), text);
}

static bool imports(const Draft *draft, Str name) {
    for (Tokens tokens = gdj_draft_tokens(draft, gdj_whole_text(draft)); !gdj_at_end(&tokens);) {
        if (!gdj_token_is(gdj_take(&tokens), "import"))
            continue;
        Token last = gdj_take(&tokens);
        while (gdj_accept(&tokens, ".") || gdj_accept(&tokens, "as"))
            last = gdj_take(&tokens);
        if (gdj_str_equal(last.text, name))
            return true;
    }
    return false;
}

static void add_import(Draft *draft, const char *class) {
    Tokens tokens = gdj_draft_tokens(draft, gdj_whole_text(draft));
    while (gdj_at(&tokens, "package") || (gdj_at(&tokens, "@") && gdj_token_is(gdj_second(&tokens), "file")))
        do
            gdj_skip_one(&tokens);
        while (!gdj_at_end(&tokens) && !tokens.next.starts_line);
    uint32_t start = tokens.next.span.start;
    Str end = gdj_line_end(draft), line = gdj_str_format(draft->arena, "import %s%.*s", class, STR_ARG(end));
    gdj_insert_edit(draft->arena, &draft->edits, (Edit){{start, start}, line, .is_listed = true});
    if (!gdj_at(&tokens, "import"))
        gdj_insert(draft, start, end);
}

Str gdj_spell_in_script(Draft *draft, const char *class) {
    Str name = gdj_str_after_last(gdj_str(class), '.');
    if (!imports(draft, name))
        add_import(draft, class);
    return name;
}

Str gdj_spell_mode(Draft *draft, Mode mode) {
    if (draft->language == LANGUAGE_GROOVY)
        return gdj_str_format(draft->arena, "'%s'", gdj_mode_name(mode));
    Str class = gdj_spell_in_script(draft, "godot.annotation.processor.classgraph.AnnotationProcessingMode");
    return gdj_str_format(draft->arena, "%.*s.%s", STR_ARG(class), gdj_mode_name(mode));
}

// What the last `godot { }` at the top of the script holds. Its start is 0 if there is none.
static Span godot_block(const Draft *draft) {
    Span block = {0};
    Token previous = {0};
    for (Tokens tokens = gdj_draft_tokens(draft, gdj_whole_text(draft)); !gdj_at_end(&tokens);) {
        Token token = tokens.next;
        bool is_block = gdj_at(&tokens, "godot") && gdj_token_is(gdj_second(&tokens), "{") &&
                        (token.starts_line || previous.kind == TOKEN_END) && !gdj_token_is(previous, ")") &&
                        !gdj_is_dot(previous);
        gdj_skip_one(&tokens);
        block = is_block ? gdj_take_brackets(&tokens) : block;
        previous = token;
    }
    return block;
}

static void add_block(Draft *draft, Str statement, bool has_accessor) {
    const char *end = gdj_str_copy(draft->arena, gdj_line_end(draft)).data, *head = "godot";
    if (!has_accessor && draft->language == LANGUAGE_KOTLIN) {
        Str class = gdj_spell_in_script(draft, "godot.gradle.GodotExtension");
        head = gdj_str_format(draft->arena, "configure<%.*s>", STR_ARG(class)).data;
    }
    uint32_t place = (uint32_t)draft->text.length;
    gdj_insert(draft, place,
               gdj_str_format(draft->arena, "%s%s%s {%s    %s%s}%s", gdj_starts_line(draft, place) ? "" : end,
                              end, head, end, statement.data, end, end));
}

void gdj_add_mode_setting(Draft *draft, const char *setting, Mode mode, bool has_accessor) {
    Str statement =
        gdj_str_format(draft->arena, draft->language == LANGUAGE_GROOVY ? "%s = %s" : "%s.set(%s)", setting,
                       gdj_spell_mode(draft, mode).data);
    Span block = godot_block(draft);
    Token first = gdj_draft_tokens(draft, block).next;
    if (block.start == 0) {
        add_block(draft, statement, has_accessor);
    } else if (!gdj_ends_line(draft, gdj_after_statement(draft, block.start))) {
        gdj_insert(
            draft, block.start,
            gdj_str_format(draft->arena, " %s%s", statement.data, first.kind == TOKEN_END ? " " : ";"));
    } else {
        Str line = first.kind == TOKEN_END
                       ? gdj_str_concat(draft->arena, gdj_line_break(draft, block.start), STR("    "))
                       : gdj_line_break(draft, first.span.start);
        gdj_insert(draft, gdj_after_statement(draft, block.start),
                   gdj_str_concat(draft->arena, line, statement));
    }
}
