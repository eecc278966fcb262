// How a build stands, in the words that the terminal and the editor both show.
#ifndef GDJ_BUILD_STATUS_H
#define GDJ_BUILD_STATUS_H
#include "analysis/compiler/report.h"
#include "lsp/build/plan.h"

typedef enum { BUILD_RUNNING, BUILD_SUCCEEDED, BUILD_FAILED, BUILD_CANCELLED, BUILD_UNTRUSTED } BuildState;

typedef struct {
    BuildState state;
    Str text;
    uint32_t errors, warnings;
} BuildStatus;

// What the words depend on.
typedef struct {
    BuildTask task;
    BuildOutcome outcome;
    uint64_t milliseconds;
    bool lacks_scripts;
    bool has_earlier_jar;
} BuildFacts;

BuildStatus gdj_running_status(BuildTask task);
BuildStatus gdj_final_status(Arena *arena, const BuildFacts *facts);
// "1.9 s"
Str gdj_duration_text(Arena *arena, uint64_t milliseconds);

#define NO_GRADLE_BUILD "no Gradle build here applies the Godot plugin"
#define CANCELLED_STATUS ((BuildStatus){.state = BUILD_CANCELLED, .text = STR("Build cancelled")})
#endif
