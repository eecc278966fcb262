// What can only be known from all of a program's classes together, in one mode. It reads their headers alone.
#ifndef GDJ_ROSTER_H
#define GDJ_ROSTER_H
#include "analysis/registration/model.h"

typedef struct {
    Symbol *heir;          // A selected, concrete class that takes members from this one.
    Symbol *possible_heir; // One whose own verdict is unknown.
    Symbol *namesake;      // Another selected class with the same registered name.
} Standing;

// Start with the first two set. It grows in the program's arena.
typedef struct {
    Mode mode;
    bool lists_affected_files;
    VEC(ProgramFile *) affected_files; // Some class of theirs has another standing. For the caller to empty.
    Map lineages, claimants;
    VEC(struct Enrolment *) by_file; // As in Program.files.
    uint32_t edit_count;             // The program's, at the last revision.
} Roster;

// Takes in the files whose headers have changed.
void gdj_revise_roster(const Registration *registration, Roster *roster);
Standing gdj_standing(const Roster *roster, const Class *class);
// Goes on while `visit` returns true. The order depends on earlier edits.
void gdj_visit_descendants(Program *program, const Roster *roster, const Class *class,
                           bool (*visit)(void *context, Class *descendant), void *context);
// Whether the class is known only from one of the registration's `leftovers`.
bool gdj_is_leftover(const Registration *registration, const Class *class);
// Whether the member's own verdict is final, whatever extends its class. That needs no roster.
bool gdj_is_verdict_final(const Registration *registration, Class *owner, const Member *member, Mode mode);
// The member's verdict once its class is taken into account.
Verdict gdj_final_verdict(const Registration *registration, const Roster *roster, Class *owner,
                          const Member *member);

// Whether reports have anything to say of the class: they leave out aliases and annotation classes.
static inline bool gdj_is_reportable(const Class *class) {
    return class->kind != CLASS_ALIAS && class->kind != CLASS_ANNOTATION;
}
// Whether its members are worth judging. This is known without lowering it.
bool gdj_may_have_members(const Registration *registration, Class *class);
#endif
