#include "analysis/project/classpath.h"

#include "analysis/base/utf8.h"
#include "analysis/project/discovery.h"
#include "analysis/project/native.h"

#include <stdlib.h>

#define UPSTREAM_GROUP "utopia-rise"

enum { DEEPEST_FOLDER = 16 };

typedef struct {
    Arena *arena;
    const Project *project;
    const Module *module;
    Classpath classpath;
    bool is_incomplete; // Some dependency was not found.
} Search;

Str gdj_build_directory(Arena *arena, const Module *module) {
    return module->build_directory.length ? module->build_directory
                                          : gdj_path_join(arena, module->directory, STR("build"));
}

Str gdj_class_folder(Arena *arena, Str build_directory, Language language) {
    return gdj_str_format(arena, "%.*s/classes/%.*s/main", STR_ARG(build_directory),
                          STR_ARG(gdj_decapitalised(arena, gdj_str(gdj_language_name(language)))));
}

bool gdj_is_as_new_as(Arena *arena, Str path, Str other) {
    FileStamp own = gdj_file_stamp(arena, path), others = gdj_file_stamp(arena, other);
    return own.exists && others.exists && own.modified >= others.modified;
}

static bool exists(const Search *search, Str path) {
    return gdj_disk_kind(search->arena, path) != DISK_NOTHING;
}

// In a repository a file lies in its version's folder; in Gradle's cache, in a folder of its own below that.
static Str find_published(const Search *search, Str version_folder, Str name) {
    Str path = gdj_path_join(search->arena, version_folder, name);
    if (exists(search, path))
        return path;
    Listing listing;
    gdj_list_folder(search->arena, version_folder, &listing);
    VEC_EACH (entry, listing) {
        path = gdj_path_join(search->arena, gdj_path_join(search->arena, version_folder, entry->name), name);
        if (entry->kind == DISK_FOLDER && exists(search, path))
            return path;
    }
    return STR("");
}

// Godot's plugin makes every library that it builds depend on its own, which the POM then lists.
static LibraryContent content_of(const Search *search, Str jar) {
    Str name = gdj_path_name(jar), folder = gdj_path_parent(jar), text;
    if (gdj_str_contains(folder, STR("/com." UPSTREAM_GROUP "/")) ||
        gdj_str_contains(folder, STR("/com/" UPSTREAM_GROUP "/")))
        return gdj_str_contains(name, STR("-library-")) || gdj_str_starts_with(name, STR("godot-jvm-"))
                   ? HOLDS_ENGINE
                   : HOLDS_ANYTHING;
    if (gdj_str_contains(folder, STR("/files-2.1/")))
        folder = gdj_path_parent(folder);
    Str pom = find_published(search, folder,
                             gdj_str_concat(search->arena, gdj_str_before_last(name, '.'), STR(".pom")));
    bool is_unrelated = pom.length && !gdj_read_file(search->arena, pom, &text) &&
                        !gdj_str_contains(text, STR(UPSTREAM_GROUP));
    return is_unrelated ? HOLDS_UNRELATED : HOLDS_ANYTHING;
}

static void add_entry(Search *search, ClasspathEntry entry) {
    VEC_EACH (known, search->classpath.entries)
        if (gdj_str_equal(known->path, entry.path))
            return;
    VEC_PUSH(search->arena, search->classpath.entries, entry);
    VEC_PUSH(search->arena, search->classpath.consulted, entry.path);
}

static Str below_home(Arena *arena, const char *variable, const char *usual) {
    const char *chosen = variable ? getenv(variable) : NULL, *home = getenv(gdj_home_variable);
    if (chosen && *chosen)
        return gdj_path_absolute(arena, gdj_str(chosen));
    return gdj_path_join(arena, gdj_path_absolute(arena, gdj_str(home ? home : "/")), gdj_str(usual));
}

static Str find_in_caches(const Search *search, Str group, Str name, Str version, Str classifier) {
    Arena *arena = search->arena;
    Str file = gdj_str_format(arena, "%.*s-%.*s%s%.*s.jar", STR_ARG(name), STR_ARG(version),
                              classifier.length ? "-" : "", STR_ARG(classifier));
    Str release = gdj_str_format(arena, "%.*s/%.*s", STR_ARG(name), STR_ARG(version));
    Str jar = find_published(search,
                             gdj_str_format(arena, "%s/caches/modules-2/files-2.1/%.*s/%s",
                                            below_home(arena, "GRADLE_USER_HOME", ".gradle").data,
                                            STR_ARG(group), release.data),
                             file);
    if (jar.length)
        return jar;
    StrBuilder folder = {.arena = arena};
    gdj_append(&folder, below_home(arena, NULL, ".m2/repository"));
    while (group.length) {
        Str part = gdj_str_cut(&group, '.');
        gdj_append_format(&folder, "/%.*s", STR_ARG(part));
    }
    return find_published(search, gdj_path_join(arena, gdj_built(&folder), release), file);
}

