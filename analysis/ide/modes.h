// Holds the editors' modes against the build's: the setting `gdjls.mode`, and that of IntelliJ's plugin.
#ifndef GDJ_MODES_H
#define GDJ_MODES_H
#include "analysis/workspace/workspace.h"

extern const SurveyKind gdj_mode_survey;
#endif
