// What a fixer is given. Private to analysis/fixes.
#ifndef GDJ_FIXER_H
#define GDJ_FIXER_H
#include "analysis/fixes/batch.h"

typedef struct {
    Arena *arena;
    FixBatch *batch;
    Analysis *analysis;
    Mode mode;
    const Registration *registration;
    Program *program;
    const Finding *finding;
    Fixes *fixes;
    // The declaration at fault, for the rules whose row asks for one. An inherited member leads to its owner.
    ProgramFile *file;
    Class *class;
    const Member *member; // NULL for the class itself.
    const Decl *decl;
} Problem;

typedef void Fixer(const Problem *problem);

// One in `file`, which as yet has no finding or declaration.
Problem gdj_problem(FixBatch *batch, Analysis *analysis, ProgramFile *file, Fixes *fixes);
// False for NULL, and always true of the problem's own file.
bool gdj_is_editable(const ProgramFile *file);
// For an editable file.
Draft gdj_draft_in(const Problem *problem, ProgramFile *file);
static inline Draft gdj_draft(const Problem *problem) {
    return gdj_draft_in(problem, problem->file);
}
// Adds the draft to the problem's fixes under the formatted title, unless it is spoilt or empty.
PRINTF_LIKE(4)
void gdj_offer(const Problem *problem, const Draft *draft, Safety safety, const char *format, ...);

// Offers that several rules make.
void gdj_offer_marker(const Problem *problem, Marker marker, Safety safety);
void gdj_offer_removal(const Problem *problem, Marker marker, Safety safety);
// Whatever its verdict calls for.
void gdj_offer_selection(const Problem *problem);
// A `var`, or in Java the accessor that is missing.
void gdj_offer_writing(const Problem *problem);
// `class` may be NULL, or a library's.
void gdj_offer_public_class(const Problem *problem, Class *class);

// selection_fixes.c
Fixer gdj_fix_unselected, gdj_fix_indirect, gdj_fix_ambiguity, gdj_fix_hidden_member;
// class_fixes.c
Fixer gdj_fix_missing_base, gdj_fix_inaccessible_class, gdj_fix_hidden_interface, gdj_fix_missing_constructor,
    gdj_fix_invalid_constructor;
// property_fixes.c
Fixer gdj_fix_lateinit, gdj_fix_nullable, gdj_fix_multiple_hints, gdj_fix_hint_mismatch, gdj_fix_accessors,
    gdj_fix_read_only, gdj_fix_unexported_hint;
// type_fixes.c
Fixer gdj_fix_typed_callable, gdj_fix_scala_enum;
// signal_fixes.c
Fixer gdj_fix_not_a_signal, gdj_fix_mutable_signal, gdj_fix_signal_names, gdj_fix_signal_string;
// function_fixes.c
Fixer gdj_fix_rpc_channel, gdj_fix_notification, gdj_fix_static, gdj_fix_jvm_name, gdj_fix_jvm_overloads;
// call_fixes.c, write_fixes.c and comment_fixes.c
Fixer gdj_fix_call, gdj_fix_lost_write, gdj_fix_unused_ignore;
#endif
