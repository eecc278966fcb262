// The surveys whose findings `check` and the server show.
#ifndef GDJ_ALL_SURVEYS_H
#define GDJ_ALL_SURVEYS_H
#include "analysis/workspace/surveys.h"

// Only the one that finds the files which the others read.
void gdj_start_listing_survey(Workspace *workspace);
// Only those that read the disk. The others use what outlasts a workspace, which belongs to one thread.
void gdj_start_disk_surveys(Workspace *workspace);
void gdj_start_surveys(Workspace *workspace);
#endif
