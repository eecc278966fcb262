// The JARs and class folders of one analysis. Each stands in the program as one file, whose classes are the
// ones that reports list.
#ifndef GDJ_LIBRARIES_H
#define GDJ_LIBRARIES_H
#include "analysis/project/classpath.h"
#include "analysis/workspace/analysis.h"

// Opens none of them.
void gdj_analysis_add_libraries(Analysis *analysis, const Classpath *classpath);
// Takes the classes that the last build made of `owner` in place of its sources. Call it before adding
// libraries.
void gdj_analysis_add_built_classes(Analysis *analysis, const Module *owner);
bool gdj_stands_in_for_sources(const ModuleFile *file);
// Whether the last build left any class file of the module itself.
bool gdj_has_built_classes(const Analysis *analysis);
// Lists each library's scripts, but for those that a source or an earlier library now declares.
void gdj_list_compiled_classes(Analysis *analysis);
// One warning for each file that could not be read so far and is not yet in `known`, a map by path. Both
// grow in `arena`.
SettingFindings gdj_library_faults(Arena *arena, const Analysis *analysis, Map *known);
#endif
