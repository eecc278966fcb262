// Which changes on disk call for a build. It knows no protocol.
#ifndef GDJ_BUILDER_INPUTS_H
#define GDJ_BUILDER_INPUTS_H
#include "lsp/server/projects.h"

// The wait after the last change, so that ten saved files make one build.
enum { QUIET_BEFORE_BUILD_MILLISECONDS = 250 };

typedef struct {
    Str path;     // As its project spells it.
    StrVec roots; // Of the Gradle builds that read it. Empty for what builds write, and for all else.
} BuildInput;

// For a file or folder that may be new or gone. Ask before the projects have taken the change.
BuildInput gdj_build_input(const Projects *projects, Arena *arena, Str identity);

// One save is often told of several times, and a build may itself rewrite a source. The zero value is empty.
typedef struct {
    Arena *arena;
    Map by_path;
    uint32_t builds;
    bool is_building;
    uint64_t build_end_time;
} InputHistory;

typedef enum {
    INPUT_SAME,
    INPUT_CHANGED,
    INPUT_RESTLESS, // It has changed during each of several builds in a row, so they are taken to write it.
} InputChange;

// Reads the file. `is_saved` says that the user is known to have written it.
InputChange gdj_input_change(InputHistory *history, Str path, bool is_saved);
// Until the end, further starts are part of the same build.
void gdj_inputs_start_build(InputHistory *history, const Workspace *workspace);
void gdj_inputs_end_build(InputHistory *history);
void gdj_input_history_free(InputHistory *history);
#endif
