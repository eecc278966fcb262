// The surveys whose findings `check` and the server show.
#ifndef GDJ_ALL_SURVEYS_H
#define GDJ_ALL_SURVEYS_H
#include "analysis/workspace/surveys.h"

void gdj_start_surveys(Workspace *workspace);
#endif
