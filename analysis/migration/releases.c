#include "analysis/migration/releases.h"

#include "analysis/project/gradle_plugins.h"

static const PluginRelease releases[TARGET_COUNT] = {
    [TARGET_0_14] = {.generation = 0, .dialect = DIALECT_FLAGS},
    [TARGET_0_16] = {.generation = 1, .dialect = DIALECT_FLAT},
    [TARGET_DOCUMENTED] = {.generation = 2, .dialect = DIALECT_FLAT},
    [TARGET_0_17] = {.generation = 2,
                     .dialect = DIALECT_FLAT,
                     .plugin_id = OLD_GODOT_PLUGIN_ID,
                     .plugin_version = "0.17.1-4.7.2",
                     .kotlin_version = "2.3.20",
                     .runtime_file = "godot_kotlin_configuration.json",
                     .setup = "the Godot Kotlin/JVM editor 0.17.1 and Gradle 9"},
    [TARGET_1_0] = {.generation = 3,
                    .dialect = DIALECT_NESTED,
                    .plugin_id = GODOT_PLUGIN_ID,
                    .plugin_version = "1.0.1",
                    .kotlin_version = "2.3.20",
                    .runtime_file = "godot_jvm_configuration.json",
                    .setup =
                        "stock Godot 4.7.2 or later, the Godot-JVM add-on in addons/jvm, JDK 17 or later "
                        "and Gradle 9"},
};

const PluginRelease *gdj_plugin_release(TargetId target) {
    return &releases[target];
}

bool gdj_crosses(const Route *route, TargetId target) {
    return releases[route->from].generation < releases[target].generation &&
           releases[target].generation <= releases[route->to].generation;
}

// The development builds of 1.0 still had flat settings; its first release candidate nested them.
Dialect gdj_dialect_of(TargetId target, Str version) {
    return gdj_str_starts_with(version, STR("1.0.0-dev")) ? DIALECT_FLAT : releases[target].dialect;
}
