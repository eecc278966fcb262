#include "analysis/registration/target.h"

static const char *const script_family[MARKER_NONE] = {
    "Script",  "Tool",   "GodotBaseType", "Emit",          "Register",        "Rpc",          "Notification",
    "Visible", "Export", "IntRange",      "LongRange",     "FloatRange",      "DoubleRange",  "ExpEasing",
    "IntFlag", "File",   "Dir",           "MultilineText", "PlaceHolderText", "ColorNoAlpha", "HintString"};

static const Target targets[TARGET_COUNT] = {
    [TARGET_1_0] = {.name = "1.0"},
    [TARGET_0_17] = {.name = "0.17",
                     .is_supported = true,
                     .marker_names = script_family,
                     .traits = TRAIT_EXPLICIT_FOLLOWS_META | TRAIT_SCANNER_ORDERS_ANNOTATIONS |
                               TRAIT_BARE_EMIT_RENAMES | TRAIT_HAS_BUILD_LIMITS | TRAIT_SELECTS_DUMMIES},
    [TARGET_0_16] = {.name = "0.16"},
    [TARGET_0_14] = {.name = "0.14"},
    [TARGET_DOCUMENTED] = {.name = "documented",
                           .is_supported = true,
                           .marker_names = script_family,
                           .traits = TRAIT_ENFORCES_POLICY},
};

static const char *const mode_names[MODE_COUNT] = {"Explicit", "Inferred", "Automatic"};
static const char *const name_mode_names[NAME_MODE_COUNT] = {"SIMPLE_NAME", "FQ_NAME", "PROJECT_PREFIX"};

static int index_of(Str name, const char *const *names, int count) {
    for (int i = 0; i < count; i++)
        if (gdj_str_equal_ignoring_case(name, gdj_str(names[i])))
            return i;
    return -1;
}

const Target *gdj_target(TargetId id) {
    return &targets[id];
}

bool gdj_target_from_name(Str name, TargetId *id) {
    for (int i = 0; i < TARGET_COUNT; i++) {
        if (gdj_str_equal_ignoring_case(name, gdj_str(targets[i].name))) {
            *id = (TargetId)i;
            return true;
        }
    }
    return false;
}

Str gdj_supported_targets(Arena *arena) {
    StrBuilder names = {.arena = arena};
    for (int i = 0; i < TARGET_COUNT; i++)
        if (targets[i].is_supported)
            gdj_append_format(&names, "%s%s",
                              names.length == 0       ? ""
                              : i + 1 == TARGET_COUNT ? " or "
                                                      : ", ",
                              targets[i].name);
    return gdj_built(&names);
}

const char *gdj_mode_name(Mode mode) {
    return mode_names[mode];
}

bool gdj_mode_from_name(Str name, Mode *mode) {
    int index = index_of(name, mode_names, MODE_COUNT);
    if (index >= 0)
        *mode = (Mode)index;
    return index >= 0;
}

const char *gdj_name_mode_name(NameMode mode) {
    return name_mode_names[mode];
}

bool gdj_name_mode_from_name(Str name, NameMode *mode) {
    int index = index_of(name, name_mode_names, NAME_MODE_COUNT);
    if (index >= 0)
        *mode = (NameMode)index;
    return index >= 0;
}
