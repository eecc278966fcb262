// Runs the rules.
#ifndef GDJ_CHECK_H
#define GDJ_CHECK_H
#include "analysis/project/project.h"
#include "analysis/registration/roster.h"
#include "analysis/rules/rules.h"

typedef struct {
    Findings findings;
    Findings unfiltered; // As the rules gave them, before the configuration and ignore comments.
    bool is_complete;    // Every rule was run.
    uint32_t script_count;
    uint32_t unknown_count; // Declarations with an unknown verdict.
    bool may_fail;          // One of them could break registration.
} FileCheck;

// A finding about a setting. One that no file shows has the module's folder as its path.
typedef struct {
    Str path, text;
    Finding finding;
} SettingFinding;
typedef VEC(SettingFinding) SettingFindings;

// All results live in `arena`, and point into no other file.
FileCheck gdj_check_file(const Registration *registration, const Roster *roster, Arena *arena,
                         ProgramFile *file);
// For a file that the build does not compile.
FileCheck gdj_check_stray_file(const Registration *registration, Mode mode, Arena *arena, ProgramFile *file,
                               SourceRole role);
FileCheck gdj_check_unreadable_file(Arena *arena, const char *reason);
// `chosen_mode` is the user's, or NULL.
SettingFindings gdj_check_settings(Arena *arena, const Module *module, const Mode *chosen_mode);
extern const char gdj_automatic_mode_message[];

// The annotation by which Explicit selects a declaration.
static inline Marker gdj_selecting_marker(DeclarationKind kind) {
    static const Marker markers[] = {[KIND_CLASS] = MARKER_SCRIPT,
                                     [KIND_PROPERTY] = MARKER_VISIBLE,
                                     [KIND_SIGNAL] = MARKER_EMIT,
                                     [KIND_FUNCTION] = MARKER_REGISTER};
    return markers[kind];
}

// Kotlin's `IntRange` and `LongRange` win over the annotations of those names that a wildcard brings in.
static inline bool gdj_is_kotlin_range(Str qualified_name) {
    return gdj_str_starts_with(qualified_name, STR("kotlin.ranges."));
}
// The class that has, or may have, taken the name of one of Godot's annotations. Empty if there is none.
static inline Str gdj_rival_of(const Marks *marks) {
    return marks->rival.length || !gdj_is_kotlin_range(marks->lookalike) ? marks->rival : marks->lookalike;
}
#endif
