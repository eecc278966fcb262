// The policy for members: what each mode selects from a class's shape, and what scripts inherit.
#ifndef GDJ_MODEL_H
#define GDJ_MODEL_H
#include "analysis/registration/script.h"
#include "analysis/registration/shape.h"

typedef struct {
    Members members;
    Map by_name; // To Members.
    bool is_constructible;
} Model;

typedef struct {
    Class *owner;
    const Member *member;
} OwnedMember;
typedef VEC(OwnedMember) OwnedMembers;
typedef VEC(Class *) ClassVec;

// For any class from source or from a class file. It lives in the file's `members` memo.
const Model *gdj_model(const Registration *registration, Class *class);
// In scratch.
ReachedList gdj_member_reached(const Registration *registration, const Member *member);
bool gdj_is_exported(const Registration *registration, const Member *property, Mode mode);
// Whether scenes save it. What is exported is.
bool gdj_is_stored(const Registration *registration, const Member *property, Mode mode);
// Whether a function is only a notification handler, which cannot be called by name.
static inline bool gdj_is_handler(const Member *function) {
    return function->is_handler;
}

// The user's interfaces and ancestors that a class takes members from, nearest first. In scratch.
ClassVec gdj_family(Program *program, Class *class);
// What the class's registrar holds beyond the class's own members. In scratch.
OwnedMembers gdj_inherited_members(const Registration *registration, Class *class, Mode mode);
#endif
