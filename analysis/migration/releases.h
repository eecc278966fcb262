// What a migration needs to know of each target's release.
#ifndef GDJ_MIGRATION_RELEASES_H
#define GDJ_MIGRATION_RELEASES_H
#include "analysis/migration/migration.h"

// The names that a release gives to the settings in `godot { }`.
typedef enum { DIALECT_FLAGS, DIALECT_FLAT, DIALECT_NESTED } Dialect;
enum { DIALECT_COUNT = DIALECT_NESTED + 1 };

typedef struct {
    int generation; // The newer, the higher.
    Dialect dialect;
    // These are NULL for a target that nothing moves to.
    const char *plugin_id, *plugin_version;
    const char *kotlin_version; // The oldest that it builds with.
    const char *runtime_file;   // Its settings for the JVM, beside project.godot.
    const char *setup;          // What to install.
} PluginRelease;

const PluginRelease *gdj_plugin_release(TargetId target);
// Whether the route starts before the release of `target`, and ends at it or later.
bool gdj_crosses(const Route *route, TargetId target);
// `version` is the plugin's, and may be empty.
Dialect gdj_dialect_of(TargetId target, Str version);
#endif
