#include "analysis/registration/target.h"

#define COMMON_MARKERS                                                                                       \
    [MARKER_TOOL] = "Tool", [MARKER_BASE_TYPE] = "GodotBaseType", [MARKER_RPC] = "Rpc",                      \
    [MARKER_EXPORT] = "Export", [MARKER_INT_RANGE] = "IntRange", [MARKER_FLOAT_RANGE] = "FloatRange",        \
    [MARKER_EXP_EASING] = "ExpEasing", [MARKER_INT_FLAG] = "IntFlag", [MARKER_FILE] = "File",                \
    [MARKER_DIR] = "Dir", [MARKER_MULTILINE_TEXT] = "MultilineText",                                         \
    [MARKER_PLACEHOLDER_TEXT] = "PlaceHolderText", [MARKER_COLOR_NO_ALPHA] = "ColorNoAlpha"
#define WIDE_RANGE_MARKERS [MARKER_LONG_RANGE] = "LongRange", [MARKER_DOUBLE_RANGE] = "DoubleRange"
#define SCRIPT_MARKERS                                                                                       \
    [MARKER_SCRIPT] = "Script", [MARKER_EMIT] = "Emit", [MARKER_REGISTER] = "Register",                      \
    [MARKER_NOTIFICATION] = "Notification", [MARKER_VISIBLE] = "Visible",                                    \
    [MARKER_HINT_STRING] = "HintString"
#define REGISTER_MARKERS                                                                                     \
    [MARKER_SCRIPT] = "RegisterClass", [MARKER_EMIT] = "RegisterSignal",                                     \
    [MARKER_REGISTER] = "RegisterFunction", [MARKER_VISIBLE] = "RegisterProperty",                           \
    [MARKER_ENUM_FLAG] = "EnumFlag"

static const char *const markers_1_0[MARKER_NONE] = {COMMON_MARKERS,
                                                     SCRIPT_MARKERS,
                                                     [MARKER_STORAGE] = "Storage",
                                                     [MARKER_CATEGORY] = "Category",
                                                     [MARKER_GROUP] = "Group",
                                                     [MARKER_SUBGROUP] = "Subgroup"};
static const char *const markers_0_17[MARKER_NONE] = {COMMON_MARKERS, WIDE_RANGE_MARKERS, SCRIPT_MARKERS};
static const char *const markers_0_16[MARKER_NONE] = {COMMON_MARKERS, WIDE_RANGE_MARKERS, REGISTER_MARKERS};
static const char *const markers_0_14[MARKER_NONE] = {
    COMMON_MARKERS, WIDE_RANGE_MARKERS, REGISTER_MARKERS, [MARKER_CONSTRUCTOR] = "RegisterConstructor"};

enum {
    SCRIPT_TRAITS = TRAIT_HAS_BUILD_LIMITS | TRAIT_SCANS_BYTECODE | TRAIT_MAPS_RELATIVES |
                    TRAIT_EXPLICIT_FOLLOWS_META | TRAIT_SCANNER_ORDERS_ANNOTATIONS | TRAIT_BARE_EMIT_RENAMES |
                    TRAIT_HAS_FAST_BUILD,
    REGISTER_TRAITS = TRAIT_HAS_BUILD_LIMITS | TRAIT_EXPLICIT_ONLY | TRAIT_MEMBERS_AS_DECLARED |
                      TRAIT_OVERRIDES_HIDE_ENTRIES | TRAIT_NOTIFIES_BY_OVERRIDE | TRAIT_CHECKS_INHERITED |
                      TRAIT_NEEDS_CONSTRUCTOR | TRAIT_NEEDS_MUTABLE_PROPERTIES | TRAIT_ATTACHES_BY_GDJ |
                      TRAIT_CHECKS_ONLY_PROPERTY_TYPES | TRAIT_TAKES_EXTRA_SIGNAL_NAMES |
                      TRAIT_BARE_EMIT_RENAMES | TRAIT_PLAIN_HINTS,
};

static const Target targets[TARGET_COUNT] = {
    [TARGET_1_0] = {.name = "1.0",
                    .marker_names = markers_1_0,
                    .library_layers = "1.0",
                    .mode_setting = "registration.annotationProcessingMode",
                    .ide_component = "GodotJvmRegistrationSettings",
                    .traits = SCRIPT_TRAITS | TRAIT_AUTOMATIC_HEEDS_ANNOTATIONS | TRAIT_TESTS_ELIGIBILITY |
                              TRAIT_REJECTS_GENERIC_CLASSES | TRAIT_CHECKS_ALL_TYPES |
                              TRAIT_CONVERTS_ENUM_ARGUMENTS | TRAIT_BINDS_LOOSELY |
                              TRAIT_TAKES_EXTRA_SIGNAL_NAMES | TRAIT_KEEPS_HINT_LISTS | TRAIT_RANGES_BY_KIND},
    [TARGET_0_17] = {.name = "0.17",
                     .marker_names = markers_0_17,
                     .library_layers = "",
                     .mode_setting = "annotationProcessingMode",
                     .ide_component = "GodotKotlinRegistrationSettings",
                     .traits = SCRIPT_TRAITS | TRAIT_DISOWNS_META | TRAIT_SELECTS_DUMMIES |
                               TRAIT_PREFIXES_CONTAINER_HINTS},
    [TARGET_0_16] = {.name = "0.16",
                     .marker_names = markers_0_16,
                     .library_layers = "0.16",
                     .traits = REGISTER_TRAITS | TRAIT_SCANS_BYTECODE | TRAIT_EXPLICIT_FOLLOWS_META},
    [TARGET_0_14] = {.name = "0.14",
                     .marker_names = markers_0_14,
                     .library_layers = "0.16 0.14",
                     .traits = REGISTER_TRAITS | TRAIT_READS_SOURCE | TRAIT_KEEPS_HINT_LISTS},
    [TARGET_DOCUMENTED] = {.name = "documented",
                           .marker_names = markers_0_17,
                           .library_layers = "",
                           .mode_setting = "annotationProcessingMode",
                           .traits = TRAIT_ENFORCES_POLICY | TRAIT_PREFIXES_CONTAINER_HINTS},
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

bool gdj_is_marker_name(Str name) {
    for (int i = 0; i < TARGET_COUNT; i++)
        for (Marker marker = 0; marker < MARKER_NONE; marker++)
            if (targets[i].marker_names[marker] && gdj_str_is(name, targets[i].marker_names[marker]))
                return true;
    return false;
}

Str gdj_supported_targets(Arena *arena) {
    StrBuilder names = {.arena = arena};
    for (int i = 0; i < TARGET_COUNT; i++)
        gdj_append_format(&names, "%s%s",
                          i == 0                  ? ""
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
