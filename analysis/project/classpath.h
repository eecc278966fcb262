// Finds the JARs that a module is compiled against, without running Gradle and without opening any.
#ifndef GDJ_CLASSPATH_H
#define GDJ_CLASSPATH_H
#include "analysis/project/project.h"

// In a path to watch, it stands for each JAR, class file and folder that is or may come there.
#define ANY_LIBRARY "*"

// What a library may hold. It is not opened for anything else.
typedef enum {
    HOLDS_ANYTHING,
    HOLDS_ENGINE,    // Names below `godot`, and no scripts.
    HOLDS_UNRELATED, // No scripts, and nothing in a package that sources or the table have.
} LibraryContent;

// How a library was found.
typedef enum { FOUND_CONFIGURED, FOUND_DECLARED, FOUND_RECORDED, FOUND_BUNDLED } Provenance;

typedef struct {
    Str path;
    Provenance provenance;
    LibraryContent content;
    bool may_be_stale; // It may hold classes that the next build will not see.
} ClasspathEntry;

typedef struct {
    VEC(ClasspathEntry) entries; // Those that are surest come first.
    StrVec consulted;            // The files whose change would change the answer. See ANY_LIBRARY.
} Classpath;

// Empty for a Gradle module with no dependencies outside the project. The result lives in `arena`.
Classpath gdj_find_classpath(Arena *arena, const Project *project, const Module *module);

// Adds what each module's classpath depends on to the project's `settings_files`, for whoever watches those.
void gdj_list_classpath_files(Arena *arena, Project *project);

// Whether the build script names this local JAR, or a tree with it. It need not exist.
bool gdj_declares_jar(const Module *module, Str path);

Str gdj_build_directory(Arena *arena, const Module *module);
// Where the build puts the classes of one language.
Str gdj_class_folder(Arena *arena, Str build_directory, Language language);
// Whether both files exist, and `other` was not changed after `path`.
bool gdj_is_as_new_as(Arena *arena, Str path, Str other);
#endif
