// What takes ten seconds to parse depends on the machine, so here the reader is told that they have passed.
#include "analysis/syntax/reader.h"

#include <criterion/criterion.h>
#include <uv.h>

const TSLanguage *tree_sitter_kotlin(void);
const TSLanguage *tree_sitter_java(void);
const TSLanguage *tree_sitter_scala(void);

static SourceUnit read_after(Arena *arena, TSParser *parser, Language language, uint64_t seconds) {
    static void (*const readers[])(Reader *) = {[LANGUAGE_KOTLIN] = gdj_read_kotlin,
                                                [LANGUAGE_JAVA] = gdj_read_java,
                                                [LANGUAGE_SCALA] = gdj_read_scala};
    SourceUnit unit = {.language = language, .text = STR("class Player {}\nclass Pet {}\nclass Foe {}\n")};
    readers[language](&(Reader){.arena = arena,
                                .unit = &unit,
                                .parser = parser,
                                .ids = NEW(arena, GrammarIds),
                                .start_time = uv_hrtime() - seconds * 1000000000});
    return unit;
}

static void expect_limit(Language language, const TSLanguage *grammar) {
    Arena *arena = gdj_arena_new();
    TSParser *parser = ts_parser_new();
    ts_parser_set_language(parser, grammar);
    SourceUnit late = read_after(arena, parser, language, 11), next = read_after(arena, parser, language, 0);
    cr_assert_eq(late.errors.count, 1);
    cr_expect_str_eq(late.errors.items[0].message, "parsing took too long");
    cr_expect(next.errors.count == 0 && next.all.count > 0, "the next file must be read as usual");
    ts_parser_delete(parser);
    gdj_arena_free(arena);
}

Test(parse_time, is_limited_for_each_file_alone) {
    expect_limit(LANGUAGE_KOTLIN, tree_sitter_kotlin());
    expect_limit(LANGUAGE_JAVA, tree_sitter_java());
    expect_limit(LANGUAGE_SCALA, tree_sitter_scala());
}
