// Whether a declaration is selected in one mode, and why, as data. reasons.h puts it into words.
#ifndef GDJ_VERDICT_H
#define GDJ_VERDICT_H
#include "analysis/base/str.h"

typedef enum { KIND_CLASS, KIND_PROPERTY, KIND_SIGNAL, KIND_FUNCTION } DeclarationKind;
typedef enum { OUTCOME_SELECTED, OUTCOME_NOT_SELECTED, OUTCOME_UNKNOWN } Outcome;

// The questions that a declaration has to pass, in the order in which they are asked.
typedef enum {
    STAGE_SOURCE,
    STAGE_BASE,
    STAGE_PLACE,
    STAGE_PUBLIC,
    STAGE_MODE,
    STAGE_ACCESSOR,
    STAGE_TYPE,
    STAGE_CLASS
} Stage;
#define STAGE_COUNT (STAGE_CLASS + 1)

// The name, the outcome, the stage that decides it, and what `detail` holds.
// clang-format off
#define REASONS(X) \
    X(ANNOTATED,               "annotated",               SELECTED,     MODE)     /* the annotation */ \
    X(ENGINE_OVERRIDE,         "engine-override",         SELECTED,     MODE)     /* the engine class */ \
    X(SIGNAL_TYPE,             "signal-type",             SELECTED,     MODE) \
    X(AUTOMATIC,               "automatic",               SELECTED,     MODE) \
    X(ABSTRACT_BASE,           "abstract-base",           SELECTED,     MODE) \
    X(THROUGH_SUBCLASS,        "through-subclass",        SELECTED,     CLASS)    /* a subclass */ \
    X(NO_GODOT_BASE,           "no-godot-base",           NOT_SELECTED, BASE) \
    X(ENGINE_BINDING,          "engine-binding",          NOT_SELECTED, BASE) \
    X(UNREAD_CLASS,            "unread-class",            NOT_SELECTED, BASE) \
    X(SINGLETON,               "singleton",               NOT_SELECTED, MODE) \
    X(CLASS_WITHOUT_BASE,      "class-without-base",      NOT_SELECTED, PLACE) \
    X(IN_COMPANION,            "in-companion",            NOT_SELECTED, PLACE) \
    X(TOP_LEVEL,               "top-level",               NOT_SELECTED, PLACE) \
    X(IN_INTERFACE,            "in-interface",            NOT_SELECTED, PLACE) \
    X(RESERVED_NAME,           "reserved-name",           NOT_SELECTED, PLACE) \
    X(NO_BACKING_FIELD,        "no-backing-field",        NOT_SELECTED, PLACE) \
    X(EXTENSION_PROPERTY,      "extension-property",      NOT_SELECTED, PLACE) \
    X(STATIC,                  "static",                  NOT_SELECTED, PLACE) \
    X(NOT_A_SIGNAL,            "not-a-signal",            NOT_SELECTED, PLACE)    /* its type */ \
    X(INLINED,                 "inlined",                 NOT_SELECTED, PLACE) \
    X(NOT_PUBLIC,              "not-public",              NOT_SELECTED, PUBLIC) \
    X(PARENT_NOT_PUBLIC,       "parent-not-public",       NOT_SELECTED, PUBLIC)   /* the ancestor */ \
    X(ACCESSOR_NOT_PUBLIC,     "accessor-not-public",     NOT_SELECTED, PUBLIC)   /* getter or setter */ \
    X(NO_PAIRED_ACCESSORS,     "no-paired-accessors",     NOT_SELECTED, PUBLIC)   /* the name after get */ \
    X(NOT_ANNOTATED,           "not-annotated",           NOT_SELECTED, MODE)     /* the annotation that it needs */ \
    X(NOT_DIRECT,              "not-direct",              NOT_SELECTED, MODE)     /* likewise */ \
    X(FOREIGN_ANNOTATION,      "foreign-annotation",      NOT_SELECTED, MODE)     /* the annotation that it has */ \
    X(ANNOTATION_NOT_RETAINED, "annotation-not-retained", NOT_SELECTED, MODE)     /* likewise */ \
    X(ANNOTATION_NOT_PUBLIC,   "annotation-not-public",   NOT_SELECTED, MODE)     /* likewise */ \
    X(ANNOTATION_ON_PARAMETER, "annotation-on-parameter", NOT_SELECTED, MODE)     /* likewise */ \
    X(INHERITED_ENTRY,         "inherited-entry",         NOT_SELECTED, MODE)     /* the ancestor */ \
    X(ACCESSOR,                "accessor",                NOT_SELECTED, ACCESSOR) /* the property */ \
    X(REGISTERED_AS_FUNCTION,  "registered-as-function",  NOT_SELECTED, ACCESSOR) \
    X(UNMAPPABLE_TYPE,         "unmappable-type",         NOT_SELECTED, TYPE)     /* the type */ \
    X(BARE_ENGINE_TYPE,        "bare-engine-type",        NOT_SELECTED, TYPE)     /* likewise */ \
    X(CLASS_NOT_SELECTED,      "class-not-selected",      NOT_SELECTED, CLASS)    /* the class */ \
    X(SYNTAX_ERROR,            "syntax-error",            UNKNOWN,      SOURCE) \
    X(UNRESOLVED_BASE,         "unresolved-base",         UNKNOWN,      BASE)     /* the name */ \
    X(UNRESOLVED_ANNOTATION,   "unresolved-annotation",   UNKNOWN,      MODE)     /* likewise */ \
    X(UNRESOLVED_PROCESSOR,    "unresolved-annotation",   UNKNOWN,      PUBLIC)   /* likewise */ \
    X(AMBIGUOUS_ANNOTATION,    "ambiguous-annotation",    UNKNOWN,      MODE)     /* the other class */ \
    X(UNEVALUATED_ARGUMENT,    "unevaluated-argument",    UNKNOWN,      MODE)     /* the expression */ \
    X(UNRESOLVED_TYPE,         "unresolved-type",         UNKNOWN,      TYPE)     /* the name or expression */ \
    X(CLASS_UNKNOWN,           "class-unknown",           UNKNOWN,      CLASS)    /* the class */
// clang-format on

typedef enum {
#define X(id, name, outcome, stage) REASON_##id,
    REASONS(X)
#undef X
} Reason;

typedef struct {
    Reason reason;
    bool is_intended; // It is annotated, an engine override or a signal, so not being selected makes it
                      // missing.
    bool is_unlisted; // A by-product of some other declaration, which speaks for it.
    Str detail;
} Verdict;

static inline Outcome gdj_outcome(Verdict verdict) {
    static const uint8_t outcomes[] = {
#define X(id, name, outcome, stage) OUTCOME_##outcome,
        REASONS(X)
#undef X
    };
    return (Outcome)outcomes[verdict.reason];
}

Stage gdj_stage(Verdict verdict);
// Selected, missing, not selected or unknown.
const char *gdj_verdict_word(Verdict verdict);
const char *gdj_reason_name(Reason reason);
const char *gdj_kind_name(DeclarationKind kind);

static inline bool gdj_is_selected(Verdict verdict) {
    return gdj_outcome(verdict) == OUTCOME_SELECTED;
}
static inline bool gdj_is_missing(Verdict verdict) {
    return verdict.is_intended && gdj_outcome(verdict) == OUTCOME_NOT_SELECTED;
}
#endif
