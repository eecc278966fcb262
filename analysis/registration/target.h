// The selection modes, and the table of upstream releases. Selection and the rules ask for a
// target's traits, never for its version.
#ifndef GDJ_TARGET_H
#define GDJ_TARGET_H
#include "analysis/base/str.h"

typedef enum { MODE_EXPLICIT, MODE_INFERRED, MODE_AUTOMATIC } Mode;
#define MODE_COUNT (MODE_AUTOMATIC + 1)

typedef enum { NAME_MODE_SIMPLE_NAME, NAME_MODE_FQ_NAME, NAME_MODE_PROJECT_PREFIX } NameMode;
enum { NAME_MODE_COUNT = NAME_MODE_PROJECT_PREFIX + 1 };

typedef enum { TARGET_1_0, TARGET_0_17, TARGET_0_16, TARGET_0_14, TARGET_DOCUMENTED } TargetId;
enum { TARGET_COUNT = TARGET_DOCUMENTED + 1 };

typedef enum {
    // -- Where the facts come from.
    // Every requirement of the published policy is an error.
    TRAIT_ENFORCES_POLICY = 1 << 0,
    // It is a real build, whose generated code cannot express everything.
    TRAIT_HAS_BUILD_LIMITS = 1 << 1,
    // It reads class files, and knows only the public classes on the classpath.
    TRAIT_SCANS_BYTECODE = 1 << 2,
    // It reads top-level classes from source, and its registrars are part of the game's module.
    TRAIT_READS_SOURCE = 1 << 3,
    // It reads every interface of a script, and every user class that a script's members mention.
    TRAIT_MAPS_RELATIVES = 1 << 4,

    // -- Selection.
    // There are no modes: each declaration needs an annotation of its own, which reports call Explicit.
    TRAIT_EXPLICIT_ONLY = 1 << 5,
    // Explicit follows annotations on annotations, as the other modes do.
    TRAIT_EXPLICIT_FOLLOWS_META = 1 << 6,
    // It does so against its own documentation.
    TRAIT_DISOWNS_META = 1 << 7,
    // Of two annotations of one kind, the first in the scanner's sort order wins, not the one written.
    TRAIT_SCANNER_ORDERS_ANNOTATIONS = 1 << 8,
    // Automatic also selects the API library's internal Dummy classes.
    TRAIT_SELECTS_DUMMIES = 1 << 9,
    // In Automatic too, an annotation selects whatever the type, and can hold back the export.
    TRAIT_AUTOMATIC_HEEDS_ANNOTATIONS = 1 << 10,
    // Only public members of instances are selected unasked, and an annotation on anything else is refused.
    TRAIT_TESTS_ELIGIBILITY = 1 << 11,
    // A property is what is declared as one, under that name. Visibility plays no part in selection.
    TRAIT_MEMBERS_AS_DECLARED = 1 << 12,
    // A function's or signal's override that has no annotation unregisters it.
    TRAIT_OVERRIDES_HIDE_ENTRIES = 1 << 13,
    // Notifications go to an override of `_notification`.
    TRAIT_NOTIFIES_BY_OVERRIDE = 1 << 14,

    // -- Requirements.
    // The checks also see what a script inherits.
    TRAIT_CHECKS_INHERITED = 1 << 15,
    // A concrete script needs a public constructor without parameters.
    TRAIT_NEEDS_CONSTRUCTOR = 1 << 16,
    // A property cannot be read-only.
    TRAIT_NEEDS_MUTABLE_PROPERTIES = 1 << 17,
    // Scenes refer to a generated file, so the source file's name does not matter.
    TRAIT_ATTACHES_BY_GDJ = 1 << 18,
    // A check rejects a generic script, even an abstract one.
    TRAIT_REJECTS_GENERIC_CLASSES = 1 << 19,
    // Any collection is a property's type, Any is not, and no check looks at signatures.
    TRAIT_CHECKS_ONLY_PROPERTY_TYPES = 1 << 20,
    // Every type and element must be one that Godot can hold.
    TRAIT_CHECKS_ALL_TYPES = 1 << 21,
    // A parameter may be an enum.
    TRAIT_CONVERTS_ENUM_ARGUMENTS = 1 << 22,
    // A getter needs no setter, and a Kotlin property may start with a capital.
    TRAIT_BINDS_LOOSELY = 1 << 23,
    // Names beyond a signal's arity become parameters of any type.
    TRAIT_TAKES_EXTRA_SIGNAL_NAMES = 1 << 24,

    // -- What Godot is told.
    // An @Emit without names gives p0, p1 instead of param1, param2.
    TRAIT_BARE_EMIT_RENAMES = 1 << 25,
    // The names of @IntFlag and the filters of @File reach the hint string.
    TRAIT_KEEPS_HINT_LISTS = 1 << 26,
    // A container's hint string starts with its own Variant id.
    TRAIT_PREFIXES_CONTAINER_HINTS = 1 << 27,
    // Hints list an enum's names without values, and elements only of the simplest types.
    TRAIT_PLAIN_HINTS = 1 << 28,
    // There is one range for integers and one for fractions.
    TRAIT_RANGES_BY_KIND = 1 << 29,

    // -- The build.
    // It has a task that repackages the classes and keeps the last registrars.
    TRAIT_HAS_FAST_BUILD = 1 << 30,
} TargetTrait;

