// The table of rules, and the findings that they give.
#ifndef GDJ_RULES_H
#define GDJ_RULES_H
#include "analysis/base/span.h"

typedef enum { SEVERITY_ERROR, SEVERITY_WARNING, SEVERITY_INFO } Severity;

// Where a rule's requirement comes from.
typedef enum {
    BASIS_POLICY, // The published policy, or something that every target needs.
    BASIS_BUILD,  // A limit of the real build, which the target `documented` does not have.
    BASIS_SURVEY, // Something beyond the sources, such as the last build or a scene.
} RuleBasis;

// Names are stable. Each has a page in docs/rules/.
// clang-format off
#define RULES(X) \
    X(SYNTAX_ERROR,              "syntax-error",              POLICY) \
    X(UNREADABLE_FILE,           "unreadable-file",           POLICY) \
    X(CIRCULAR_DEFINITION,       "circular-definition",       POLICY) \
    X(OLD_RELEASE,               "old-release",               POLICY) \
    X(COMPUTED_SETTING,          "computed-setting",          POLICY) \
    X(OUTSIDE_SOURCE_ROOT,       "outside-source-root",       POLICY) \
    X(LANGUAGE_LEFT_OUT,         "language-left-out",         POLICY) \
    X(AUTOMATIC_MODE,            "automatic-mode",            BUILD) \
    X(MISSING_GODOT_BASE,        "missing-godot-base",        POLICY) \
    X(FILE_NAME_MISMATCH,        "file-name-mismatch",        POLICY) \
    X(DUPLICATE_CLASS_NAME,      "duplicate-class-name",      POLICY) \
    X(GENERIC_CLASS,             "generic-class",             POLICY) \
    X(INACCESSIBLE_CLASS,        "inaccessible-class",        BUILD) \
    X(UNSUPPORTED_INTERFACE,     "unsupported-interface",     BUILD) \
    X(MISSING_CONSTRUCTOR,       "missing-constructor",       BUILD) \
    X(INVALID_CONSTRUCTOR,       "invalid-constructor",       BUILD) \
    X(IGNORED_ANNOTATION,        "ignored-annotation",        POLICY) \
    X(AMBIGUOUS_ANNOTATION,      "ambiguous-annotation",      POLICY) \
    X(INDIRECT_ANNOTATION,       "indirect-annotation",       POLICY) \
    X(NON_PUBLIC_MEMBER,         "non-public-member",         POLICY) \
    X(UNREGISTERED_OVERRIDE,     "unregistered-override",     POLICY) \
    X(UNREGISTERED_SIGNAL,       "unregistered-signal",       POLICY) \
    X(UNREGISTERED_RPC,          "unregistered-rpc",          POLICY) \
    X(UNSUPPORTED_PROPERTY_TYPE, "unsupported-property-type", POLICY) \
    X(NULLABLE_CORE_TYPE,        "nullable-core-type",        POLICY) \
    X(LATEINIT_CORE_TYPE,        "lateinit-core-type",        POLICY) \
    X(READ_ONLY_PROPERTY,        "read-only-property",        BUILD) \
    X(UNEXPORTED_HINT,           "unexported-hint",           BUILD) \
    X(MULTIPLE_HINTS,            "multiple-hints",            POLICY) \
    X(HINT_TYPE_MISMATCH,        "hint-type-mismatch",        POLICY) \
    X(TOO_MANY_FLAGS,            "too-many-flags",            POLICY) \
    X(INCOMPLETE_ACCESSORS,      "incomplete-accessors",      BUILD) \
    X(GENERIC_FUNCTION,          "generic-function",          POLICY) \
    X(TOO_MANY_PARAMETERS,       "too-many-parameters",       POLICY) \
    X(UNSUPPORTED_FUNCTION_TYPE, "unsupported-function-type", POLICY) \
    X(INVALID_NOTIFICATION,      "invalid-notification",      POLICY) \
    X(IGNORED_RPC_CHANNEL,       "ignored-rpc-channel",       POLICY) \
    X(OVERLOADED_FUNCTION,       "overloaded-function",       BUILD) \
    X(NOT_A_SIGNAL,              "not-a-signal",              POLICY) \
    X(MUTABLE_SIGNAL,            "mutable-signal",            POLICY) \
    X(UNSUPPORTED_SIGNAL_TYPE,   "unsupported-signal-type",   POLICY) \
    X(TOO_MANY_SIGNAL_NAMES,     "too-many-signal-names",     BUILD) \
    X(UNSUPPORTED_ENUM,          "unsupported-enum",          BUILD) \
    X(INTERNAL_MEMBER,           "internal-member",           BUILD) \
    X(STATIC_MEMBER,             "static-member",             BUILD) \
    X(UNREFERENCEABLE_MEMBER,    "unreferenceable-member",    BUILD) \
    X(DUPLICATE_MEMBER_NAME,     "duplicate-member-name",     BUILD) \
    X(SIGNAL_NAME_MISMATCH,      "signal-name-mismatch",      POLICY) \
    X(UNREGISTERED_CALL,         "unregistered-call",         POLICY) \
    X(INVALID_RPC_CALL,          "invalid-rpc-call",          POLICY) \
    X(LOST_WRITE,                "lost-write",                POLICY) \
    X(UNREADABLE_LIBRARY,        "unreadable-library",        POLICY) \
    X(INVALID_CONFIGURATION,     "invalid-configuration",     POLICY) \
    X(UNUSED_IGNORE,             "unused-ignore",             POLICY) \
    X(UNBOUND_SCRIPT,            "unbound-script",            SURVEY) \
    X(DUPLICATE_SCRIPT,          "duplicate-script",          SURVEY) \
    X(STALE_SCRIPT,              "stale-script",              SURVEY) \
    X(STALE_BUILD,               "stale-build",               SURVEY) \
    X(NEVER_BUILT,               "never-built",               SURVEY) \
    X(UNREADABLE_BUILD,          "unreadable-build",          SURVEY) \
    X(COMPILE_ERROR,             "compile-error",             SURVEY) \
    X(COMPILE_WARNING,           "compile-warning",           SURVEY) \
    X(BUILD_FAILED,              "build-failed",              SURVEY) \
    X(UNREADABLE_SCENE,          "unreadable-scene",          SURVEY) \
    X(SCENE_CYCLE,               "scene-cycle",               SURVEY) \
    X(MISSING_SCRIPT,            "missing-script",            SURVEY) \
    X(UNUSABLE_SCRIPT,           "unusable-script",           SURVEY) \
    X(PATH_CASE_MISMATCH,        "path-case-mismatch",        SURVEY) \
    X(STALE_SCRIPT_PATH,         "stale-script-path",         SURVEY) \
    X(NODE_TYPE_MISMATCH,        "node-type-mismatch",        SURVEY) \
    X(LOST_VALUE,                "lost-value",                SURVEY) \
    X(WRONG_VALUE_TYPE,          "wrong-value-type",          SURVEY) \
    X(ENUM_OUT_OF_RANGE,         "enum-out-of-range",         SURVEY) \
    X(MISSING_NODE_PATH,         "missing-node-path",         SURVEY) \
    X(MISSING_SIGNAL,            "missing-signal",            SURVEY) \
    X(MISSING_METHOD,            "missing-method",            SURVEY) \
    X(ARGUMENT_MISMATCH,         "argument-mismatch",         SURVEY) \
    X(BROKEN_TRACK,              "broken-track",              SURVEY) \
    X(BAD_AUTOLOAD,              "bad-autoload",              SURVEY) \
    X(USED_BY_SCENE,             "used-by-scene",             SURVEY) \
    X(MODE_MISMATCH,             "mode-mismatch",             SURVEY) \
    X(MODE_DIFFERENCE,           "mode-difference",           SURVEY)
