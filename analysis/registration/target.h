// The selection modes, and the table of upstream releases. Nothing outside the table tests a version.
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
    // Explicit follows annotations on annotations, as the other modes do.
    TRAIT_EXPLICIT_FOLLOWS_META = 1 << 0,
    // Of two annotations of one kind, the first in the scanner's sort order wins, not the one written.
    TRAIT_SCANNER_ORDERS_ANNOTATIONS = 1 << 1,
    // An @Emit without names gives p0, p1 instead of param1, param2.
    TRAIT_BARE_EMIT_RENAMES = 1 << 2,
    // Every requirement of the published policy is an error.
    TRAIT_ENFORCES_POLICY = 1 << 3,
    // The build's own limits apply: what its scanner cannot see and its generated code cannot express.
    TRAIT_HAS_BUILD_LIMITS = 1 << 4,
    // Automatic also selects the API library's internal Dummy classes.
    TRAIT_SELECTS_DUMMIES = 1 << 5,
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
    MARKER_VISIBLE,
    MARKER_EXPORT,
    // The rest are hints.
    MARKER_INT_RANGE,
    MARKER_LONG_RANGE,
    MARKER_FLOAT_RANGE,
    MARKER_DOUBLE_RANGE,
    MARKER_EXP_EASING,
    MARKER_INT_FLAG,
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
    bool is_supported;
    uint32_t traits;
    const char *const *marker_names; // By Marker, in the package godot.annotation.
} Target;

const Target *gdj_target(TargetId id);
bool gdj_target_from_name(Str name, TargetId *id);

// Their names, as in "0.17 or documented".
Str gdj_supported_targets(Arena *arena);

static inline bool gdj_target_has(const Target *target, TargetTrait trait) {
    return (target->traits & trait) != 0;
}

// Spelled as in a build script. Reading ignores case.
const char *gdj_mode_name(Mode mode);
bool gdj_mode_from_name(Str name, Mode *mode);
const char *gdj_name_mode_name(NameMode mode);
bool gdj_name_mode_from_name(Str name, NameMode *mode);
#endif
