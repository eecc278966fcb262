#include "analysis/freshness/inputs.h"

#include "analysis/freshness/fingerprint.h"
#include "analysis/project/discovery.h"

#define BUILD_FILES BUILD_SCRIPTS " " SETTINGS_SCRIPTS " gradle.properties gradle/libs.versions.toml"
#define RESOURCES "src/main/resources"

enum { DEEPEST_FOLDER = 32, CHUNK_BYTES = 32 * 1024 };

typedef struct {
    Arena *arena;
    BuildFiles files;
} Lister;

static void add_file(Lister *lister, InputKind kind, Str path) {
    MapEntry *entry = gdj_map_entry(lister->arena, &lister->files.candidates, path);
    if (!entry->value && gdj_disk_kind(lister->arena, path) == DISK_FILE)
        VEC_PUSH(lister->arena, lister->files.files, (Input){kind, path});
    entry->value = (void *)path.data;
}

static void add_build_files(Lister *lister, Str folder) {
    for (Str names = STR(BUILD_FILES); names.length;)
        add_file(lister, INPUT_BUILD_FILE, gdj_path_join(lister->arena, folder, gdj_str_cut(&names, ' ')));
}

// Editors, Godot among them, leave these beside a file. Up to 0.15, each build rewrites the entry's file.
static bool is_litter(Str name) {
    return gdj_is_hidden(name) || gdj_str_ends_with(name, STR("~")) || gdj_str_ends_with(name, STR(".uid")) ||
           gdj_str_ends_with(name, STR(".import")) ||
           gdj_str_is_one_of(name, "godot.registration.Entry godot.runtime.Entry");
}

static void add_folder(Lister *lister, InputKind kind, Str folder, uint32_t depth) {
    Listing listing;
    VEC_PUSH(lister->arena, lister->files.folders, folder);
    gdj_list_folder(lister->arena, folder, &listing);
    VEC_EACH (entry, listing) {
        Str path = gdj_path_join(lister->arena, folder, entry->name);
        if (is_litter(entry->name))
            continue;
        if (entry->kind != DISK_FOLDER)
            add_file(lister, kind, path);
        else if (depth < DEEPEST_FOLDER)
            add_folder(lister, kind, path, depth + 1);
    }
}

static void add_tree(Lister *lister, InputKind kind, Str base, Str relative) {
    Str folder = gdj_path_join(lister->arena, base, relative);
    VEC_PUSH(lister->arena, lister->files.trees, (Input){kind, folder});
    add_folder(lister, kind, folder, 0);
}

bool gdj_is_built_with(const Module *module, const Module *other) {
    VEC_EACH (dependency, module->dependencies)
        if (*dependency == other)
            return true;
    return module == other;
}

// The modules' own files have been added by name, and those of the other modules do not count.
static bool is_shared_build_file(const Project *project, const Module *module, Str path) {
    VEC_EACH (other, project->modules)
        if (!gdj_is_built_with(module, *other) && gdj_str_equal((*other)->directory, gdj_path_parent(path)))
            return false;
    return gdj_path_is_within(path, module->gradle_root) &&
           gdj_str_is_one_of(gdj_str_after_last(path, '.'), "gradle kts toml properties");
}

// A published artifact never changes, so its name stands for it.
static bool is_local_library(const Project *project, const Module *module, const ClasspathEntry *entry) {
    return entry->provenance == FOUND_DECLARED &&
           (gdj_paths_include(&module->coordinates, entry->path) ||
            (gdj_path_is_within(entry->path, project->root) &&
             !gdj_str_contains(gdj_str_from(entry->path, project->root.length), STR("/."))));
}

BuildFiles gdj_list_build_files(Arena *arena, const Project *project, const Analysis *analysis) {
    const Module *module = analysis->module;
    Lister lister = {.arena = arena};
    if (!module->is_gradle || module->is_library)
        return lister.files;
    add_build_files(&lister, module->directory);
    add_build_files(&lister, module->gradle_root);
    VEC_EACH (dependency, module->dependencies)
        add_build_files(&lister, (*dependency)->directory);
    VEC_EACH (path, project->settings_files)
        if (is_shared_build_file(project, module, *path))
            add_file(&lister, INPUT_BUILD_FILE, *path);
    add_build_files(&lister, gdj_path_join(arena, module->gradle_root, STR("buildSrc")));
    add_tree(&lister, INPUT_BUILD_FILE, module->gradle_root, STR("buildSrc/src/main"));
    add_tree(&lister, INPUT_RESOURCE, module->directory, STR(RESOURCES));
    VEC_EACH (dependency, module->dependencies)
        add_tree(&lister, INPUT_LIBRARY, (*dependency)->directory, STR(RESOURCES));
    Str wrapper = gdj_path_join(arena, module->gradle_root, STR("gradle/wrapper"));
    add_file(&lister, INPUT_BUILD_FILE, gdj_path_join(arena, wrapper, STR("gradle-wrapper.properties")));
    VEC_PUSH(arena, lister.files.folders, wrapper);
    VEC_EACH (entry, analysis->classpath.entries)
        if (is_local_library(project, module, entry))
            add_file(&lister, INPUT_LIBRARY, entry->path);
    return lister.files;
}

