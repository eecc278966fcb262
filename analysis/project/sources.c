// A module is walked from several starts: each source root, and its own folder. A path belongs to the
// deepest start that holds it, and is judged only by the folders between the two.
#include "analysis/project/sources.h"

#include "analysis/project/configuration.h"
#include "analysis/syntax/lexer.h"

#include <stdlib.h>

// Resolving a path takes time that grows with the square of its depth.
enum { DEEPEST_FOLDER = 128 };

typedef struct {
    Str path, real_path;
    uint32_t depth; // Below its start.
} Folder;

typedef struct {
    Discovery *discovery;
    Arena *scratch;
    Module *module;
    VEC(Folder) folders, links; // Still to be listed.
    Map visited;                // By real path.
} Walk;

Str gdj_above_standard_root(Str path) {
    for (; path.length; path = gdj_path_parent(path)) {
        Str source_set = gdj_path_parent(path);
        if (gdj_str_is_one_of(gdj_path_name(path), "kotlin java scala") &&
            gdj_str_ends_with(source_set, STR("/src/main")))
            return gdj_path_parent(gdj_path_parent(source_set));
    }
    return STR("");
}

bool gdj_is_output_name(Str name) {
    return gdj_str_is_one_of(name, "build bin out target node_modules");
}

// The deepest start that holds `path`; empty if none does.
static Str start_of(const Module *module, Str path) {
    Str start = gdj_path_is_within(path, module->directory) ? module->directory : STR("");
    VEC_EACH (root, module->roots)
        if (root->path.length > start.length && gdj_path_is_within(path, root->path))
            start = root->path;
    return start;
}

// Whether every folder here is a package. A root that holds the whole module holds other things too.
static bool is_among_packages(const Module *module, Str path) {
    return !gdj_path_is_within(module->directory, start_of(module, path)) ||
           gdj_above_standard_root(path).length >= (module->is_gradle ? module->directory.length : 1);
}

static bool is_test_folder(Str path) {
    Str name = gdj_path_name(path);
    return gdj_str_is(gdj_path_name(gdj_path_parent(path)), "src") &&
           (gdj_str_is_one_of(name, "test testFixtures") || gdj_str_ends_with(name, STR("Test")));
}

static bool package_mentions(Arena *arena, Str path, Language language, Str name) {
    Str text = {0};
    gdj_read_head(arena, path, SOURCE_HEAD_BYTES, &text);
    Lexer lexer = gdj_lexer(language, text, (Span){0, (uint32_t)text.length});
    bool is_in_package = false;
    for (Token token; (token = gdj_lexer_next(&lexer)).kind != TOKEN_END;) {
        is_in_package = gdj_token_is(token, "package") || (is_in_package && !token.starts_line);
        if (is_in_package && gdj_str_equal(token.text, name))
            return true;
    }
    return false;
}

bool gdj_names_godot(Language language, Str text) {
    Lexer lexer = gdj_lexer(language, text, (Span){0, (uint32_t)text.length});
    for (Token token; (token = gdj_lexer_next(&lexer)).kind != TOKEN_END;)
        if (gdj_token_is(token, "godot") && gdj_token_is(gdj_lexer_next(&lexer), "."))
            return true;
    return false;
}

static bool is_declared_package(Arena *arena, Str path, const Listing *listing) {
    Language language;
    VEC_EACH (entry, *listing)
        if (gdj_language_of_path(entry->name, &language))
            return package_mentions(arena, gdj_path_join(arena, path, entry->name), language,
                                    gdj_path_name(path));
    return false;
}

// `build` is output where tools put it, or when it holds what they write, unless its sources say otherwise.
static bool is_output(Arena *arena, const Module *module, Str path) {
    if (!gdj_is_output_name(gdj_path_name(path)))
        return false;
    Str parent = gdj_path_parent(path);
    Listing inside, beside;
    gdj_list_folder(arena, path, &inside);
    gdj_list_folder(arena, parent, &beside);
    bool is_likely = gdj_str_equal(parent, module->directory) ||
                     gdj_listing_has(&beside, "src project.godot " BUILD_SCRIPTS) ||
                     gdj_listing_has(&inside, "classes generated generated-sources main tmp");
    return is_likely && !is_declared_package(arena, path, &inside);
}

