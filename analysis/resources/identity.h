// How Godot tells which class a script file stands for, and the UID that follows from that.
#ifndef GDJ_IDENTITY_H
#define GDJ_IDENTITY_H
#include "analysis/base/span.h"

// What Godot's scanner makes of a source. It looks at characters and does not parse, so it can be misled.
// Each span is empty if the scanner found no such thing.
typedef struct {
    Str qualified_name;   // Empty if the file is bound to nothing.
    Span package_keyword; // What it took for `package`.
    Span package;
    Span annotation;    // What it took for `@Script`.
    Span class_keyword; // The `class` before the name.
    Span name;
} ScannedName;

// A file's name without its extension.
Str gdj_file_stem(Str path);
// For .kt, .java and .scala alike. Only the last part of `path` counts. The name lives in `arena`.
ScannedName gdj_scan_source(Arena *arena, Str path, Str text);
// Where a .gdj file has the value of `fqName`. Empty if it has none.
Span gdj_scan_gdj(Str text);

typedef int64_t Uid;
enum { NO_UID = -1 };

// The UID of a script file with that scanned name, from 0.17 on. Only the extension of `path` counts.
// NO_UID for an empty name, or a file that is no JVM script.
Uid gdj_script_uid(Str qualified_name, Str path);
// NO_UID unless `text` is `uid://` and digits.
Uid gdj_uid_from_text(Str text);
// With `uid://`.
Str gdj_uid_text(Arena *arena, Uid uid);
#endif
