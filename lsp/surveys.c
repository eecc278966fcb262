#include "lsp/surveys.h"

void gdj_start_surveys(Workspace *workspace) {
    static const SurveyKind *const kinds[] = {NULL};
    for (size_t i = 0; workspace->analyses.count && i < COUNT_OF(kinds); i++)
        if (kinds[i])
            gdj_survey(workspace, kinds[i]);
}

void gdj_start_listing_survey(Workspace *workspace) {
    (void)workspace;
}
