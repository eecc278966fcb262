// What a gdjls.json says. Rules and severities are only text here; analysis/rules gives them meaning.
#ifndef GDJ_CONFIGURATION_H
#define GDJ_CONFIGURATION_H
#include "analysis/project/discovery.h"
#include "analysis/project/glob.h"

#define CONFIGURATION_FILE "gdjls.json"

typedef enum {
    KEY_MODE,
    KEY_TARGET,
    KEY_SOURCE_ROOTS,
    KEY_CLASSPATH,
    KEY_EXCLUDE,
    KEY_SEVERITIES,
    KEY_PER_FILE_IGNORES,
    KEY_SCHEMA,
} ConfigurationKey;
enum { KEY_COUNT = KEY_SCHEMA + 1 };

typedef VEC(Setting) Settings;

typedef struct {
    Setting rule, severity;
} RuleSeverity;

typedef struct {
    Setting pattern;
    Glob glob;
    Settings rules; // Those that are ignored there. None in `exclude`.
} FilePattern;
typedef VEC(FilePattern) FilePatterns;

typedef struct Configuration {
    Str path;
    Origin origins[KEY_COUNT]; // The default for a key that is absent.
    Mode mode;
    TargetId target;
    Settings source_roots, classpath; // Absolute.
    FilePatterns exclude, per_file_ignores;
    VEC(RuleSeverity) severities;
    StrVec selected_rules, ignored_rules; // From the command line.
} Configuration;

const char *gdj_configuration_key_name(ConfigurationKey key);
// NULL if the project has not read it.
const Configuration *gdj_known_configuration(const Project *project, Str path);
// Reads the file once for a project. At a mistake it sets the project's, and gives an empty configuration.
const Configuration *gdj_read_configuration(Discovery *discovery, Str path);

// `configuration` may be NULL.
bool gdj_is_excluded(const Configuration *configuration, Str path);

static inline bool gdj_configures(const Configuration *configuration, ConfigurationKey key) {
    return configuration && configuration->origins[key].kind != ORIGIN_DEFAULT;
}
#endif
