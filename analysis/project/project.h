// Finds a project's modules, settings and sources by reading its Gradle files. Gradle is never run.
#ifndef GDJ_PROJECT_H
#define GDJ_PROJECT_H
#include "analysis/base/map.h"
#include "analysis/base/span.h"
#include "analysis/project/glob.h"
#include "analysis/registration/target.h"
#include "analysis/syntax/language.h"

typedef enum {
    ORIGIN_DEFAULT,
    ORIGIN_FILE,
    ORIGIN_COMPUTED, // Set in a file by code that only Gradle can run; the value is the default.
    ORIGIN_OVERRIDE, // Given by the user of gdjls. Discovery never sets this.
} OriginKind;

// Where a setting came from.
typedef struct {
    OriginKind kind;
    Str path; // Empty for a default or an override.
    Str text; // All of that file.
    Span span;
    Str evidence; // For a target: a short phrase such as "plugin version 0.17.1-4.7.2".
} Origin;

typedef enum {
    ROLE_SCRIPT,            // In a source root of `main`.
    ROLE_GENERATED,         // In a source root under the build folder: it resolves names and is not reported.
    ROLE_OUTSIDE_ROOTS,     // In the module's folder, but compiled by no source set.
    ROLE_LANGUAGE_LEFT_OUT, // In a source root that does not compile its language, or not in `languages`.
} SourceRole;

static inline bool gdj_build_compiles(SourceRole role) {
    return role == ROLE_SCRIPT || role == ROLE_GENERATED;
}

typedef struct {
    Str path;
    Language language;
    SourceRole role;
} SourceEntry;

typedef struct {
    Str path;
    uint32_t languages; // Bit `1 << Language` for each language compiled from it.
    bool is_generated;
} SourceRoot;

// Gradle's `fileTree`: the files that match one of `includes` and none of `excludes`.
typedef VEC(Glob) Globs;
typedef struct {
    Globs includes, excludes;
} FileTree;

typedef struct Module {
    Str directory;
    Str path; // From the project's root: `.`, `games/snake`.
    Str name; // Gradle's project name, which Kotlin mangles into `internal` names. `game` without Gradle.
    Str artifact_name; // What a dependent module finds it under on its classpath, without the extension.
    bool is_gradle;
    Str gradle_root; // The folder of its settings script and wrapper.
    Str gradle_path; // `:games:snake`; empty for the root project.
    // False for a plain JVM module, which is listed only because a Godot module depends on it.
    bool applies_plugin;
    bool is_library;
    // Main's classpath has something that is no module here.
    bool has_external_dependencies;
    Str build_script;     // Empty if there is none.
    Origin plugin_origin; // The statement that applies the plugin, or a convention plugin that does.
    Str plugin_version;   // As the build gives it. Empty if that is not known.
    TargetId target;
    Mode mode;        // The build's.
    Mode chosen_mode; // The user's, unless its origin is the default. See gdj_mode_in_use.
    NameMode name_mode;
    Str class_prefix; // Empty unless the build sets one.
    uint32_t languages;
    Origin target_origin, mode_origin, chosen_mode_origin, name_mode_origin, languages_origin;
    // ORIGIN_COMPUTED if a source root could not be read. Sources outside the known roots, and outside
    // build output and tests, are then taken as scripts.
    Origin roots_origin;
    VEC(SourceRoot) roots;
    VEC(SourceEntry) sources;          // Sorted by path.
    VEC(struct Module *) dependencies; // Direct and indirect, each once, never the module itself.
    StrVec classpath;                  // JARs and class folders that the configuration names.
    // Of external dependencies: group:name:version, a local path, or empty if only Gradle can tell.
    StrVec coordinates;
    StrVec runtime_coordinates; // Likewise of `runtimeOnly` ones, which are on no compiler's classpath.
    VEC(FileTree) file_trees;
    const struct Configuration *configuration; // NULL if there is none.
    StrVec unread_configurations; // Each gdjls.json that lies among the sources, where it does not apply.
    Str godot_root;               // Where `res://` is. A library has no project.godot there.
    Str build_directory;          // Empty without Gradle.
    Map excluded;                 // By path: folders of other modules and of other source sets.
    bool target_follows_sources;  // The build files leave more than one possible.
    bool predates_targets;        // The plugin is older than the oldest target, which stands in for it.
    bool absorbs_subprojects;     // A loose folder with a settings file: its subprojects are part of it.
} Module;

static inline bool gdj_has_chosen_mode(const Module *module) {
    return module->chosen_mode_origin.kind != ORIGIN_DEFAULT;
}
static inline Mode gdj_mode_in_use(const Module *module) {
    return gdj_has_chosen_mode(module) ? module->chosen_mode : module->mode;
}
static inline const Origin *gdj_origin_of_mode_in_use(const Module *module) {
    return gdj_has_chosen_mode(module) ? &module->chosen_mode_origin : &module->mode_origin;
}

// What is wrong in a gdjls.json or a build file. The message is empty if nothing is.
typedef struct {
    Origin origin;
    Str message;
} Mistake;

typedef struct {
    Str root;
    VEC(Module *) modules;  // At least one, sorted by path.
    StrVec settings_files;  // Each file that was read or looked for: a change to one needs a new discovery.
    Map settings_texts;     // A `Str *` for each of those that was read.
    StrVec directories;     // Each folder that was listed: where sources may appear.
    StrVec file_links;      // The files in those that are symbolic links.
    StrVec separate_builds; // Nested Gradle builds and modules whose sources were left out.
    Str start; // The path asked for, as spelled here: links are resolved only if that found the build.
    VEC(const struct Configuration *) configurations; // Each gdjls.json, as it is written.
    // The first one. It does not fail the discovery, so that the files which may mend it are still known.
    Mistake mistake;
} Project;

// Finds the project that `path`, a folder or a file, belongs to. A folder that belongs to no Gradle build
// is one module of all the sources under it. The result lives in `arena`.
// On failure returns NULL and sets `*error` to a lower-case clause that names the path.
Project *gdj_project_discover(Arena *arena, Str path, Str *error);

// Texts that stand in for the disk's, such as an editor's.
typedef struct {
    const void *context;
    bool (*find)(const void *context, Arena *arena, Str path, Str *text); // NULL if there are none.
} UnsavedTexts;
// The same, with those texts for the build scripts and settings that exist.
Project *gdj_project_discover_unsaved(Arena *arena, Str path, UnsavedTexts unsaved, Str *error);

// Of the files and folders that discovery read or looked for, and of what it found. Never 0.
uint64_t gdj_project_digest(const Project *project);

// One module of a single source, whose neighbours are not read.
Project *gdj_lone_file_project(Arena *arena, Str path);

static inline bool gdj_is_loose(const Project *project) {
    return !project->modules.items[0]->is_gradle;
}
// False where there is no build, or only Gradle can tell.
static inline bool gdj_is_builds_mode(const Module *module, Mode mode) {
    return module->is_gradle && mode == module->mode && module->mode_origin.kind != ORIGIN_COMPUTED;
}
// A loose folder's own scripts must not hide the games below it. This appends copies of the folders below
// `folder` that hold a build. Each is to be discovered in turn: it is a game, or else loose itself.
void gdj_add_builds_below(Arena *arena, const Project *project, Str folder, StrVec *builds);
bool gdj_has_godot_project(Arena *arena, const Module *module);

// The module that would list a source at `path`, which need not exist, and the entry that it would get.
// NULL for build output, hidden folders, test sources, other languages and paths outside the project.
const Module *gdj_project_place(const Project *project, Str path, SourceEntry *entry);
#endif
