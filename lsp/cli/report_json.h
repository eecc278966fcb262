// What the writer of the JSON report and its reader share.
#ifndef GDJ_REPORT_JSON_H
#define GDJ_REPORT_JSON_H
#include "analysis/registration/verdict.h"

// It rises whenever a key that `diff` reads changes its meaning.
enum { REPORT_FORMAT = 1 };

// The key under which a class lists its members of this kind.
const char *gdj_report_key(DeclarationKind kind);
#endif
