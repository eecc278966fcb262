// What a file's `results` memo holds besides its findings. Private to analysis/workspace.
#ifndef GDJ_FILE_RESULTS_H
#define GDJ_FILE_RESULTS_H
#include "analysis/workspace/analysis.h"

typedef struct {
    bool is_checked;      // ModuleFile.check is current.
    Map apis[MODE_COUNT]; // By qualified name.
} FileResults;

static inline FileResults *gdj_results_of(const ModuleFile *file) {
    if (!file->declared->derived)
        file->declared->derived = NEW(gdj_memo_arena(&file->declared->results), FileResults);
    return file->declared->derived;
}

static inline bool gdj_is_checked(const ModuleFile *file) {
    return file->declared->derived && gdj_results_of(file)->is_checked;
}
#endif
