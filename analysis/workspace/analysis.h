// The analysis of one Godot module: its program, with the sources of the modules that it depends on, and
// the findings for each file.
#ifndef GDJ_ANALYSIS_H
#define GDJ_ANALYSIS_H
#include "analysis/project/classpath.h"
#include "analysis/project/store.h"
#include "analysis/registration/member_pool.h"
#include "analysis/rules/check.h"

typedef struct {
    SourceFile *source;
    const Module *owner;
    SourceRole role;
    ProgramFile *declared; // In the program, or for a file that the build does not compile, among the strays.
    bool is_present;       // False once it has been deleted.
    FileCheck check;       // Current after gdj_analysis_check_files or an update.

    struct CompiledFile *compiled; // For a JAR or a class folder, whose source is blank and has no unit.
} ModuleFile;
typedef VEC(ModuleFile *) ModuleFiles;

typedef struct Analysis {
    Arena *arena;
    const Module *module;
    Mode mode; // The one that files are checked in: the module's, unless the user chose another.
    Registration registration;
    Registration strays;
    MemberPool *api_members;
    ModuleFiles files;
    Map files_by_path;
    Classpath classpath;
    ModuleFiles compiled_files; // Only those that stand in for sources are in `files` too.

    Roster rosters[MODE_COUNT];
    uint64_t listed_at, rostered_at[MODE_COUNT]; // Program.header_changes, when each was last done.
    VEC(struct Analysis *) twins; // They hold the results of the files that they checked. See checking.c.
} Analysis;

// Further work on each file as soon as it is checked, on the same thread and while its members are at hand.
typedef struct {
    void *(*start)(Arena *arena); // Once for each thread. The arena lives as long as the analysis.
    void (*take)(void *state, Analysis *analysis, ModuleFile *file); // `analysis` may be a twin.
    void (*stop)(void *state);
} Sequel;

// Only a live analysis may be changed once it has been queried.
Analysis *gdj_analysis_new(const Module *module, Mode mode, bool is_live);
// One of the same sources and libraries, of which nothing has been worked out yet.
Analysis *gdj_analysis_copy(const Analysis *original);
void gdj_analysis_free(Analysis *analysis);
// Makes room for this many files in all.
void gdj_analysis_expect_files(Analysis *analysis, uint32_t count);
// Tells of a new version of a source of `owner`, which is the module or one of its dependencies.
void gdj_analysis_set_file(Analysis *analysis, const Module *owner, SourceFile *source, SourceRole role,
                           bool is_present);
// These two may free any Member, so none may be held across them.
// Brings these files' `check` and APIs up to date in the analysis's mode: on all cores, unless it is live.
// `sequel` may be NULL.
void gdj_analysis_check_files(Analysis *analysis, const ModuleFiles *files, const Sequel *sequel);
// The same for every file. Appends those that were outdated to `checked`.
void gdj_analysis_update(Analysis *analysis, Arena *arena, SourceFiles *checked);

// It holds until the next change.
const Roster *gdj_analysis_roster(Analysis *analysis, Mode mode);
// Checks one file in any mode, keeping nothing. The result lives in `arena`.
FileCheck gdj_analysis_check(Analysis *analysis, Arena *arena, const ModuleFile *file, Mode mode);

const Registration *gdj_registration_of(const Analysis *analysis, const ModuleFile *file);
// Whether reports cover the file's classes.
static inline bool gdj_is_reported(const ModuleFile *file) {
    return file->is_present && file->role == ROLE_SCRIPT && file->declared->unit;
}
#endif
