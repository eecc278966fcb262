#include "analysis/base/map.h"
#include "analysis/base/md5.h"
#include "analysis/base/span.h"
#include "analysis/base/utf8.h"

#include <criterion/criterion.h>

static Arena *arena;

static void open_arena(void) {
    arena = gdj_arena_new();
}

static void close_arena(void) {
    gdj_arena_free(arena);
}

TestSuite(base, .init = open_arena, .fini = close_arena);

// The test suite of RFC 1321.
Test(base, md5_gives_the_standard_digests) {
    static const char *const vectors[][2] = {
        {"", "d41d8cd98f00b204e9800998ecf8427e"},
        {"a", "0cc175b9c0f1b6a831c399e269772661"},
        {"abc", "900150983cd24fb0d6963f7d28e17f72"},
        {"message digest", "f96b697d7cb7938d525a2f31aaf161d0"},
        {"abcdefghijklmnopqrstuvwxyz", "c3fcd3d76192e4007dfb496cca67e13b"},
        {"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789",
         "d174ab98d277d9f5a5611c2c9f419d9f"},
        {"12345678901234567890123456789012345678901234567890123456789012345678901234567890",
         "57edf4a22be3c955ac49da2e2107b67a"},
    };
    for (size_t i = 0; i < COUNT_OF(vectors); i++) {
        Md5 digest = gdj_md5(gdj_str(vectors[i][0]));
        StrBuilder hex = {.arena = arena};
        for (size_t at = 0; at < sizeof digest.bytes; at++)
            gdj_append_format(&hex, "%02x", digest.bytes[at]);
        cr_expect_str_eq(gdj_built(&hex).data, vectors[i][1]);
    }
}

Test(base, utf8_writes_and_reads_the_limits_of_each_length) {
    static const struct {
        uint32_t code_point;
        const char *bytes;
    } limits[] = {{0x7F, "\x7F"},
                  {0x80, "\xC2\x80"},
                  {0x7FF, "\xDF\xBF"},
                  {0x800, "\xE0\xA0\x80"},
                  {0xFFFF, "\xEF\xBF\xBF"},
                  {0x10000, "\xF0\x90\x80\x80"},
                  {0x10FFFF, "\xF4\x8F\xBF\xBF"}};
    for (size_t i = 0; i < COUNT_OF(limits); i++) {
        StrBuilder written = {.arena = arena};
        gdj_append_code_point(&written, limits[i].code_point);
        cr_expect_str_eq(gdj_built(&written).data, limits[i].bytes);
        Str rest = gdj_str(limits[i].bytes);
        cr_expect_eq(gdj_utf8_next(&rest), limits[i].code_point);
        cr_expect_eq(rest.length, 0);
    }
}

Test(base, utf8_takes_malformed_text_a_byte_at_a_time) {
    // A lone continuation, a cut sequence, an interrupted one, an overlong one, a surrogate, and one too
    // large.
    static const char *const texts[] = {"\x80",     "\xE2\x82",     "\xC3(",
                                        "\xC0\xAF", "\xED\xA0\x80", "\xF4\x90\x80\x80"};
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        Str text = gdj_str(texts[i]);
        cr_expect_eq(gdj_utf8_count(text), text.length, "text %zu", i);
        cr_expect_eq(gdj_utf8_next(&text), REPLACEMENT_CHARACTER, "text %zu", i);
    }
}

Test(base, lines_end_at_lf_crlf_or_cr) {
    static const char *const contents[] = {"a", "bc", "", "d", ""};
    static const uint32_t line_of_offset[] = {0, 0, 1, 1, 1, 1, 2, 3, 3, 4};
    Str text = STR("a\nbc\r\n\rd\n");
    LineIndex lines = gdj_lines_index(arena, text);
    cr_assert_eq(lines.count, COUNT_OF(contents));
    for (uint32_t line = 0; line < lines.count; line++)
        cr_expect(gdj_str_is(gdj_span_text(text, gdj_lines_span(&lines, text, line)), contents[line]),
                  "line %u", line);
    for (uint32_t offset = 0; offset <= text.length; offset++)
        cr_expect_eq(gdj_lines_find(&lines, offset), line_of_offset[offset], "offset %u", offset);
    cr_expect_eq(gdj_lines_index(arena, STR("")).count, 1);
}

Test(base, a_map_keeps_its_entries_as_it_grows) {
    static const char values[500];
    Map map = {0};
    cr_expect_null(gdj_map_get(&map, STR("0")));
    for (size_t i = 0; i < sizeof values; i++)
        gdj_map_put(arena, &map, gdj_str_format(arena, "%zu", i), &values[i]);
    for (size_t i = 0; i < sizeof values; i++)
        cr_assert_eq(gdj_map_get(&map, gdj_str_format(arena, "%zu", i)), &values[i]);
    cr_expect_null(gdj_map_get(&map, STR("500")));
}

Test(base, distance_counts_edits_and_ignores_case) {
    cr_expect_eq(gdj_str_distance(STR("kitten"), STR("sitting")), 3);
    cr_expect_eq(gdj_str_distance(STR("Player"), STR("player")), 0);
    cr_expect_eq(gdj_str_distance(STR(""), STR("abc")), 3);
}
