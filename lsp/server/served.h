// One project as the server holds it. Through links a file can have three names: the project's path, the
// client's path, and its identity (see disk.h), by which the rest of the server knows it.
#ifndef GDJ_SERVED_H
#define GDJ_SERVED_H
#include "analysis/workspace/workspace.h"
#include "lsp/server/path_set.h"

typedef struct Served {
    struct Served *next;
    Arena *arena;
    Project *project;
    Workspace *workspace;     // NULL until it is started.
    Map folders_by_identity;  // The project's `Str *` for each folder that it or a survey listed.
    Map identities_by_folder; // The reverse.
    PathSet listed_folders;   // The identities of those that discovery listed.
    PathSet surveyed_folders, awaited_folders; // As the project names them. The latter do not exist.
    Map others_by_identity;    // The project's `Str *` for each file that is no source, and is read or has
                               // findings.
    Str client_base, own_base; // One folder, as the client and as the project name it.
    Str lone_identity;         // Set if it is a single open file, and the folder was not read.
    uint32_t starting_files;   // How many files and folders it knew when it was started.
    bool lacks_surveys;        // An understudy has started it, and only some of them.
    bool is_foreign;           // Nothing in it has spoken of Godot so far.
} Served;

// NULL on failure, with `*error` in `scratch`.
Served *gdj_served_discover(Arena *scratch, Str path, UnsavedTexts unsaved, Str *error);
Served *gdj_served_lone_file(Str path);
// Reads and parses the sources.
void gdj_served_start(Served *served, WorkspaceOptions options);
void gdj_served_free(Served *served);

// The project's path for a file at any depth below a folder that it listed; otherwise empty.
Str gdj_served_path(const Served *served, Arena *arena, Str identity);
// These take one of the project's paths.
Str gdj_served_identity(const Served *served, Arena *arena, Str path);
Str gdj_served_client_path(const Served *served, Arena *arena, Str path);

// The same as gdj_served_identity, and gdj_served_path will give `path` back, wherever it lies, unless
// the file is a source under another.
Str gdj_served_note_path(Served *served, Arena *arena, Str path);
// Asks the surveys for their folders. Returns the outermost of those that have come or gone.
StrVec gdj_served_list_surveyed_folders(Served *served, Arena *arena);

// Whether the file is one of its sources, or would be if it existed.
bool gdj_served_would_list(const Served *served, Arena *arena, Str identity);
bool gdj_served_has_sources(const Served *served);
// An editor may start the server for any project. One without Godot, or without a JVM language, is no
// business of ours. It must be started.
bool gdj_served_is_game(const Served *served);

static inline bool gdj_served_lists_folder(const Served *served, Str identity) {
    return gdj_path_set_has(&served->listed_folders, identity);
}
// Around a lone file may lie a whole home folder, which a survey would list.
static inline bool gdj_has_surveys(const Served *served) {
    return served->lone_identity.length == 0;
}
#endif
