// The language server, on standard input and output.
#ifndef GDJ_SERVER_H
#define GDJ_SERVER_H
#include "analysis/workspace/workspace.h"

// Serves until the client exits or its input ends. Returns the process's exit status.
int gdj_run_server(WorkspaceOptions options);
#endif
