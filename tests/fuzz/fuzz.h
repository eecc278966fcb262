// What the fuzz targets share. README.md says how to run them.
#ifndef GDJ_FUZZ_H
#define GDJ_FUZZ_H
#include "tests/support/workspaces.h"

#include <stdio.h>
#include <stdlib.h>

#define REQUIRE(condition)                                                                                   \
    ((condition) ? (void)0                                                                                   \
                 : (fprintf(stderr, "%s:%d: not so: %s\n", __FILE__, __LINE__, #condition), abort()))

typedef struct FuzzTarget FuzzTarget;
typedef struct {
    const FuzzTarget *target;
    Sandbox *game; // Its arena lasts for one input.
    Arena *arena;  // The same one.
} Trial;

struct FuzzTarget {
    const char *name;
    // Called once. It may also add files to the game, and what it allocates is never freed.
    void (*seed)(Trial trial, StrVec *seeds);
    void (*run)(Trial trial, Str input);
    const char *path; // Of the file in the game that the input becomes, if any.
};

// Each list ends with a nameless one.
extern const FuzzTarget gdj_text_targets[], gdj_bytecode_targets[], gdj_protocol_targets[];

// The game that every target starts from, in the form of gdj_sandbox_write_all.
extern const char gdj_fuzzed_game[];
// For a target that would only lose time by checking the game's script with every input.
void gdj_remove_script(Trial trial);
// With the settings of its build script.
Workspace *gdj_open_game(Trial trial, WorkspaceOptions options);
// Asks for every finding, fix and description, requires their places to lie in their files, and frees it.
void gdj_exhaust_workspace(Trial trial, Workspace *workspace);

// From now on nothing outside `folder` can be opened, listed or watched, and no program starts.
void gdj_confine(Str folder);
#endif