// clang-format on

typedef enum {
#define X(id, name, basis) RULE_##id,
    RULES(X)
#undef X
        RULE_COUNT
} RuleId;

typedef struct {
    const char *name;
    RuleBasis basis;
} Rule;

// Another place that the author will want to look at.
typedef struct {
    Str path;
    Span span;
    Str message;
} Related;
typedef VEC(Related) RelatedPlaces;

typedef struct {
    RuleId rule;
    Severity severity;
    Span span;
    Str message;
    Str class_name, member; // Empty where there is none.
    Str jvm_name;           // Empty unless the build knows the member by another name.
    RelatedPlaces related;  // Never in a memo, where another file's places would go out of date.
    const struct ReadyFixes *ready_fixes; // NULL unless they were worked out along with it. See fixes.h.
} Finding;
typedef VEC(Finding) Findings;

// A survey's finding may tell of the same fault as one of the sources' own, and have more to say of it.
typedef struct {
    RuleId rule, superseded_by;
    bool takes_line; // The two need only start on one line, rather than at one place.
    bool spares_errors;
} Supersession;

const Rule *gdj_rule(RuleId id);
// NULL if nothing supersedes this finding.
const Supersession *gdj_supersession(const Finding *finding);
const char *gdj_severity_name(Severity severity);
// For qsort, on findings of one file. 0 for a repeat.
int gdj_compare_findings(const void *a, const void *b);
// Puts one file's findings in the order of their places, and drops repeats.
void gdj_sort_findings(Findings *findings);
// Those of the sorted `findings` that start in `span`.
Findings gdj_findings_within(const Findings *findings, Span span);
#endif
