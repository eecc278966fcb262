// Follows the .idea/workspace.xml that speaks for one module.
#ifndef GDJ_IDEA_FILES_H
#define GDJ_IDEA_FILES_H
#include "analysis/ide/intellij.h"
#include "analysis/project/project.h"

typedef struct {
    Str path;
    Arena *arena; // Holds `text`. NULL if there is no such file.
    Str text;
    bool is_unsaved;
} IdeaFile;

typedef struct {
    const char *component;
    VEC(IdeaFile) candidates; // The first that exists counts.
    bool is_outdated;
    IntellijSetting setting;
    const IdeaFile *file; // The one that `setting` was read from, unless its text has since been broken.
} IdeaFiles;

// It has no candidates if the module's target has no such setting.
IdeaFiles gdj_idea_files(Arena *arena, const Project *project, const Module *module);
void gdj_idea_files_free(IdeaFiles *files);
// As a survey's `reads` and `take`.
bool gdj_idea_files_read(const IdeaFiles *files, Str path);
void gdj_idea_files_take(IdeaFiles *files, Str path, const Str *text);
// Returns whether the state or the mode has changed.
bool gdj_idea_files_update(IdeaFiles *files);
#endif
