// Tells whether a workspace that nothing watches is still what reading its project again would give.
#ifndef GDJ_STANDSTILL_H
#define GDJ_STANDSTILL_H
#include "analysis/workspace/workspace.h"

// A digest of the times of the libraries that it uses. Take it before they may change.
uint64_t gdj_library_times(const Workspace *workspace);
// What its surveys have read is left out.
bool gdj_has_stood_still(const Workspace *workspace, uint64_t library_times);
#endif