// A multiplatform library keeps its classes in an artifact with a suffix. A dynamic version, such as `1.+`,
// names no folder, so it is left to the last build.
static Str find_artifact(const Search *search, Str notation) {
    Str extension = notation, coordinates = gdj_str_cut(&extension, '@');
    Str group = gdj_str_cut(&coordinates, ':'), name = gdj_str_cut(&coordinates, ':');
    Str constraint = gdj_str_cut(&coordinates, ':'), version = gdj_str_cut(&constraint, '!');
    if (version.length == 0 || (extension.length && !gdj_str_is(extension, "jar")))
        return STR("");
    Str jar =
        find_in_caches(search, group, gdj_str_concat(search->arena, name, STR("-jvm")), version, coordinates);
    return jar.length ? jar : find_in_caches(search, group, name, version, coordinates);
}

static void add_published(Search *search, Str coordinates) {
    Str jar = find_artifact(search, coordinates);
    search->is_incomplete |= jar.length == 0;
    if (jar.length)
        add_entry(search, (ClasspathEntry){jar, FOUND_DECLARED, .content = content_of(search, jar)});
}

static void add_local(Search *search, Str path) {
    VEC_PUSH(search->arena, search->classpath.consulted, path);
    if (exists(search, path))
        add_entry(search, (ClasspathEntry){path, .provenance = FOUND_DECLARED});
    else
        search->is_incomplete = true;
}

// Adds the JARs down to `depth` folders below `folder`, and notes each folder as consulted.
static void list_jars(Arena *arena, Str folder, uint32_t depth, StrVec *jars, StrVec *consulted) {
    VEC_PUSH(arena, *consulted, folder);
    VEC_PUSH(arena, *consulted, gdj_path_join(arena, folder, STR(ANY_LIBRARY)));
    Listing listing = {0};
    gdj_list_folder(arena, folder, &listing);
    VEC_EACH (entry, listing) {
        if (gdj_is_hidden(entry->name))
            continue;
        if (entry->kind == DISK_FOLDER && depth)
            list_jars(arena, gdj_path_join(arena, folder, entry->name), depth - 1, jars, consulted);
        else if (entry->kind != DISK_FOLDER && gdj_str_ends_with(entry->name, STR(".jar")))
            VEC_PUSH(arena, *jars, gdj_path_join(arena, folder, entry->name));
    }
}

// Sorted. A file stands for itself.
static StrVec jars_at(Search *search, Str path, uint32_t depth) {
    StrVec jars = {0};
    if (gdj_disk_kind(search->arena, path) == DISK_FILE)
        VEC_PUSH(search->arena, jars, path);
    else
        list_jars(search->arena, path, depth, &jars, &search->classpath.consulted);
    if (jars.count)
        qsort(jars.items, jars.count, sizeof(Str), gdj_str_order);
    return jars;
}

static uint32_t depth_of(const Glob *glob) {
    if (glob->names.count == 0 || gdj_paths_include(&glob->names, STR("**")))
        return DEEPEST_FOLDER;
    return glob->names.count < DEEPEST_FOLDER ? glob->names.count - 1 : DEEPEST_FOLDER;
}

static bool is_left_out(const FileTree *tree, Str path) {
    VEC_EACH (exclude, tree->excludes)
        if (gdj_glob_covers(exclude, path))
            return true;
    return false;
}

bool gdj_declares_jar(const Module *module, Str path) {
    if (!gdj_str_ends_with(path, STR(".jar")) || gdj_is_hidden(gdj_path_name(path)))
        return false;
    VEC_EACH (tree, module->file_trees)
        VEC_EACH (include, tree->includes)
            if (gdj_glob_covers(include, path) && !is_left_out(tree, path))
                return true;
    return gdj_paths_include(&module->coordinates, path);
}

static void add_tree(Search *search, const FileTree *tree) {
    VEC_EACH (include, tree->includes) {
        StrVec jars = jars_at(search, include->base, depth_of(include));
        search->is_incomplete |= jars.count == 0;
        VEC_EACH (jar, jars)
            if (gdj_glob_covers(include, *jar) && !is_left_out(tree, *jar))
                add_entry(search, (ClasspathEntry){*jar, .provenance = FOUND_DECLARED});
    }
}

