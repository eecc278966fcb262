#include "analysis/syntax/lexer.h"

#include <criterion/criterion.h>

static Lexer lexer_of(Language language, const char *text) {
    return gdj_lexer(language, gdj_str(text), (Span){0, (uint32_t)strlen(text)});
}

// Each token is its kind's letter, `!` if it is unclosed, and its text in angle quotes.
static void expect_tokens(Language language, const char *text, const char *expected) {
    static const char letters[] = {
        [TOKEN_WORD] = 'w',      [TOKEN_QUOTED_WORD] = 'q', [TOKEN_NUMBER] = 'n', [TOKEN_STRING] = 's',
        [TOKEN_CHARACTER] = 'c', [TOKEN_SYMBOL] = 'y',      [TOKEN_COMMENT] = '#'};
    StrBuilder tokens = {.arena = gdj_arena_new()};
    Lexer lexer = lexer_of(language, text);
    for (Token token; (token = gdj_lexer_next(&lexer)).kind != TOKEN_END;)
        gdj_append_format(&tokens, "%s%c%s‹%.*s›", tokens.length ? " " : "", letters[token.kind],
                          token.is_unclosed ? "!" : "", STR_ARG(token.text));
    cr_expect_str_eq(gdj_built(&tokens).data, expected, "%s gives %s", text, gdj_built(&tokens).data);
    gdj_arena_free(tokens.arena);
}

Test(lexer, reads_names) {
    expect_tokens(LANGUAGE_KOTLIN, "val `a b` = héros_2", "w‹val› q‹a b› y‹=› w‹héros_2›");
}

Test(lexer, tells_a_fraction_from_a_range_or_a_call) {
    expect_tokens(LANGUAGE_KOTLIN, "1.5e-3f 0xFF_FFL", "n‹1.5e-3f› n‹0xFF_FFL›");
    expect_tokens(LANGUAGE_KOTLIN, "1..2 3.inc", "n‹1› y‹..› n‹2› n‹3› y‹.› w‹inc›");
}

Test(lexer, keeps_a_string_whole) {
    expect_tokens(LANGUAGE_KOTLIN, "\"a${f(\"}\")}\" x", "s‹\"a${f(\"}\")}\"› w‹x›");
    expect_tokens(LANGUAGE_KOTLIN, "\"\"\"a\\\"\"\" x", "s‹\"\"\"a\\\"\"\"› w‹x›");
    expect_tokens(LANGUAGE_JAVA, "\"${\\\"\" '\\''", "s‹\"${\\\"\"› c‹'\\''›");
    expect_tokens(LANGUAGE_SCALA, "s\"${\"a\"}\" x", "s‹s\"${\"a\"}\"› w‹x›");
}

Test(lexer, ends_an_unclosed_string_with_its_line) {
    expect_tokens(LANGUAGE_KOTLIN, "\"ab\nx", "s!‹\"ab› w‹x›");
}

Test(lexer, nests_comments_except_in_java) {
    expect_tokens(LANGUAGE_KOTLIN, "/* /* */ a */ b // c", "w‹b›");
    expect_tokens(LANGUAGE_SCALA, "/* /* */ a */ b", "w‹b›");
    expect_tokens(LANGUAGE_JAVA, "/* /* */ a", "w‹a›");
}

Test(lexer, joins_angle_brackets_only_in_scala) {
    expect_tokens(LANGUAGE_JAVA, ">> <=", "y‹>› y‹>› y‹<=›");
    expect_tokens(LANGUAGE_SCALA, ">> <:", "y‹>>› y‹<:›");
}

Test(lexer, skips_brackets_past_strings_and_comments) {
    Lexer lexer = lexer_of(LANGUAGE_KOTLIN, "{ f(\"}\", '}') /* } */ }\nnext (");
    gdj_lexer_next(&lexer);
    cr_expect(gdj_token_is(gdj_lexer_skip_brackets(&lexer), "}"));
    Token next = gdj_lexer_next(&lexer);
    cr_expect(gdj_token_is(next, "next") && next.starts_line);
    gdj_lexer_next(&lexer);
    cr_expect_eq(gdj_lexer_skip_brackets(&lexer).kind, TOKEN_END);
}
