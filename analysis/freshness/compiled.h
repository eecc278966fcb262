// What a module's build folder tells of a build that was not ours.
#ifndef GDJ_FRESHNESS_COMPILED_H
#define GDJ_FRESHNESS_COMPILED_H
#include "analysis/freshness/built_jar.h"
#include "analysis/syntax/language.h"

// When the newest class file was written, or 0 if there is none.
int64_t gdj_last_compiled(Str build_directory, Language language);
// Whether the JAR's classes, but for those that the plugin generates, are the class files byte for byte.
bool gdj_jar_has_compiled_classes(Arena *arena, Str build_directory, Str jar, uint64_t content);
// Whether a JAR with that content was packed after `moment`. Gradle does not copy such a one again.
bool gdj_was_packed_again(Arena *arena, Str build_directory, Str jar, uint64_t content, int64_t moment);

typedef struct {
    int64_t start, end;
} Period;

// When a build was under way. The zero value is for one that shows nothing.
typedef struct {
    VEC(Period) kotlin; // The last run of Kotlin's compiler, in each module that shows one.
    Period packing;     // From the newest class file to the JAR.
} BuildTimes;

// For the JAR that was written at `packed`, from the folders of its module and of those that it depends on.
BuildTimes gdj_build_times(Arena *arena, const StrVec *build_directories, int64_t packed);
// Whether the build may have missed a change to this file at that moment.
bool gdj_came_too_late(const BuildTimes *times, Str path, int64_t moment);
#endif
