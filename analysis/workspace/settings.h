// Settles each module's settings: the options beat gdjls.json, which has already been laid over the build.
#ifndef GDJ_SETTINGS_H
#define GDJ_SETTINGS_H
#include "analysis/workspace/workspace.h"

// Changes the project's modules. Afterwards each one's modes are ones that its target has.
void gdj_apply_options(Arena *arena, Project *project, const WorkspaceOptions *options);

// Applies the workspace's options. Returns false, with a finding, if the configuration has a mistake: to
// check without it could give false errors.
bool gdj_settle_settings(Workspace *workspace);
// Adds the findings about the module's settings.
void gdj_check_module_settings(Workspace *workspace, const Module *module);
// What the module's configuration and the comments in a build script leave of `findings`. In `arena`.
Findings gdj_filter_in_script(Arena *arena, const Module *module, Str path, Str text, Findings findings);
// Adds it, unless the module's configuration or a comment silences it.
void gdj_add_setting_finding(Workspace *workspace, const Module *module, SettingFinding setting);
#endif
