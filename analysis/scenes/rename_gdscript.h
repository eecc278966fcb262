// Finds where GDScript seems to use a name. It has no types to go by, so these are listed and never changed.
#ifndef GDJ_RENAME_GDSCRIPT_H
#define GDJ_RENAME_GDSCRIPT_H
#include "analysis/resources/resources.h"

// It reads no file until it is first asked.
typedef struct GdscriptIndex GdscriptIndex;

GdscriptIndex *gdj_gdscript_new(void);
void gdj_gdscript_free(GdscriptIndex *index);
// As SurveyKind.take, for a .gd file.
void gdj_gdscript_take(GdscriptIndex *index, Str path, const Str *text);
// Forgets its answers, as when files have come or gone.
void gdj_gdscript_forget(GdscriptIndex *index);
// False unless an answer has come from that file.
bool gdj_gdscript_text(const GdscriptIndex *index, Str path, Str *text);

typedef enum {
    MENTION_MEMBER, // After a dot, or as a string.
    MENTION_CLASS,  // As a word of its own, or as a string. Also for a path.
} Mention;

void gdj_add_gdscript_uses(GdscriptIndex *index, Arena *arena, GodotRoot *root, Mention mention, Str name,
                           RelatedPlaces *places);
#endif