// For a folder below a start, before it is listed.
static bool is_skipped(Arena *arena, const Module *module, Str path) {
    Str name = gdj_path_name(path);
    if (gdj_is_hidden(name) || gdj_str_equal(path, module->build_directory) ||
        gdj_map_get(&module->excluded, path))
        return true;
    return !is_among_packages(module, path) &&
           (gdj_str_is(name, "buildSrc") || is_test_folder(path) || is_output(arena, module, path));
}

static bool is_separate_build(const Module *module, Str path, const Listing *listing) {
    if (gdj_str_equal(path, module->directory) || is_among_packages(module, path))
        return false;
    return gdj_listing_has(listing, module->absorbs_subprojects ? SETTINGS_SCRIPTS
                                                                : SETTINGS_SCRIPTS " " BUILD_SCRIPTS);
}

static SourceRole role_of(const Module *module, Str path, Language language) {
    uint32_t bit = (1U << language) & module->languages;
    bool is_in_root = false;
    VEC_EACH (root, module->roots) {
        if (!gdj_path_is_within(path, root->path))
            continue;
        if (root->is_generated || (root->languages & bit))
            return root->is_generated ? ROLE_GENERATED : ROLE_SCRIPT;
        is_in_root = true;
    }
    if (module->roots_origin.kind == ORIGIN_COMPUTED)
        return bit ? ROLE_SCRIPT : ROLE_LANGUAGE_LEFT_OUT;
    return is_in_root ? ROLE_LANGUAGE_LEFT_OUT : ROLE_OUTSIDE_ROOTS;
}

static bool is_source_name(Str name, Language *language) {
    return !gdj_is_hidden(name) && gdj_language_of_path(name, language);
}

static void note_configuration(Walk *walk, Str folder) {
    Arena *arena = walk->discovery->arena;
    Str path = gdj_path_join(arena, folder, STR(CONFIGURATION_FILE));
    if (!gdj_known_configuration(walk->discovery->project, path))
        VEC_PUSH(arena, walk->module->unread_configurations, path);
}

static void add_file(Walk *walk, Folder parent, Str name) {
    Language language;
    if (gdj_str_equal(name, STR(CONFIGURATION_FILE)))
        note_configuration(walk, parent.path);
    if (!is_source_name(name, &language))
        return;
    Arena *arena = walk->discovery->arena;
    Str path = gdj_path_join(arena, parent.path, name);
    VEC_PUSH(arena, walk->module->sources,
             (SourceEntry){path, language, role_of(walk->module, path, language)});
}

static void add_folder(Walk *walk, Folder parent, FolderEntry entry) {
    Str path = gdj_path_join(walk->scratch, parent.path, entry.name);
    if (gdj_str_equal(start_of(walk->module, path), path) || is_skipped(walk->scratch, walk->module, path))
        return;
    if (entry.kind == DISK_FOLDER) {
        Folder folder = {path, gdj_path_join(walk->scratch, parent.real_path, entry.name), parent.depth + 1};
        VEC_PUSH(walk->scratch, walk->folders, folder);
        return;
    }
    Folder link = {path, gdj_path_real(walk->scratch, path), parent.depth + 1};
    if (!gdj_path_is_within(parent.real_path, link.real_path))
        VEC_PUSH(walk->scratch, walk->links, link);
}

static void add_entry(Walk *walk, Folder parent, FolderEntry entry) {
    DiskKind kind = entry.kind;
    if (kind == DISK_LINK) {
        Arena *arena = walk->discovery->arena;
        Str path = gdj_path_join(arena, parent.path, entry.name);
        kind = gdj_disk_kind(walk->scratch, path);
        if (kind == DISK_FILE)
            VEC_PUSH(arena, walk->discovery->project->file_links, path);
    }
    // A pipe with a source's name is listed so that it is reported.
    if (kind == DISK_FILE || kind == DISK_OTHER)
        add_file(walk, parent, entry.name);
    else if (kind == DISK_FOLDER)
        add_folder(walk, parent, entry);
}

