// Hashes of what other files can see of this one, so that an edit invalidates no more than it changed.
#ifndef GDJ_DIGEST_H
#define GDJ_DIGEST_H
#include "analysis/syntax/declarations.h"

typedef struct {
    uint64_t names;   // Which classes and aliases it declares.
    uint64_t headers; // Also its imports, and its classes' modifiers, annotations, supertypes and entries.
    uint64_t members; // Also every signature and initialiser; never a body that decides no type.
} Digest;

Digest gdj_digest(const SourceUnit *unit);
#endif
