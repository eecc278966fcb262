// The record names the last build's dependencies. Without one, the classpath that the plugin noted does.
#include "analysis/freshness/dependencies.h"

#include "analysis/freshness/library_settings.h"
#include "analysis/project/discovery.h"

#define CLASSPATH_INDEX "intermediates/registrar-generation/runtime-classpath.idx"
// What the plugin puts on every classpath, besides its own libraries.
#define PLATFORM_PREFIXES                                                                                    \
    "kotlin-stdlib kotlin-reflect kotlinx-coroutines-core annotations scala-library scala3-library "         \
    "slf4j-api"

// The module, then those that it depends on.
static const Module *module_at(const Module *module, uint32_t index) {
    return index == 0                            ? module
           : index <= module->dependencies.count ? module->dependencies.items[index - 1]
                                                 : NULL;
}

// An empty one stands for what only Gradle can compute. Local files are inputs, and are left out.
static StrVec coordinates_of(Arena *arena, const Module *module, bool is_runtime_only) {
    StrVec all = {0};
    const Module *each;
    for (uint32_t i = 0; (each = module_at(module, i)); i++)
        VEC_EACH (coordinates, is_runtime_only ? each->runtime_coordinates : each->coordinates)
            if (!gdj_str_contains(*coordinates, STR("/")))
                VEC_PUSH(arena, all, *coordinates);
    return all;
}

static Str phrase(Arena *arena, const char *kind, Str name) {
    return gdj_str_format(arena, "the %s `%.*s`", kind, STR_ARG(name));
}

StrVec gdj_list_dependencies(Arena *arena, const Project *project, const Module *module,
                             const BuildFiles *files) {
    StrVec names = {0};
    VEC_PUSH(arena, names,
             module->plugin_version.length ? phrase(arena, "plugin", module->plugin_version)
                                           : STR("a plugin of unknown version"));
    for (int is_runtime_only = 0; is_runtime_only < 2; is_runtime_only++)
        VEC_EACH (coordinates, coordinates_of(arena, module, is_runtime_only))
            if (coordinates->length)
                VEC_PUSH(arena, names, phrase(arena, "dependency", *coordinates));
    VEC_EACH_VALUE (dependency, module->dependencies)
        VEC_PUSH(arena, names, phrase(arena, "module", dependency->path));
    VEC_EACH (setting, gdj_library_settings(arena, project, files))
        VEC_PUSH(arena, names, phrase(arena, "setting", *setting));
    return names;
}

typedef struct {
    Arena *arena;
    const Analysis *analysis;
    const Project *project;
    const BuildFiles *files;
    StrVec clauses;
} Comparison;

static void add(Comparison *comparison, Str subject, const char *predicate) {
    VEC_PUSH(comparison->arena, comparison->clauses,
             gdj_str_format(comparison->arena, "%.*s %s", STR_ARG(subject), predicate));
}

static void compare_with_record(Comparison *comparison, const Record *record) {
    StrVec now = gdj_list_dependencies(comparison->arena, comparison->project, comparison->analysis->module,
                                       comparison->files);
    VEC_EACH_VALUE (entry, record->entries[RECORDED_DEPENDENCIES])
        if (!gdj_paths_include(&now, entry->name))
            add(comparison, entry->name, "is no longer used");
    VEC_EACH (name, now)
        if (!gdj_record_find(record, RECORDED_DEPENDENCIES, *name))
            add(comparison, *name, "is new");
}

// -- The plugin's index

typedef struct {
    Str path;
    Str name, version; // Empty unless it lies in a repository, or in Gradle's cache.
    bool is_declared;
} Artifact;
typedef VEC(Artifact) Artifacts;

// Both keep `name-version.jar` below `name/version`, the cache in a further folder.
static Artifact artifact_at(Arena *arena, Str path) {
    Str folder = gdj_path_parent(path);
    for (int depth = 0; depth < 2; depth++, folder = gdj_path_parent(folder)) {
        Str version = gdj_path_name(folder), name = gdj_path_name(gdj_path_parent(folder));
        if (name.length &&
            gdj_str_starts_with(gdj_path_name(path),
                                gdj_str_format(arena, "%.*s-%.*s", STR_ARG(name), STR_ARG(version))))
            return (Artifact){path, name, .version = version};
    }
    return (Artifact){.path = path};
}

// Empty if there is no index, or if it is of a later build, which did not get as far as the JAR.
static Artifacts read_index(Arena *arena, const Module *module, const LastBuild *build) {
    Str path = gdj_path_join(arena, gdj_build_directory(arena, module), STR(CLASSPATH_INDEX)), lines;
    Artifacts artifacts = {0};
    if (gdj_file_stamp(arena, path).modified > build->identity.delivered ||
        gdj_read_file(arena, path, &lines))
        return artifacts;
    while (lines.length) {
        Str line = gdj_str_cut(&lines, '\n'), written = gdj_str_trim(gdj_str_cut(&line, '\t'));
        if (written.length)
            VEC_PUSH(arena, artifacts, artifact_at(arena, gdj_path_join(arena, module->directory, written)));
    }
    return artifacts;
}

static bool is_upstreams(const Artifact *artifact) {
    return artifact->name.length && gdj_str_contains(artifact->path, STR("utopia-rise/"));
}