static const Input *tree_with(const BuildFiles *files, Str path) {
    VEC_EACH (tree, files->trees)
        if ((gdj_path_is_within(path, tree->path) && !is_litter(gdj_path_name(path))) ||
            gdj_str_equal(path, tree->path))
            return tree;
    return NULL;
}

bool gdj_may_be_build_file(const BuildFiles *files, Str path) {
    return tree_with(files, path) || gdj_map_get(&files->candidates, path);
}

Str gdj_resource_location(Arena *arena, const BuildFiles *files, Str path) {
    const Input *tree = tree_with(files, path);
    return tree && tree->kind != INPUT_BUILD_FILE
               ? gdj_str_copy(arena, gdj_path_relative(arena, tree->path, path))
               : STR("");
}

// A library that is gone is no longer on the classpath, so its folder has to tell whose it was.
bool gdj_was_input(const BuildFiles *files, const Module *module, Str path, InputKind *kind) {
    const Input *tree = tree_with(files, path);
    bool is_library = gdj_str_ends_with(path, STR(".jar"));
    *kind = tree ? tree->kind : is_library ? INPUT_LIBRARY : INPUT_BUILD_FILE;
    return gdj_may_be_build_file(files, path) || (is_library && gdj_path_is_within(path, module->directory));
}

static bool is_code(Str path) {
    return gdj_language_of_path(path, &(Language){0}) ||
           gdj_str_is_one_of(gdj_str_after_last(path, '.'), "kts gradle groovy");
}

bool gdj_is_input_by_name(const BuildFiles *files, const Project *project, const Module *module, Str path) {
    const Input *tree = tree_with(files, path);
    if (tree)
        return tree->kind == INPUT_BUILD_FILE && is_code(path);
    bool is_declared = gdj_declares_jar(module, path);
    VEC_EACH (dependency, module->dependencies)
        is_declared |= gdj_declares_jar(*dependency, path);
    return gdj_map_get(&files->candidates, path) ||
           (is_declared &&
            is_local_library(project, module, &(ClasspathEntry){path, .provenance = FOUND_DECLARED}));
}

static bool is_unchanged(Fingerprint print, const RecordEntry *known) {
    return known && known->print.content && known->print.quick == print.quick;
}

static uint64_t hash_of_file(Arena *arena, Str path) {
    int file;
    uint64_t size, hash = 1;
    if (gdj_open_file(path, &file, &size))
        return 0;
    char *chunk = gdj_arena_alloc(arena, CHUNK_BYTES);
    for (size_t length = CHUNK_BYTES; hash && length == CHUNK_BYTES;)
        hash =
            gdj_read_chunk(file, chunk, CHUNK_BYTES, &length) ? 0 : gdj_str_hash(hash, (Str){chunk, length});
    gdj_close_file(file);
    return hash;
}

static uint64_t hash_of_build_file(Str path, Str text) {
    return gdj_hash_number(0, is_code(path) ? gdj_fingerprint(gdj_language_to_lex(path), text)
                                            : gdj_fingerprint_lines(text));
}

Fingerprint gdj_input_fingerprint(Input input, const Str *text, const RecordEntry *known) {
    Arena *arena = gdj_arena_new();
    Fingerprint print = {.detail = input.kind};
    Str saved = {0};
    if (input.kind != INPUT_BUILD_FILE) {
        FileStamp stamp = gdj_file_stamp(arena, input.path);
        print.quick = gdj_hash_number(stamp.size, (uint64_t)stamp.modified);
        print.content = is_unchanged(print, known) ? known->print.content : hash_of_file(arena, input.path);
    } else if (text || !gdj_read_file(arena, input.path, &saved)) {
        print.content = hash_of_build_file(input.path, text ? *text : saved);
    }
    gdj_arena_free(arena);
    return print;
}

Fingerprint gdj_source_fingerprint(Str path, Language language, Str text, const RecordEntry *known) {
    Fingerprint print = {.quick = gdj_quick_fingerprint(text)};
    print.content = is_unchanged(print, known)
                        ? known->print.content
                        : gdj_str_hash(gdj_fingerprint(language, text), gdj_path_name(path));
    return print;
}