// What each of Godot's annotations is for, whatever a release calls it.
typedef enum {
    MARKER_SCRIPT,
    MARKER_TOOL,
    MARKER_BASE_TYPE,
    MARKER_EMIT,
    MARKER_REGISTER,
    MARKER_RPC,
    MARKER_NOTIFICATION,
    MARKER_CONSTRUCTOR,
    MARKER_VISIBLE,
    MARKER_STORAGE,
    MARKER_EXPORT,
    MARKER_CATEGORY,
    MARKER_GROUP,
    MARKER_SUBGROUP,
    // The rest are hints.
    MARKER_INT_RANGE,
    MARKER_LONG_RANGE,
    MARKER_FLOAT_RANGE,
    MARKER_DOUBLE_RANGE,
    MARKER_EXP_EASING,
    MARKER_INT_FLAG,
    MARKER_ENUM_FLAG,
    MARKER_FILE,
    MARKER_DIR,
    MARKER_MULTILINE_TEXT,
    MARKER_PLACEHOLDER_TEXT,
    MARKER_COLOR_NO_ALPHA,
    MARKER_HINT_STRING,
    MARKER_NONE,
} Marker;

typedef struct {
    const char *name;
    uint32_t traits;
    // By Marker, in the package godot.annotation. NULL for one that it lacks.
    const char *const *marker_names;
    const char *library_layers; // See jvm/releases.h.
    const char *mode_setting;   // Within `godot { }`, or NULL.
    const char *ide_component;  // Where upstream's IntelliJ plugin keeps its mode, or NULL.
} Target;

const Target *gdj_target(TargetId id);
bool gdj_target_from_name(Str name, TargetId *id);

// Whether some release has an annotation of this simple name.
bool gdj_is_marker_name(Str name);
// Their names, as in "1.0, 0.17 or documented".
Str gdj_supported_targets(Arena *arena);

static inline bool gdj_target_has(const Target *target, TargetTrait trait) {
    return (target->traits & trait) != 0;
}

// The target has the modes from Explicit up to this one.
static inline Mode gdj_last_mode(const Target *target) {
    return gdj_target_has(target, TRAIT_EXPLICIT_ONLY) ? MODE_EXPLICIT : MODE_AUTOMATIC;
}
// `wanted`, if the target has that mode.
static inline Mode gdj_available_mode(const Target *target, Mode wanted) {
    return wanted <= gdj_last_mode(target) ? wanted : MODE_EXPLICIT;
}

// Spelled as in a build script. Reading ignores case.
const char *gdj_mode_name(Mode mode);
bool gdj_mode_from_name(Str name, Mode *mode);
const char *gdj_name_mode_name(NameMode mode);
bool gdj_name_mode_from_name(Str name, NameMode *mode);
#endif
