// Drives the surveys that a workspace has started. Results live in `arena`.
#ifndef GDJ_SURVEYS_H
#define GDJ_SURVEYS_H
#include "analysis/workspace/workspace.h"

void gdj_stop_surveys(Workspace *workspace);
StrVec gdj_surveyed_folders(Workspace *workspace, Arena *arena);
bool gdj_is_surveyed(Workspace *workspace, Arena *scratch, Str path);
// Returns whether any reads the file. `text` is as for SurveyKind.take.
bool gdj_tell_surveys(Workspace *workspace, Str path, const Str *text);
StrVec gdj_update_surveys(Workspace *workspace, Arena *arena, const SourceFiles *checked);

// Those that may have findings, each once.
StrVec gdj_surveyed_paths(Workspace *workspace, Arena *arena);
// Adds the surveys' findings to the file's others, and puts them in order.
void gdj_add_survey_findings(Workspace *workspace, Arena *arena, Str path, Findings *findings);
// The module whose configuration applies to any file or folder. The workspace must have an analysis.
const Module *gdj_module_around(const Workspace *workspace, Str path);
#endif
