// One project as the server holds it. Through links a file can have three names: the project's path, the
// client's path, and its identity (see uri.h), by which the rest of the server knows it.
#ifndef GDJ_SERVED_H
#define GDJ_SERVED_H
#include "analysis/workspace/workspace.h"

typedef struct Served {
    struct Served *next;
    Arena *arena;
    Project *project;
    Workspace *workspace;      // NULL until it is started.
    Map folders_by_identity;   // The project's `Str *` for each folder that it listed.
    Map identities_by_folder;  // The reverse.
    Map settings_by_identity;  // A `SettingFinding *` for each file that has any.
    Str client_base, own_base; // One folder, as the client and as the project name it.
    Str lone_identity;         // Set if it is a single open file, and the folder was not read.
} Served;

// NULL on failure, with `*error` in `scratch`.
Served *gdj_served_discover(Arena *scratch, Str path, Str *error);
Served *gdj_served_lone_file(Str path);
// Reads and parses the sources.
void gdj_served_start(Served *served, WorkspaceOptions options);
void gdj_served_free(Served *served);

// The project's path for a file at any depth below a folder that it listed; otherwise empty.
Str gdj_served_path(const Served *served, Arena *arena, Str identity);
// These take one of the project's paths.
Str gdj_served_identity(const Served *served, Arena *arena, Str path);
Str gdj_served_client_path(const Served *served, Arena *arena, Str path);

// Whether the file is one of its sources, or would be if it existed.
bool gdj_served_would_list(const Served *served, Arena *arena, Str identity);
bool gdj_served_has_sources(const Served *served);
// Empty for a folder with no build and no sources, which is no business of ours. It must be started.
SettingFindings gdj_served_setting_findings(const Served *served);

static inline bool gdj_served_lists_folder(const Served *served, Str identity) {
    return gdj_map_get(&served->folders_by_identity, identity) != NULL;
}
static inline bool gdj_served_is_gradle(const Served *served) {
    return served->project->modules.items[0]->is_gradle;
}
#endif
