#include "lsp/surveys.h"

#include "analysis/compiler/report.h"
#include "analysis/resources/resources.h"

static const SurveyKind *const kinds[] = {
    &gdj_resource_survey,
    &gdj_compiler_survey,
};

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
