// Steps of a draft that edit a Gradle script.
#ifndef GDJ_GRADLE_EDITS_H
#define GDJ_GRADLE_EDITS_H
#include "analysis/fixes/draft.h"

Draft gdj_script_draft(Arena *arena, Str path, Str text);
// The name to write for a class, which is imported if need be. In a script `godot` may mean the extension, so
// a qualified name would not do.
Str gdj_spell_in_script(Draft *draft, const char *class);
// The value of the mode's setting.
Str gdj_spell_mode(Draft *draft, Mode mode);
// Sets the mode in the last `godot { }`, or in a new one. Without `has_accessor`, Kotlin does not know that
// name, as for a plugin that is applied outside `plugins { }`.
void gdj_add_mode_setting(Draft *draft, const char *setting, Mode mode, bool has_accessor);
#endif
