#include "analysis/freshness/library_settings.h"

#include "analysis/syntax/lexer.h"

#define SETTINGS                                                                                             \
    "constraints resolutionStrategy isTransitive transitive strictly isGodotCoroutinesEnabled "              \
    "kotlinVersion scalaVersion"

// Reads on from `first`, which `lexer` has just given, to the end of its statement.
static Str read_statement(Arena *arena, Lexer *lexer, Token first) {
    StrBuilder text = {.arena = arena};
    gdj_append(&text, first.text);
    Token last = first;
    for (int depth = 0;;) {
        Lexer ahead = *lexer;
        Token token = gdj_lexer_next(&ahead);
        bool goes_on = gdj_token_is(token, ".") || gdj_token_is(last, "=");
        bool is_over =
            (token.starts_line && !goes_on) || gdj_token_is(token, ";") || gdj_token_nesting(token) < 0;
        if (token.kind == TOKEN_END || (depth == 0 && is_over))
            return gdj_built(&text);
        if (last.kind != TOKEN_SYMBOL && token.kind != TOKEN_SYMBOL)
            gdj_append_char(&text, ' ');
        gdj_append(&text, token.text);
        depth += gdj_token_nesting(token);
        *lexer = ahead;
        last = token;
    }
}

// Source sets and archives exclude files by the same word.
static bool excludes_library(Token token, Lexer rest) {
    if (!gdj_token_is(token, "exclude"))
        return false;
    Token next = gdj_lexer_next(&rest);
    next = gdj_token_is(next, "(") ? gdj_lexer_next(&rest) : next;
    return gdj_str_is_one_of(next.text, "group module mapOf") ||
           (next.kind == TOKEN_STRING && !memchr(next.text.data, '*', next.text.length) &&
            !memchr(next.text.data, '/', next.text.length));
}

static void add_settings(Arena *arena, Language language, Str text, StrVec *settings) {
    Lexer lexer = gdj_lexer(language, text, (Span){0, (uint32_t)text.length});
    for (Token token; (token = gdj_lexer_next(&lexer)).kind != TOKEN_END;) {
        if (token.kind != TOKEN_WORD)
            continue;
        if (gdj_str_is_one_of(token.text, "testImplementation testRuntimeOnly testCompileOnly"))
            read_statement(arena, &lexer, token);
        else if (gdj_str_is_one_of(token.text, SETTINGS) || excludes_library(token, lexer)) {
            Str statement = read_statement(arena, &lexer, token);
            VEC_PUSH(arena, *settings, statement);
        }
    }
}

StrVec gdj_library_settings(Arena *arena, const Project *project, const BuildFiles *files) {
    StrVec settings = {0};
    VEC_EACH (input, files->files) {
        const Str *text = gdj_map_get(&project->settings_texts, input->path);
        if (text && gdj_is_build_script(input->path))
            add_settings(arena, gdj_language_to_lex(input->path), *text, &settings);
    }
    return settings;
}
