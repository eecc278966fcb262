// Reads a fixture: source files with marker comments. tests/fixtures/README.md describes the format.
#ifndef GDJ_FIXTURE_H
#define GDJ_FIXTURE_H
#include "analysis/base/span.h"
#include "analysis/registration/target.h"

#define ALL_FIXTURES "tests/fixtures/*/*.fixture"

typedef enum { EXPECT_FINDING, EXPECT_VERDICT, EXPECT_INHERITED } ExpectationKind;

// What one marker says of one mode.
typedef struct {
    ExpectationKind kind;
    Mode mode;
    Span span;              // In its file.
    Str qualifier;          // A finding's severity, or a verdict's optional kind of declaration.
    Str name;               // The rule, the reason, or the list of inherited members.
    Str signature, details; // Optional.
    bool is_met;
} Expectation;

typedef struct {
    Str path; // Relative, and also a C string.
    Str text;
    uint32_t first_line; // Of `text` in the fixture, counted from 1.
    VEC(Expectation) expectations;
} FixtureFile;

typedef struct {
    const char *path;
    Str text;
    TargetId target;
    NameMode name_mode;
    VEC(FixtureFile) files;
} Fixture;

// A malformed directive or marker ends the test.
Fixture gdj_fixture_read(Arena *arena, const char *path);
bool gdj_is_marker_line(Str line);
#endif
