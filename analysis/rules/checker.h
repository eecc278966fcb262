// What a rule is given. Private to analysis/rules.
#ifndef GDJ_CHECKER_H
#define GDJ_CHECKER_H
#include "analysis/registration/hints.h"
#include "analysis/rules/check.h"

// What follows from a fault. With the class's standing and the target, this decides the severity.
typedef enum {
    EFFECT_DROPPED,   // Something is silently left out, or has no effect.
    EFFECT_TOLERATED, // The published policy forbids it, but the build goes on.
    EFFECT_BREAKS_SOURCE,
    EFFECT_REJECTED, // One of the build's checks stops it.
    EFFECT_CRASHES_SCAN,
    EFFECT_CRASHES_GENERATOR,
    EFFECT_BREAKS_REGISTRAR,
    EFFECT_BREAKS_LOADING,
} Effect;

// What gdj_report keeps while one class is checked. In scratch.
typedef struct {
    Map passed_on; // The members that its heir inherits.
    bool has_passed_on;
    Map blamed; // The members that have an error at the class's name.
} ClassNotes;

typedef struct {
    const Registration *registration;
    Program *program;
    const Roster *roster;
    Mode mode;
    Arena *arena;
    FileCheck *result;
    Class *class;
    ClassNotes *notes;
    bool is_selected;   // `class` is.
    bool has_registrar; // Its members go into a registrar: its own, or a subclass's.
    // Set while a member is checked. `owner` differs from `class` for an inherited one.
    Class *owner;
    const Member *member;
    const JvmParameter *parameter; // Set while its type is checked.
} Checker;

typedef struct {
    RuleId rule;
    Effect effect;
    const char *advice; // May be NULL.
    Span span;          // If empty, the name of the member or class.
    bool is_presumed;   // The effect was not confirmed for this target, so the finding is only a warning.
} Fault;

// The message is the formatted clause, then the effect, then the advice.
PRINTF_LIKE(3) void gdj_report(const Checker *checker, Fault fault, const char *format, ...);
// As it is written in the member's language. A C string in scratch.
const char *gdj_type_name(const Checker *checker, const Type *type);

static inline bool gdj_checks_with(const Checker *checker, TargetTrait trait) {
    return gdj_has_trait(checker->registration, trait);
}

// The source name of the member, for a "%.*s".
#define MEMBER_NAME(checker) STR_ARG((checker)->member->source.name)
#define CLASS_NAME(checker) STR_ARG((checker)->class->symbol->name)

// For a selected class.
void gdj_check_class(const Checker *checker);
void gdj_check_member_names(const Checker *checker, const OwnedMembers *inherited);
// For a class or member that is not selected although it was meant to be.
void gdj_check_missing(const Checker *checker, Verdict verdict);
// For any class or member.
void gdj_check_ambiguity(const Checker *checker, const Marks *marks);
// For a selected class or member.
void gdj_check_indirect(const Checker *checker);
// For a selected class: the first class that its members lead the build to, and that it cannot read.
void gdj_check_mentioned_classes(const Checker *checker, const OwnedMembers *inherited);
// An interface of a class that the build cannot read.
typedef struct {
    const Class *implementer, *interface; // NULL if there is none.
} UnreadInterface;
UnreadInterface gdj_unread_interface(Program *program, Class *class);
// For any class or alias, and for any of a class's own members.
void gdj_check_cycle(const Checker *checker);
// For any class or facade, once.
void gdj_check_bodies(const Checker *checker);
// For a selected member.
RuleId gdj_type_rule(const Member *member);
void gdj_report_suspend(const Checker *checker, Effect effect, bool is_presumed);
void gdj_check_types(const Checker *checker);
void gdj_check_property(const Checker *checker);
void gdj_check_signal(const Checker *checker);
void gdj_check_function(const Checker *checker);
void gdj_check_reference(const Checker *checker);
#endif
