// A program together with the settings that decide what its build registers, in any mode.
#ifndef GDJ_REGISTRATION_H
#define GDJ_REGISTRATION_H
#include "analysis/jvm/view.h"
#include "analysis/registration/target.h"

// What is derived is kept in the program's memos, so other settings need another program.
typedef struct {
    Program *program;
    const Target *target;
    NameMode name_mode;
    Str class_prefix;
    bool has_scala_library;
    bool has_unread_libraries; // Dependencies whose classes we have not seen.
    StrVec leftovers;          // Libraries that the last build left, which the next may not scan.
    Symbol *markers[MARKER_NONE];
} Registration;

// Call once the other fields are set.
void gdj_registration_init(Registration *registration);

static inline bool gdj_has_trait(const Registration *registration, TargetTrait trait) {
    return gdj_target_has(registration->target, trait);
}
#endif
