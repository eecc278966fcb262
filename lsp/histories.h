// What a process that keeps running remembers while its workspaces come and go.
#ifndef GDJ_HISTORIES_H
#define GDJ_HISTORIES_H
#include "analysis/workspace/workspace.h"

void gdj_begin_histories(WorkspaceOptions *options);
// Free the workspaces first.
void gdj_end_histories(WorkspaceOptions *options);
#endif
