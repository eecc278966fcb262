#include "lsp/build/transcript.h"

#include <criterion/criterion.h>

Test(build_transcript, steps_are_timed_however_the_output_is_cut) {
    Str output =
        STR("Starting\n> Task :compileKotlin\r\nw: > Task :none\n> Task :a:classes UP-TO-DATE\n> Task :c");
    for (size_t size = 1; size <= output.length; size++) {
        Arena *arena = gdj_arena_new();
        Transcript transcript = {.text.arena = arena, .last_step_time = 100};
        for (size_t at = 0; at < output.length; at += size)
            gdj_transcript_add(
                &transcript, gdj_str_slice(output, at, at + size < output.length ? at + size : output.length),
                350);
        cr_assert(gdj_str_equal(gdj_built(&transcript.text), output));
        cr_assert_eq(transcript.steps.count, 2);
        cr_assert_str_eq(transcript.steps.items[0].name.data, ":compileKotlin");
        cr_assert_eq(transcript.steps.items[0].milliseconds, 250);
        cr_assert_str_eq(transcript.steps.items[1].name.data, ":a:classes UP-TO-DATE");
        cr_assert_eq(transcript.steps.items[1].milliseconds, 0);
        gdj_arena_free(arena);
    }
}

enum { FLOOD_BYTES = 64 * 1024 * 1024, MOST_KEPT = TRANSCRIPT_HEAD_BYTES + 2 * TRANSCRIPT_TAIL_BYTES };

static Transcript flooded(Arena *arena, Str piece) {
    Transcript transcript = {.text.arena = arena};
    gdj_transcript_add(&transcript, STR("first\n"), 0);
    for (size_t total = 0; total < FLOOD_BYTES; total += piece.length)
        gdj_transcript_add(&transcript, piece, 0);
    gdj_transcript_add(&transcript, STR("\n> Task :last\n"), 0);
    Str text = gdj_built(&transcript.text);
    cr_assert(gdj_str_starts_with(text, STR("first\n")) && gdj_str_ends_with(text, STR("\n> Task :last\n")));
    cr_assert_leq(text.length, MOST_KEPT);
    cr_assert_geq(text.length + transcript.dropped_bytes, FLOOD_BYTES);
    cr_assert_lt(gdj_arena_size(arena), FLOOD_BYTES / 2);
    cr_assert_str_eq(VEC_LAST(transcript.steps).name.data, ":last");
    return transcript;
}

Test(build_transcript, a_flood_keeps_both_ends_in_whole_lines) {
    Arena *arena = gdj_arena_new();
    Transcript transcript = flooded(arena, STR("a line of 27 bytes in all.\n"));
    for (Str rest = gdj_built(&transcript.text); rest.length;) {
        Str line = gdj_str_cut(&rest, '\n');
        if (line.length != 26 && line.length != 0 && !gdj_str_is(line, "first") && rest.length)
            cr_assert_fail("a line was cut: %.*s", STR_ARG(line));
    }
    gdj_arena_free(arena);
}

Test(build_transcript, an_endless_line_is_bounded_too) {
    Arena *arena = gdj_arena_new();
    flooded(arena, STR("................................................................"));
    gdj_arena_free(arena);
}
