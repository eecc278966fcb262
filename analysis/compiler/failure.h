// Decides whether a build failed, and makes sure that a failure has something to show.
#ifndef GDJ_FAILURE_H
#define GDJ_FAILURE_H
#include "analysis/compiler/log.h"
#include "analysis/compiler/report.h"

typedef struct {
    bool has_failed;
    Str cause;            // As BuildOutcome has it.
    LogMessages messages; // The log's that count, and one for a failure that they do not explain.
} Assessment;

// `end` is NULL for a log that something else made.
Assessment gdj_assess_build(Arena *arena, const Log *log, const BuildEnd *end);
#endif
