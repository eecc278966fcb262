// Finds the user's declarations behind a registration check's message, or an error in a generated registrar.
#ifndef GDJ_COMPILER_SUBJECTS_H
#define GDJ_COMPILER_SUBJECTS_H
#include "analysis/compiler/log.h"
#include "analysis/workspace/workspace.h"

typedef struct {
    const SourceFile *source;
    Span span;
    Str class_name, member;
    bool is_reported; // One of our own rules already has a finding there that is as severe.
} Subject;
typedef VEC(Subject) Subjects;

// Start with the first two.
typedef struct {
    Arena *arena;
    Workspace *workspace;
    bool is_indexed;
    Map by_registered_name, by_signal;
    Map own_findings; // By path.
} SubjectFinder;

// The name that a script is registered under, if `path` is that of its registrar; else empty.
Str gdj_name_of_registrar(Str path);
// None if the message names nothing that is in the sources, or could mean any of several.
Subjects gdj_subjects_of_check(SubjectFinder *finder, const LogMessage *message);
// `statement` is the registrar's text up to the end of the message's line, or empty.
Subjects gdj_subjects_of_registrar(SubjectFinder *finder, const LogMessage *message, Str statement);
#endif
