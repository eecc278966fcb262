#include "lsp/build/transcript.h"

enum { MOST_STEPS = 2000, LONGEST_STEP_NAME = 200, LONGEST_WHOLE_LINE = 64 * 1024 };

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

// At or before `offset`. An endless line is cut right there.
static size_t line_start_near(const StrBuilder *text, size_t offset) {
    for (size_t at = offset; offset - at < LONGEST_WHOLE_LINE; at--)
        if (text->data[at - 1] == '\n')
            return at;
    return offset;
}

// The first errors come at the start, and Gradle's verdict at the end.
static void drop_middle(Transcript *transcript) {
    StrBuilder *text = &transcript->text;
    size_t from = line_start_near(text, TRANSCRIPT_HEAD_BYTES);
    size_t to = line_start_near(text, text->length - TRANSCRIPT_TAIL_BYTES);
    memmove(text->data + from, text->data + to, text->length - to + 1);
    text->length -= to - from;
    transcript->dropped_bytes += to - from;
    if (transcript->line_start > from)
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
