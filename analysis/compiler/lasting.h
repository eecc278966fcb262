// A compiler repeats a warning only when it compiles the file again, so warnings are kept until it has: in
// memory, and in a record under each module's build folder for the next process.
#ifndef GDJ_LASTING_H
#define GDJ_LASTING_H
#include "analysis/compiler/pages.h"
#include "analysis/project/disk.h"

typedef struct {
    Str directory, build_directory;
} ModulePlaces;

// All that is needed of a workspace, so that the rest can be done on any thread.
typedef struct {
    Str root;
    VEC(ModulePlaces) modules;
    Map class_files; // For a source's path: the Str of one that compiling it writes, below the class folder.
} WarningPlaces;
WarningPlaces gdj_warning_places(Arena *arena, const Workspace *workspace);

typedef struct {
    const Page *page;
    Str class_file; // One that compiling the source writes. Empty if none is known.
    FileStamp stamp;
} EarlierWarnings;
typedef VEC(EarlierWarnings) EarlierWarningsList;

// At the start of a build: those of the records, or for a module without one, those of the binder.
EarlierWarningsList gdj_earlier_warnings(Arena *arena, const WarningPlaces *places, const Binder *binder);
// At its end. `uncompiled_languages` is the Log's.
bool gdj_was_compiled_again(Arena *arena, const EarlierWarnings *earlier, uint32_t uncompiled_languages);
// Writes the records that differ from the pages that last. A failure costs only those warnings.
void gdj_store_warnings(Arena *arena, const WarningPlaces *places, const Pages *pages);
#endif
