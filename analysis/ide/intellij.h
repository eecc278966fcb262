// The mode of upstream's IntelliJ plugin, which it keeps in .idea/workspace.xml.
#ifndef GDJ_INTELLIJ_H
#define GDJ_INTELLIJ_H
#include "analysis/fixes/edits.h"
#include "analysis/registration/target.h"

typedef enum {
    INTELLIJ_UNKNOWN, // There is no file, or it names no mode that we know.
    INTELLIJ_ASSUMED, // Without the component, the plugin has its default or is not installed.
    INTELLIJ_SET,
} IntellijState;

typedef struct {
    IntellijState state;
    Mode mode;
    // The tags, or empty: the option, the component's start, and the end of the whole.
    Span option, component, end;
} IntellijSetting;

// False if `text` is not well formed, as while it is being written.
bool gdj_read_intellij_setting(Str text, const char *component, IntellijSetting *setting);
// False if the text has no place for it.
bool gdj_intellij_edit(Arena *arena, Str text, const char *component, const IntellijSetting *setting,
                       Mode mode, Edit *edit);
#endif
