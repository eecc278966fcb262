#include "analysis/ide/gradle_mode.h"

#include "analysis/fixes/draft.h"

#define MODE_CLASS "AnnotationProcessingMode"
#define MODE_PACKAGE "godot.annotation.processor.classgraph"

static Tokens all_tokens(const Draft *draft) {
    return gdj_draft_tokens(draft, (Span){0, (uint32_t)draft->text.length});
}

static bool imports_mode_class(const Draft *draft) {
    for (Tokens tokens = all_tokens(draft); !gdj_at_end(&tokens);) {
        if (!gdj_token_is(gdj_take(&tokens), "import"))
            continue;
        Token last = gdj_take(&tokens);
        while (gdj_accept(&tokens, "."))
            last = gdj_take(&tokens);
        if (gdj_token_is(last, MODE_CLASS) && !gdj_at(&tokens, "as"))
            return true;
    }
    return false;
}

// In a Kotlin script `godot` is the plugin's extension, so the class cannot be written with its package.
static Str spell_mode(Draft *draft, Mode mode) {
    if (draft->language == LANGUAGE_GROOVY)
        return gdj_str_format(draft->arena, "'%s'", gdj_mode_name(mode));
    if (!imports_mode_class(draft)) {
        Tokens tokens = all_tokens(draft);
        while (gdj_at(&tokens, "@")) // File annotations come before imports.
            do
                gdj_skip_one(&tokens);
            while (!gdj_at_end(&tokens) && !tokens.next.starts_line);
        Str line_end = gdj_line_end(draft);
        gdj_insert(draft, tokens.next.span.start,
                   gdj_str_format(draft->arena, "import " MODE_PACKAGE "." MODE_CLASS "%.*s%.*s",
                                  STR_ARG(line_end),
                                  STR_ARG(gdj_at(&tokens, "import") ? STR("") : line_end)));
    }
    return gdj_str_format(draft->arena, MODE_CLASS ".%s", gdj_mode_name(mode));
}

static bool names_mode(Token token) {
    Str name = token.kind == TOKEN_STRING && token.text.length > 2
                   ? gdj_str_slice(token.text, 1, token.text.length - 1)
                   : token.text;
    return gdj_mode_from_name(name, &(Mode){0});
}

// A value that comes through a variable is left alone, since other code may read that.
static void change_value(Draft *draft, Span statement, Mode mode) {
    Token previous = {0};
    Tokens tokens = gdj_draft_tokens(draft, statement);
    while (!gdj_at_end(&tokens) && !names_mode(tokens.next))
        previous = gdj_take(&tokens);
    if (gdj_at_end(&tokens))
        return;
    Span value = tokens.next.span;
    if (tokens.next.kind == TOKEN_STRING)
        gdj_replace(draft, (Span){value.start + 1, value.end - 1}, gdj_str(gdj_mode_name(mode)));
    else
        gdj_replace(draft, value,
                    gdj_token_is(previous, ".") ? gdj_str(gdj_mode_name(mode)) : spell_mode(draft, mode));
}

// The brace of a `godot {` at the top level, and what follows it. False if there is none.
static bool find_block(const Draft *draft, Token *brace, Token *first) {
    for (Tokens tokens = all_tokens(draft); !gdj_at_end(&tokens); gdj_skip_one(&tokens)) {
        if (!tokens.next.starts_line || !gdj_at(&tokens, "godot") || !gdj_token_is(gdj_second(&tokens), "{"))
            continue;
        gdj_take(&tokens);
        *brace = gdj_take(&tokens);
        *first = tokens.next;
        return true;
    }
    return false;
}

// Kotlin has no `godot { }` for a plugin that is applied outside `plugins { }`.
static bool can_have_block(const Draft *draft, const Module *module) {
    return draft->language == LANGUAGE_GROOVY ||
           gdj_token_is(gdj_draft_tokens(draft, module->plugin_origin.span).next, "id") ||
           gdj_token_is(gdj_draft_tokens(draft, module->plugin_origin.span).next, "alias");
}

static void add_setting(Draft *draft, const Module *module, Mode mode) {
    Str line_end = gdj_line_end(draft);
    const char *setting =
        gdj_str_format(draft->arena, draft->language == LANGUAGE_GROOVY ? "%s = %s" : "%s.set(%s)",
                       gdj_target(module->target)->mode_setting, spell_mode(draft, mode).data)
            .data;
    Token brace, first;
    if (!find_block(draft, &brace, &first)) {
        gdj_require(draft, can_have_block(draft, module));
        gdj_insert(draft, (uint32_t)draft->text.length,
                   gdj_str_format(draft->arena, "%.*s%.*sgodot {%.*s    %s%.*s}%.*s",
                                  STR_ARG(gdj_str_ends_with(draft->text, line_end) ? STR("") : line_end),
                                  STR_ARG(line_end), STR_ARG(line_end), setting, STR_ARG(line_end),
                                  STR_ARG(line_end)));
    } else if (!first.starts_line) {
        gdj_insert(draft, brace.span.end,
                   gdj_str_format(draft->arena, " %s%s", setting, gdj_token_is(first, "}") ? "" : ";"));
    } else {
        Str line_break = gdj_line_break(draft, first.span.start);
        gdj_insert(draft, gdj_after_statement(draft, brace.span.end),
                   gdj_str_format(draft->arena, "%.*s%s%s", STR_ARG(line_break),
                                  gdj_token_is(first, "}") ? "    " : "", setting));
    }
}

FileEdits gdj_gradle_mode_edits(Arena *arena, const Module *module, Mode mode) {
    const Origin *origin = gdj_mode_statement(module);
    Draft draft = gdj_text_draft(
        arena, gdj_str_ends_with(origin->path, STR(".gradle")) ? LANGUAGE_GROOVY : LANGUAGE_KOTLIN,
        origin->text);
    if (module->mode_origin.kind == ORIGIN_FILE)
        change_value(&draft, origin->span, mode);
    else if (module->mode_origin.kind == ORIGIN_DEFAULT && gdj_str_equal(origin->path, module->build_script))
        add_setting(&draft, module, mode);
    return (FileEdits){origin->path, draft.is_spoilt ? (Edits){0} : draft.edits};
}
