// What a build reads besides its sources, and the fingerprints of both.
#ifndef GDJ_FRESHNESS_INPUTS_H
#define GDJ_FRESHNESS_INPUTS_H
#include "analysis/freshness/record.h"
#include "analysis/workspace/analysis.h"

typedef enum { INPUT_BUILD_FILE, INPUT_RESOURCE, INPUT_LIBRARY } InputKind;

typedef struct {
    InputKind kind;
    Str path;
} Input;

typedef struct {
    VEC(Input) files; // Those that exist.
    Map candidates;   // The paths at which one is or may come, outside the trees.
    VEC(Input) trees; // Everything below these is an input. They need not exist.
    StrVec folders;   // Those to watch.
} BuildFiles;

// Whether `other` is the module, or one that it depends on.
bool gdj_is_built_with(const Module *module, const Module *other);
BuildFiles gdj_list_build_files(Arena *arena, const Project *project, const Analysis *analysis);
bool gdj_may_be_build_file(const BuildFiles *files, Str path);
// Where in its JAR a resource goes, also a library module's. Empty for any other file.
Str gdj_resource_location(Arena *arena, const BuildFiles *files, Str path);
// What the file at `path` was to the module, given that it was a source or an input of some module's.
bool gdj_was_input(const BuildFiles *files, const Module *module, Str path, InputKind *kind);
// Whether a build would read a file of this name, whereas an editor's temporary file may be among resources.
bool gdj_is_input_by_name(const BuildFiles *files, const Project *project, const Module *module, Str path);

// In these, `known` may be NULL. Its content is taken over if the quick part is equal.
// `text` is that of a build file, or NULL for the disk's. The fingerprint of an unreadable file is unknown.
Fingerprint gdj_input_fingerprint(Input input, const Str *text, const RecordEntry *known);
static inline uint64_t gdj_quick_fingerprint(Str source_text) {
    return gdj_str_hash(0, source_text);
}
// The file's name counts, since class files hold it. `detail` is left to the caller.
Fingerprint gdj_source_fingerprint(Str path, Language language, Str text, const RecordEntry *known);
#endif
