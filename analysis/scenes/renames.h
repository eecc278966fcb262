// The survey that notices what scenes still use after a script has lost it, and carries them through renames.
#ifndef GDJ_RENAMES_H
#define GDJ_RENAMES_H
#include "analysis/workspace/survey.h"

extern const SurveyKind gdj_rename_survey;
#endif
