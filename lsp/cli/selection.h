// The projects that a command's paths belong to, opened, and the files in them that the paths ask about.
#ifndef GDJ_SELECTION_H
#define GDJ_SELECTION_H
#include "lsp/cli/arguments.h"
#include "lsp/cli/printer.h"

typedef struct {
    Workspace *workspace;
    Analysis *analysis;
    ModuleFiles files; // Sorted by path. Those that the configuration excludes are left out.
} SelectedModule;

typedef struct {
    Arena *arena;
    Str working_directory;
    Workspaces workspaces, own_workspaces; // The latter are those that were not lent.
    VEC(SelectedModule) modules;
    Map *placed_texts; // See findings.h.
    Map starts;        // By path: the files and folders that were asked about, as the projects spell them.
} Selection;

// Lines and columns count from 1, and a column is a code point.
typedef struct {
    uint32_t line, column;
} Position;

// If some path cannot be analysed, says why on standard error and returns false. Close it either way.
bool gdj_selection_open(const Arguments *arguments, Selection *selection);
void gdj_selection_close(Selection *selection);
// For the last thing that a command does, or each round of one that watches. Returns the exit status.
typedef int SelectionAction(const Arguments *arguments, const Selection *selection, Printer *out);
int gdj_act_on_selection(const Arguments *arguments, SelectionAction *action, Printer *out);

// Starts the surveys, and lists the selected sources and the other selected files that may have findings.
StrVec gdj_selected_paths(const Selection *selection, Workspace *workspace);

// Whether a selection of its whole module has it.
bool gdj_is_selectable(const ModuleFile *file);
// By path, each once.
void gdj_sort_files(ModuleFiles *files);

static inline bool gdj_is_scene_path(Str path) {
    return gdj_str_is_one_of(gdj_str_after_last(path, '.'), "tscn tres");
}

// One that can show paths, and needs no closing.
Selection gdj_empty_selection(Arena *arena);
// The project, in `arena`. If there is none, or its configuration has a mistake, says so and returns NULL.
Project *gdj_find_project(const Selection *selection, Arena *arena, Str path);

// Relative to the working directory.
Str gdj_shown_path(const Selection *selection, Str path);
// `mark` makes it quick for many places in one text.
Position gdj_next_position(const LineIndex *lines, Str text, uint32_t offset, ColumnMark *mark);
// "build.gradle.kts:4", "--mode", "the default".
Str gdj_origin_text(const Selection *selection, const Origin *origin, const char *flag);
#endif
