// What a file's `results` memo holds besides its findings. Private to analysis/workspace.
#ifndef GDJ_FILE_RESULTS_H
#define GDJ_FILE_RESULTS_H
#include "analysis/workspace/analysis.h"

typedef struct {
    bool is_checked;                     // ModuleFile.check is current.
    const ScriptApi *apis[][MODE_COUNT]; // For each of the file's classes. NULL until asked for.
} FileResults;

static inline FileResults *gdj_results_of(const ModuleFile *file) {
    ProgramFile *declared = file->declared;
    if (!declared->derived)
        declared->derived = gdj_arena_alloc(gdj_memo_arena(&declared->results),
                                            sizeof(FileResults) + declared->classes.count *
                                                                      sizeof(const ScriptApi *[MODE_COUNT]));
    return declared->derived;
}

static inline bool gdj_is_checked(const ModuleFile *file) {
    return file->declared->derived && gdj_results_of(file)->is_checked;
}
#endif
