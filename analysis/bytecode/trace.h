// Follows a method that has no loops, and lists the calls that it makes with what it passes to them.
#ifndef GDJ_TRACE_H
#define GDJ_TRACE_H
#include "analysis/bytecode/class_file.h"

typedef enum {
    TERM_UNKNOWN,
    TERM_NULL,
    TERM_NUMBER,
    TERM_STRING,
    TERM_CLASS,     // `text` is its binary name.
    TERM_PARAMETER, // `number` is its slot.
    TERM_FIELD,     // A static one.
    TERM_CALL,      // Its result or, for a constructor, the object.
    TERM_ARRAY,     // `text` is the class of its items.
    TERM_TYPE_TEST, // `text` is the class that is tested for.
} TermKind;

typedef struct Term Term;
typedef VEC(const Term *) Terms;
struct Term {
    TermKind kind;
    int64_t number;
    Str text;
    MemberReference member; // The field or method.
    const Term *receiver;   // NULL for a constructor or a static method.
    Terms items;            // The arguments, or what has been stored in the array.
};

typedef struct {
    bool is_complete; // It came to the method's end. Otherwise it met code that it does not follow.
    Terms calls;      // In the order in which they are made.
    Terms guesses;    // Conditions that it could not decide. It did not jump at any of them.
} Trace;

// The result lives in `arena` and points into `file`.
Trace gdj_trace(Arena *arena, const ClassFile *file, const ClassFileMember *method);
// An unknown term if there is no such argument or item.
const Term *gdj_term_item(const Term *term, uint32_t index);
bool gdj_is_call(const Term *term, const char *owner, const char *name);
#endif
