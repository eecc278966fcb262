// Leads from what a request names to the analysed files and their declarations.
#ifndef GDJ_SUBJECTS_H
#define GDJ_SUBJECTS_H
#include "analysis/ide/symbols.h"
#include "lsp/server/session.h"

// A source, as one game compiles it.
typedef struct {
    const Served *served;
    Analysis *analysis;
    ModuleFile *file;
} Subject;
typedef VEC(Subject) Subjects;

// One for each game whose reports cover the source.
Subjects gdj_subjects_of(const Session *session, Arena *arena, Str identity);
// Such as "Saved in 3 scenes", or empty. It may clear the program's scratch.
Str gdj_usage_in_scenes(Arena *arena, const Served *served, Declaration declaration);

typedef struct {
    Subject subject;
    const Document *document; // NULL unless it is open.
    Declarations declarations;
} Pointed;

// What is declared at the `position` of `textDocument`, for the first game that has anything to say. False if
// the parameters are invalid.
bool gdj_read_pointed(const Session *session, Arena *arena, const cJSON *params, Pointed *pointed);
#endif