// A folder may hold classes, JARs or both.
static void add_configured(Search *search, Str path) {
    add_entry(search, (ClasspathEntry){path, .provenance = FOUND_CONFIGURED});
    StrVec jars = jars_at(search, path, 0);
    VEC_EACH (jar, jars)
        add_entry(search, (ClasspathEntry){*jar, .provenance = FOUND_CONFIGURED});
}

// Returns whether the module has any dependency outside the project.
static bool add_declared(Search *search, const Module *module) {
    VEC_EACH (path, module->classpath)
        add_configured(search, *path);
    VEC_EACH (coordinates, module->coordinates)
        (gdj_str_contains(*coordinates, STR("/")) ? add_local : add_published)(search, *coordinates);
    VEC_EACH (tree, module->file_trees)
        add_tree(search, tree);
    search->is_incomplete |= !module->is_gradle;
    return module->has_external_dependencies || !module->is_gradle;
}

// Any script, catalogue or property of the build may have dropped a dependency.
static bool is_outdated(const Search *search, Str output) {
    VEC_EACH (file, search->project->settings_files)
        if (gdj_str_is_one_of(gdj_str_after_last(*file, '.'), "gradle kts toml properties") &&
            exists(search, *file) && !gdj_is_as_new_as(search->arena, output, *file))
            return true;
    return false;
}

// The sources of the project's modules are read instead of what was built from them.
static bool is_built_from_sources(const Search *search, Str path) {
    VEC_EACH (dependency, search->module->dependencies)
        if (gdj_path_is_within(path, (*dependency)->build_directory))
            return true;
    Str build = gdj_build_directory(search->arena, search->module);
    return gdj_path_is_within(path, gdj_path_join(search->arena, build, STR("classes")));
}

// Each line of the record is a path, a tab and a fingerprint. Returns whether all that it lists is there.
static bool add_recorded(Search *search) {
    Str record = gdj_path_join(search->arena, gdj_build_directory(search->arena, search->module),
                               STR("intermediates/registrar-generation/runtime-classpath.idx")),
        lines;
    VEC_PUSH(search->arena, search->classpath.consulted, record);
    if (gdj_read_file(search->arena, record, &lines))
        return false;
    bool may_be_stale = is_outdated(search, record), is_whole = lines.length;
    while (lines.length) {
        Str line = gdj_str_cut(&lines, '\n'), written = gdj_str_trim(gdj_str_cut(&line, '\t'));
        Str path = gdj_path_join(search->arena, search->module->directory, written);
        if (written.length == 0 || is_built_from_sources(search, path))
            continue;
        if (exists(search, path))
            add_entry(search, (ClasspathEntry){path, FOUND_RECORDED, content_of(search, path), may_be_stale});
        else
            is_whole = false;
    }
    return is_whole;
}

// It holds every dependency of the last build, the project's own libraries too.
static void add_bootstrap(Search *search) {
    const Module *module = search->module;
    Str jar = gdj_path_join(search->arena, module->godot_root, STR("jvm/godot-bootstrap.jar"));
    if (!exists(search, jar)) {
        VEC_PUSH(search->arena, search->classpath.consulted, jar);
        return;
    }
    add_entry(search,
              (ClasspathEntry){jar, FOUND_BUNDLED, search->is_incomplete ? HOLDS_ANYTHING : HOLDS_UNRELATED,
                               module->dependencies.count || is_outdated(search, jar)});
}

Classpath gdj_find_classpath(Arena *arena, const Project *project, const Module *module) {
    Search search = {.arena = arena, .project = project, .module = module};
    bool has_dependencies = add_declared(&search, module);
    VEC_EACH (dependency, module->dependencies)
        has_dependencies |= add_declared(&search, *dependency);
    if (has_dependencies && !add_recorded(&search))
        add_bootstrap(&search);
    return search.classpath;
}

void gdj_list_classpath_files(Arena *arena, Project *project) {
    VEC_EACH (module, project->modules) {
        Classpath classpath = gdj_find_classpath(arena, project, *module);
        VEC_EACH (entry, classpath.entries)
            if (gdj_disk_kind(arena, entry->path) == DISK_FOLDER)
                list_jars(arena, entry->path, DEEPEST_FOLDER, &(StrVec){0}, &classpath.consulted);
        VEC_EACH (path, classpath.consulted)
            VEC_PUSH(arena, project->settings_files, *path);
    }
}