// Elsewhere, as in `lost+found` or a container's data, the build would compile nothing.
static bool may_hold_scripts(const Module *module, Str folder) {
    VEC_EACH (root, module->roots)
        if (gdj_path_is_within(folder, root->path) || gdj_path_is_within(root->path, folder))
            return true;
    return module->roots_origin.kind == ORIGIN_COMPUTED;
}

static void visit(Walk *walk, Folder folder) {
    if (gdj_map_get(&walk->visited, folder.real_path))
        return;
    gdj_map_put(walk->scratch, &walk->visited, folder.real_path, walk);
    Discovery *discovery = walk->discovery;
    Str path = gdj_str_copy(discovery->arena, folder.path);
    Listing listing;
    const char *failure = folder.depth > DEEPEST_FOLDER ? "it lies more than 128 folders deep"
                                                        : gdj_list_folder(walk->scratch, path, &listing);
    if (failure) {
        // One that has gone since its parent was listed, as during a checkout, hides nothing.
        if (may_hold_scripts(walk->module, path) && gdj_disk_kind(walk->scratch, path) != DISK_NOTHING)
            gdj_discovery_fail(discovery, path, failure);
    } else if (is_separate_build(walk->module, path, &listing)) {
        VEC_PUSH(discovery->arena, discovery->project->separate_builds, path);
    } else {
        VEC_PUSH(discovery->arena, discovery->project->directories, path);
        VEC_EACH (entry, listing)
            add_entry(walk, folder, *entry);
    }
}

static void add_start(Walk *walk, Str path) {
    DiskKind kind = gdj_disk_kind(walk->scratch, path);
    if (kind != DISK_NOTHING && kind != DISK_FILE)
        VEC_PUSH(walk->scratch, walk->folders,
                 (Folder){path, gdj_path_real(walk->scratch, path), .depth = 0});
}

// Links wait, so that a folder that can be reached both ways keeps its own name.
static void visit_all(Walk *walk) {
    while (walk->folders.count || walk->links.count)
        visit(walk, walk->folders.count ? walk->folders.items[--walk->folders.count]
                                        : walk->links.items[--walk->links.count]);
}

static int compare_sources(const void *a, const void *b) {
    return gdj_str_compare(((const SourceEntry *)a)->path, ((const SourceEntry *)b)->path);
}

void gdj_list_sources(Discovery *discovery, Module *module) {
    Walk walk = {.discovery = discovery, .scratch = gdj_arena_new(), .module = module};
    VEC_EACH (root, module->roots)
        add_start(&walk, root->path);
    visit_all(&walk);
    // Last, so that a folder that a root links to is not also found outside the roots.
    add_start(&walk, module->directory);
    visit_all(&walk);
    gdj_arena_free(walk.scratch);
    if (module->sources.count)
        qsort(module->sources.items, module->sources.count, sizeof(SourceEntry), compare_sources);
}

static bool would_list(Arena *arena, const Module *module, Str path) {
    Str start = start_of(module, path);
    for (Str folder = gdj_path_parent(path); start.length && folder.length > start.length;
         folder = gdj_path_parent(folder)) {
        Listing listing = {0};
        if (!is_among_packages(module, folder))
            gdj_list_folder(arena, folder, &listing);
        if (is_skipped(arena, module, folder) || is_separate_build(module, folder, &listing))
            return false;
    }
    return start.length > 0;
}

const Module *gdj_project_place(const Project *project, Str path, SourceEntry *entry) {
    Language language;
    if (!is_source_name(gdj_path_name(path), &language))
        return NULL;
    Arena *scratch = gdj_arena_new();
    const Module *owner = NULL;
    VEC_EACH (module, project->modules) {
        SourceRole role = role_of(*module, path, language);
        bool is_better = !owner || (role == ROLE_SCRIPT && entry->role != ROLE_SCRIPT);
        if (is_better && would_list(scratch, *module, path)) {
            owner = *module;
            *entry = (SourceEntry){path, language, role};
        }
    }
    gdj_arena_free(scratch);
    return owner;
}
