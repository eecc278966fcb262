// The logical shape of a class: its fields and methods, joined by name into signals, properties and
// functions.
#ifndef GDJ_SHAPE_H
#define GDJ_SHAPE_H
#include "analysis/registration/marks.h"

typedef struct Member Member;
typedef VEC(Member *) Members;

struct Member {
    DeclarationKind kind;
    Str name;                                 // As the build knows it, which may be a JVM name.
    const JvmMember *field, *getter, *setter; // Of a signal or property. Any may be NULL.
    const JvmMember *method;                  // Of a function.
    JvmMembers annotated;                     // Those whose annotations count.
    const Member *accessor_of;                // The property that a function serves.
    bool has_reserved_name;                   // The build passes over it, or over its accessors.
    Source source;

    // Filled in by the policy.
    Class *owner;
    Marks marks;
    bool is_handler;              // Use gdj_is_handler.
    bool overrides_engine;        // A method of an engine class, such as `_ready`.
    const Type *unscanned;        // A part of its types that the scanner has no record of.
    Verdict verdicts[MODE_COUNT]; // These leave aside whether its class is selected.

    const struct ApiMember *apis[MODE_COUNT]; // For the layer above.
};

// In source order.
Members gdj_shape(const Registration *registration, Arena *arena, const JvmClass *view, Language language);

// What gives the member's value: its method, its getter, or else its field.
static inline const JvmMember *gdj_reader_of(const Member *member) {
    return member->method ? member->method : member->getter ? member->getter : member->field;
}
// The type of a signal or property, or a function's result.
static inline const Type *gdj_member_type(const Member *member) {
    return gdj_reader_of(member)->type;
}
static inline bool gdj_is_writable(const Member *property) {
    return property->setter || (!property->getter && !(property->field->access & ACCESS_FINAL));
}
#endif
