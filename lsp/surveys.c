#include "lsp/surveys.h"

#include "analysis/compiler/report.h"
#include "analysis/freshness/freshness.h"
#include "analysis/ide/modes.h"
#include "analysis/resources/resources.h"
#include "analysis/scenes/renames.h"
#include "analysis/scenes/uses.h"

static const SurveyKind *const kinds[] = {&gdj_resource_survey, &gdj_freshness_survey, &gdj_scene_survey,
                                          &gdj_rename_survey,   &gdj_compiler_survey,  &gdj_mode_survey};

static void start_first(Workspace *workspace, size_t count) {
    for (size_t i = 0; workspace->analyses.count && i < count; i++)
        gdj_survey(workspace, kinds[i]);
}

void gdj_start_listing_survey(Workspace *workspace) {
    start_first(workspace, 1);
}

void gdj_start_surveys(Workspace *workspace) {
    start_first(workspace, COUNT_OF(kinds));
}
