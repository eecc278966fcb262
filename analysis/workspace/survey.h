// A survey holds the sources against something beyond them, such as the last build or the scenes. The
// workspace drives every survey alike, so that the terminal and the editor need to know none of them.
#ifndef GDJ_SURVEY_H
#define GDJ_SURVEY_H
#include "analysis/fixes/fix.h"
#include "analysis/project/store.h"
#include "analysis/rules/rules.h"

struct Workspace;

// Only `start`, `stop` and `update` are required. Paths are as the project spells them.
// The workspace's analyses may be replaced before an update, so a survey keeps their modules or indexes
// instead.
typedef struct {
    // It may ask for other surveys, which then always update before it.
    void *(*start)(struct Workspace *workspace);
    void (*stop)(void *survey);

    // The folders in which it wants to hear of changes. They need not exist.
    void (*list_folders)(void *survey, Arena *arena, StrVec *folders);
    // Whether a change to this file or folder, which may be new or gone, could matter to it.
    bool (*reads)(void *survey, Arena *scratch, Str path);
    // Notes a change to something that it reads. `text` is an editor's, which it must copy, and which beats
    // the disk until a call without. A folder is to be listed again.
    void (*take)(void *survey, Str path, const Str *text);
    // Called after `start` with every source, and after each change with those that were checked again.
    // Appends the paths whose findings may have changed. It runs on every keystroke.
    void (*update)(void *survey, Arena *arena, const SourceFiles *checked, StrVec *changed);

    // Every path that may have findings. A finding about a whole module has its folder as the path.
    void (*list_paths)(void *survey, Arena *arena, StrVec *paths);
    // The workspace applies the configuration and ignore comments afterwards.
    void (*add_findings)(void *survey, Arena *arena, Str path, Findings *findings);
    // Called with every survey's findings.
    void (*add_fixes)(void *survey, Arena *arena, Str path, const Finding *finding, Fixes *fixes);
    // For a file that is no source: the text that its spans count in. Unless it came through `take`, it may
    // be abridged, provided that every span keeps its line and column.
    bool (*text_of)(void *survey, Arena *arena, Str path, Str *text);
} SurveyKind;

// Starts the survey if need be. It is up to date whenever the workspace is, and lasts as long.
void *gdj_survey(struct Workspace *workspace, const SurveyKind *kind);
#endif
