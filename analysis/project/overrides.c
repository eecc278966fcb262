#include "analysis/project/overrides.h"

#include "analysis/project/source_roots.h"

static const Configuration *configuration_in(Discovery *discovery, Str folder) {
    Str path = folder.length ? gdj_consult(discovery, folder, CONFIGURATION_FILE) : STR("");
    return path.length ? gdj_read_configuration(discovery, path) : NULL;
}

static const Module *innermost_module(const Project *project, Str path) {
    const Module *holder = NULL;
    VEC_EACH (module, project->modules)
        if (gdj_path_is_within(path, (*module)->directory) &&
            (!holder || (*module)->directory.length > holder->directory.length))
            holder = *module;
    return holder;
}

// One file may serve several modules, or several builds, and a source is compiled by only one of them.
static bool takes_shared_root(const Project *project, const Module *module, Setting root) {
    const Module *holder = innermost_module(project, root.text);
    if (holder)
        return holder == module;
    return module->applies_plugin && (gdj_path_is_within(root.origin.path, project->root) ||
                                      gdj_path_is_within(root.text, module->godot_root));
}

static Configuration *share_of(Discovery *discovery, const Configuration *shared, const Module *module) {
    Configuration *share = NEW(discovery->arena, Configuration);
    if (!shared)
        return share;
    *share = *shared;
    share->source_roots = (Settings){0};
    VEC_EACH (root, shared->source_roots)
        if (takes_shared_root(discovery->project, module, *root))
            VEC_PUSH(discovery->arena, share->source_roots, *root);
    if (share->source_roots.count == 0)
        share->origins[KEY_SOURCE_ROOTS] = (Origin){0};
    return share;
}

static bool has_severity_for(const Configuration *configuration, Str rule) {
    VEC_EACH (entry, configuration->severities)
        if (gdj_str_equal(entry->rule.text, rule))
            return true;
    return false;
}

static Configuration *overridden(Arena *arena, const Configuration *base, const Configuration *own) {
    Configuration *result = NEW(arena, Configuration);
    const Configuration *source[KEY_COUNT];
    for (int key = 0; key < KEY_COUNT; key++) {
        source[key] = gdj_configures(own, (ConfigurationKey)key) ? own : base;
        result->origins[key] = source[key]->origins[key];
    }
    result->path = own->path;
    result->mode = source[KEY_MODE]->mode;
    result->target = source[KEY_TARGET]->target;
    result->source_roots = source[KEY_SOURCE_ROOTS]->source_roots;
    result->classpath = source[KEY_CLASSPATH]->classpath;
    result->exclude = source[KEY_EXCLUDE]->exclude;
    result->per_file_ignores = source[KEY_PER_FILE_IGNORES]->per_file_ignores;
    VEC_EACH (entry, base->severities)
        if (!has_severity_for(own, entry->rule.text))
            VEC_PUSH(arena, result->severities, *entry);
    VEC_EACH (entry, own->severities)
        VEC_PUSH(arena, result->severities, *entry);
    return result;
}

// The build's generated roots stay, since names in the sources lead there.
static void replace_roots(Arena *arena, const Configuration *configuration, Module *module) {
    uint32_t kept = 0;
    VEC_EACH (root, module->roots)
        if (root->is_generated)
            module->roots.items[kept++] = *root;
    module->roots.count = kept;
    VEC_EACH (root, configuration->source_roots)
        gdj_add_source_root(arena, module, root->text, ALL_LANGUAGES);
    module->roots_origin = configuration->origins[KEY_SOURCE_ROOTS];
}

static void apply(Arena *arena, const Configuration *configuration, Module *module) {
    module->configuration = configuration;
    module->chosen_mode = configuration->mode;
    module->chosen_mode_origin = configuration->origins[KEY_MODE];
    if (gdj_configures(configuration, KEY_TARGET)) {
        module->target = configuration->target;
        module->target_origin = configuration->origins[KEY_TARGET];
    }
    if (gdj_configures(configuration, KEY_SOURCE_ROOTS))
        replace_roots(arena, configuration, module);
    VEC_EACH (entry, configuration->classpath)
        VEC_PUSH(arena, module->classpath, entry->text);
}

void gdj_configure_module(Discovery *discovery, Str root, Module *module) {
    const Configuration *shared =
        configuration_in(discovery, gdj_folder_holding(discovery, root, CONFIGURATION_FILE));
    const Configuration *own = configuration_in(discovery, module->directory);
    if (!shared && !own)
        return;
    Configuration *share = share_of(discovery, shared, module);
    apply(discovery->arena, own && own != shared ? overridden(discovery->arena, share, own) : share, module);
}