static void compare_plugin(Comparison *comparison, const Artifacts *artifacts) {
    Str now = comparison->analysis->module->plugin_version, before = STR("");
    VEC_EACH (artifact, *artifacts)
        if (is_upstreams(artifact) && gdj_str_starts_with(artifact->name, STR("godot-core-library")))
            before = artifact->version;
    if (now.length == 0 || before.length == 0)
        add(comparison, STR("the plugin"), "may have changed");
    else if (!gdj_str_equal(now, before))
        add(comparison, phrase(comparison->arena, "plugin", now), "is new");
}

// A multiplatform library keeps its classes in an artifact with a suffix.
static void compare_declared(Comparison *comparison, Artifacts *artifacts, Str coordinates) {
    Str rest = coordinates, notation = gdj_str_cut(&rest, '@');
    gdj_str_cut(&notation, ':');
    Str name = gdj_str_cut(&notation, ':'), constraint = gdj_str_cut(&notation, ':');
    Str version = gdj_str_cut(&constraint, '!'),
        suffixed = gdj_str_concat(comparison->arena, name, STR("-jvm"));
    bool was_there = false;
    VEC_EACH (artifact, *artifacts) {
        bool is_namesake = gdj_str_equal(artifact->name, name) || gdj_str_equal(artifact->name, suffixed);
        artifact->is_declared |= is_namesake;
        was_there |= is_namesake && gdj_str_equal(artifact->version, version);
    }
    if (!was_there)
        add(comparison, phrase(comparison->arena, "dependency", coordinates),
            "was not on the last build's classpath");
}

// Whether any artifact lies at or below `path`.
static bool claim(Arena *arena, Artifacts *artifacts, Str path) {
    Str real = gdj_path_real(arena, path);
    bool has_any = false;
    VEC_EACH (artifact, *artifacts) {
        bool is_within = gdj_path_is_within(artifact->path, real);
        artifact->is_declared |= is_within;
        has_any |= is_within;
    }
    return has_any;
}

static void compare_local(Comparison *comparison, Artifacts *artifacts) {
    Arena *arena = comparison->arena;
    const Module *module = comparison->analysis->module;
    claim(arena, artifacts, gdj_build_directory(arena, module));
    VEC_EACH_VALUE (dependency, module->dependencies)
        if (!claim(arena, artifacts, gdj_build_directory(arena, dependency)))
            add(comparison, phrase(arena, "module", dependency->path),
                "was not on the last build's classpath");
    VEC_EACH (entry, comparison->analysis->classpath.entries)
        if (entry->provenance == FOUND_DECLARED && !artifact_at(arena, entry->path).name.length &&
            !claim(arena, artifacts, entry->path))
            add(comparison, phrase(arena, "dependency", gdj_path_name(entry->path)),
                "was not on the last build's classpath");
}

static bool comes_with_plugin(const Artifact *artifact) {
    for (Str prefixes = STR(PLATFORM_PREFIXES); prefixes.length;)
        if (gdj_str_starts_with(artifact->name, gdj_str_cut(&prefixes, ' ')))
            return true;
    return is_upstreams(artifact);
}

// The index does not say which artifact brought which, so one doubt stands for all.
static void add_undeclared(Comparison *comparison, const Artifacts *artifacts, bool may_be_indirect) {
    VEC_EACH (artifact, *artifacts) {
        if (artifact->is_declared || comes_with_plugin(artifact))
            continue;
        add(comparison, phrase(comparison->arena, "dependency", gdj_path_name(artifact->path)),
            may_be_indirect ? "is no longer used, unless another brings it" : "is no longer used");
        if (may_be_indirect)
            return;
    }
}

static void compare_with_index(Comparison *comparison, Artifacts *artifacts) {
    const Module *module = comparison->analysis->module;
    StrVec declared = coordinates_of(comparison->arena, module, false);
    compare_plugin(comparison, artifacts);
    VEC_EACH (coordinates, declared)
        if (coordinates->length)
            compare_declared(comparison, artifacts, *coordinates);
    compare_local(comparison, artifacts);
    add_undeclared(comparison, artifacts, declared.count > 0);
    if (coordinates_of(comparison->arena, module, true).count)
        add(comparison, STR("a `runtimeOnly` dependency"), "may have changed");
    VEC_EACH (setting, gdj_library_settings(comparison->arena, comparison->project, comparison->files))
        add(comparison, phrase(comparison->arena, "setting", *setting), "may have changed");
}

static bool has_computed(Arena *arena, const Module *module) {
    StrVec compiled = coordinates_of(arena, module, false), run = coordinates_of(arena, module, true);
    return gdj_paths_include(&compiled, STR("")) || gdj_paths_include(&run, STR(""));
}

// Without godot-bootstrap.jar, Godot has loaded no dependency that could be outdated.
StrVec gdj_dependency_changes(Arena *arena, const Ledger *ledger) {
    const Analysis *analysis = gdj_ledger_analysis(ledger);
    const LastBuild *build = ledger->build;
    Comparison comparison = {arena, analysis, ledger->workspace->project, .files = &ledger->inputs.files};
    bool is_recorded = build->record && build->record->entries[RECORDED_DEPENDENCIES].count;
    Artifacts artifacts = is_recorded ? (Artifacts){0} : read_index(arena, analysis->module, build);
    if (is_recorded)
        compare_with_record(&comparison, build->record);
    else if (artifacts.count)
        compare_with_index(&comparison, &artifacts);
    else if (gdj_bootstrap_stamp(arena, build->jar->stamp.path).exists)
        add(&comparison, STR("a dependency or the plugin"),
            "may have changed, which only a record could tell");
    if ((is_recorded || artifacts.count) && has_computed(arena, analysis->module))
        add(&comparison, STR("a dependency that only Gradle can compute"), "may have changed");
    return comparison.clauses;
}
