#include "lsp/surveys.h"

#include "analysis/compiler/report.h"
#include "analysis/freshness/freshness.h"
#include "analysis/ide/modes.h"
#include "analysis/resources/resources.h"
#include "analysis/scenes/renames.h"
#include "analysis/scenes/uses.h"

static const struct {
    const SurveyKind *kind;
    bool reads_disk;
} surveys[] = {
    {&gdj_resource_survey, .reads_disk = true},  {&gdj_freshness_survey, .reads_disk = true},
    {&gdj_scene_survey, .reads_disk = true},     {&gdj_rename_survey, .reads_disk = false},
    {&gdj_compiler_survey, .reads_disk = false}, {&gdj_mode_survey, .reads_disk = true},
};

static void start(Workspace *workspace, const SurveyKind *kind) {
    if (workspace->analyses.count)
        gdj_survey(workspace, kind);
}

void gdj_start_listing_survey(Workspace *workspace) {
    start(workspace, &gdj_resource_survey);
}

void gdj_start_disk_surveys(Workspace *workspace) {
    for (size_t i = 0; i < COUNT_OF(surveys); i++)
        if (surveys[i].reads_disk)
            start(workspace, surveys[i].kind);
}

void gdj_start_surveys(Workspace *workspace) {
    for (size_t i = 0; i < COUNT_OF(surveys); i++)
        start(workspace, surveys[i].kind);
}
