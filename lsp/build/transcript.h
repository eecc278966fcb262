// What one run of Gradle has printed, in bounded memory, and when each of its tasks ended.
#ifndef GDJ_TRANSCRIPT_H
#define GDJ_TRANSCRIPT_H
#include "analysis/base/str.h"

// Of longer output, the start and at least this much of the end are kept, in whole lines.
enum { TRANSCRIPT_HEAD_BYTES = 2 * 1024 * 1024, TRANSCRIPT_TAIL_BYTES = 512 * 1024 };

typedef struct {
    Str name;              // With Gradle's verdict, as in `:compileJava UP-TO-DATE`.
    uint64_t milliseconds; // Since the step before it.
} BuildStep;

// Start with `{.text.arena = arena, .last_step_time = now}`.
typedef struct {
    StrBuilder text;
    size_t line_start; // Of the line that is not yet complete.
    size_t dropped_bytes;
    VEC(BuildStep) steps;
    uint64_t last_step_time;
} Transcript;

// `bytes` may end anywhere in a line.
void gdj_transcript_add(Transcript *transcript, Str bytes, uint64_t now);
#endif
