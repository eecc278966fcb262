#include "lsp/build/transcript.h"

enum { MOST_STEPS = 2000, LONGEST_STEP_NAME = 200 };

// On a plain console Gradle names a task when it ends, or earlier if it prints something.
static void take_line(Transcript *transcript, Str line, uint64_t now) {
    Str mark = STR("> Task ");
    if (!gdj_str_starts_with(line, mark) || line.length > LONGEST_STEP_NAME ||
        transcript->steps.count == MOST_STEPS)
        return;
    Arena *arena = transcript->text.arena;
    Str name = gdj_str_copy(arena, gdj_str_trim(gdj_str_from(line, mark.length)));
    VEC_PUSH(arena, transcript->steps, (BuildStep){name, now - transcript->last_step_time});
    transcript->last_step_time = now;
}

// The first errors come at the start, and Gradle's verdict at the end.
static void drop_middle(Transcript *transcript) {
    StrBuilder *text = &transcript->text;
    size_t from = TRANSCRIPT_HEAD_BYTES, to = text->length - TRANSCRIPT_TAIL_BYTES;
    from = gdj_str_before_last((Str){text->data, from}, '\n').length;
    size_t line_end = from + gdj_str_before_last((Str){text->data + from, to - from}, '\n').length;
    // One endless line has no better place to be cut.
    to = to - line_end < TRANSCRIPT_TAIL_BYTES / 2 ? line_end : to;
    memmove(text->data + from, text->data + to, text->length - to + 1);
    text->length -= to - from;
    transcript->dropped_bytes += to - from;
    transcript->line_start = transcript->line_start > to ? transcript->line_start - (to - from) : from;
}

void gdj_transcript_add(Transcript *transcript, Str bytes, uint64_t now) {
    StrBuilder *text = &transcript->text;
    size_t at = text->length;
    gdj_append(text, bytes);
    for (; at < text->length; at++) {
        if (text->data[at] != '\n')
            continue;
        take_line(transcript, gdj_str_slice(gdj_built(text), transcript->line_start, at), now);
        transcript->line_start = at + 1;
    }
    if (text->length > TRANSCRIPT_HEAD_BYTES + 2 * TRANSCRIPT_TAIL_BYTES)
        drop_middle(transcript);
}
