// Files with many versions, for tests that change a game at random.
#ifndef GDJ_TEMPLATES_H
#define GDJ_TEMPLATES_H
#include "analysis/base/str.h"

// A version of the text takes one alternative from each `«a¦b¦c»`.
typedef struct {
    const char *name, *text;
} Template;

// Sources in all three languages that refer to each other.
enum { SOURCE_TEMPLATE_COUNT = 11 };
extern const Template gdj_source_templates[SOURCE_TEMPLATE_COUNT];

// The same seed gives the same version.
Str gdj_choose_text(Arena *arena, uint64_t seed, const Template *file);
#endif
