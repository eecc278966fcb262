#include "lsp/histories.h"

void gdj_begin_histories(WorkspaceOptions *options) {
    (void)options;
}

void gdj_end_histories(WorkspaceOptions *options) {
    (void)options;
}
