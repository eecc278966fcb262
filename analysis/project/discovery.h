// What the steps of one discovery share: the memory, the files consulted and the first failure.
#ifndef GDJ_DISCOVERY_H
#define GDJ_DISCOVERY_H
#include "analysis/base/map.h"
#include "analysis/project/disk.h"
#include "analysis/project/project.h"
#include "analysis/syntax/oddities.h"

enum { ALL_LANGUAGES = (1 << SOURCE_LANGUAGE_COUNT) - 1 };

#define SETTINGS_SCRIPTS "settings.gradle settings.gradle.kts"
#define BUILD_SCRIPTS "build.gradle build.gradle.kts"

typedef struct {
    Str path, text;
} TextFile;

// A string that a build file gives. Without an origin it is absent, or could not be read.
typedef struct {
    Str text;
    Origin origin;
} Setting;

typedef struct {
    Arena *arena;
    UnsavedTexts unsaved;
    Project *project;
    Map consulted;   // The keys are the project's `settings_files`.
    Map scripts;     // By path.
    Map builds;      // By root folder.
    Map properties;  // By folder.
    Str error;       // Steps carry on after a failure, as if the file were absent.
    Mistake mistake; // In the first faulty build file.
} Discovery;

void gdj_discovery_fail(Discovery *discovery, Str path, const char *reason);
// Notes the oddity, if there is one, since reading on would lose the plugin or a setting without a word.
void gdj_discovery_refuse(Discovery *discovery, const TextFile *file, Oddity oddity);
// Lists `path` among the `settings_files`.
void gdj_discovery_remember(Discovery *discovery, Str path);

// The path of the first of the space-separated `names` that `folder` holds; empty if there is none.
Str gdj_consult(Discovery *discovery, Str folder, const char *names);
// Fills in the text of `file`. Fails as gdj_read_file does.
const char *gdj_read_settings(Discovery *discovery, TextFile *file);
// NULL if `path` is empty or unreadable.
const TextFile *gdj_discovery_read(Discovery *discovery, Str path);
// The nearest folder at or above `folder` that holds one of `names`; empty if there is none.
Str gdj_folder_holding(Discovery *discovery, Str folder, const char *names);

bool gdj_listing_has(const Listing *listing, const char *names);
bool gdj_paths_include(const StrVec *paths, Str path);

static inline bool gdj_is_hidden(Str name) {
    return gdj_str_starts_with(name, STR("."));
}
static inline bool gdj_is_known(Setting setting) {
    return setting.origin.kind == ORIGIN_FILE;
}
static inline Origin gdj_origin(OriginKind kind, const TextFile *file, Span span) {
    return (Origin){.kind = kind, .path = file->path, .text = file->text, .span = span};
}
#endif
