// Withdraws the errors that someone else's build has disproved. Only an editor keeps errors long enough.
#ifndef GDJ_OVERTAKEN_H
#define GDJ_OVERTAKEN_H
#include "analysis/workspace/workspace.h"

// A number that changes with any module's JAR.
uint64_t gdj_standing_jars(Workspace *workspace);
// Those in sources that a JAR has as they are now, if that came after the errors.
void gdj_withdraw_overtaken_errors(Workspace *workspace);
#endif
