// The API of an analysis's classes. It is worked out when first asked for, and kept until the file is checked
// again, so no pointer to it may be held across a change to the workspace.
#ifndef GDJ_SCRIPT_API_H
#define GDJ_SCRIPT_API_H
#include "analysis/registration/api.h"
#include "analysis/workspace/description.h"

// One for each class of a source or library that is a script, is meant to be one, or could be one: look at
// `verdict`. The list lives in `arena`. These may clear the program's scratch.
ScriptApis gdj_file_apis(Arena *arena, Analysis *analysis, const ModuleFile *file, Mode mode);
// Those of all sources and libraries.
ScriptApis gdj_all_apis(Arena *arena, Analysis *analysis, Mode mode);
// For any class of the sources or libraries, script or not. NULL if there is none.
const ScriptApi *gdj_api_named(Analysis *analysis, Str qualified_name, Mode mode);

// Where a class, or with `member` one of an API's members, is declared now. Its `class` is NULL if nowhere.
Declaration gdj_declaration_named(Analysis *analysis, Str qualified_name, const ApiMember *member);
#endif
