// Walks a file's classes and members, and hands each to the rules that its verdict calls for.
#include "analysis/rules/checker.h"

#include "analysis/syntax/oddities.h"

static void check_selected_member(const Checker *checker) {
    static void (*const checks[])(const Checker *) = {[KIND_PROPERTY] = gdj_check_property,
                                                      [KIND_SIGNAL] = gdj_check_signal,
                                                      [KIND_FUNCTION] = gdj_check_function};
    gdj_check_indirect(checker);
    gdj_check_types(checker);
    checks[checker->member->kind](checker);
    gdj_check_reference(checker);
}

static void count_unknown(const Checker *checker, Verdict verdict) {
    if (gdj_outcome(verdict) != OUTCOME_UNKNOWN)
        return;
    checker->result->unknown_count++;
    checker->result->may_fail |= verdict.is_intended || checker->mode == MODE_AUTOMATIC;
}

static void check_own_members(Checker checker) {
    VEC_EACH (member, gdj_model(checker.registration, checker.class)->members) {
        Verdict verdict = gdj_final_verdict(checker.registration, checker.roster, checker.class, *member);
        if (verdict.is_unlisted)
            continue;
        checker.member = *member;
        count_unknown(&checker, verdict);
        gdj_check_ambiguity(&checker, &(*member)->marks);
        gdj_check_cycle(&checker);
        if (gdj_is_selected(verdict))
            check_selected_member(&checker);
        else if (gdj_is_missing(verdict))
            gdj_check_missing(&checker, verdict);
    }
}

// Each registrar repeats what its class inherits, and fails on it again.
static void check_inherited_members(Checker checker) {
    OwnedMembers inherited = gdj_inherited_members(checker.registration, checker.class, checker.mode);
    checker.has_registrar = !gdj_class_has(checker.class, CLASS_ABSTRACT);
    gdj_check_member_names(&checker, &inherited);
    VEC_EACH (entry, inherited) {
        checker.owner = entry->owner;
        checker.member = entry->member;
        check_selected_member(&checker);
    }
    gdj_check_mentioned_classes(&checker, &inherited);
}

static void check_class(Checker checker) {
    gdj_check_cycle(&checker);
    if (!gdj_is_reportable(checker.class))
        return;
    Verdict verdict = gdj_script(checker.registration, checker.class)->verdicts[checker.mode];
    checker.is_selected = gdj_is_selected(verdict);
    checker.has_registrar = (checker.is_selected && !gdj_class_has(checker.class, CLASS_ABSTRACT)) ||
                            gdj_standing(checker.roster, checker.class).heir;
    checker.result->script_count += checker.is_selected;
    gdj_check_ambiguity(&checker, &gdj_script(checker.registration, checker.class)->marks);
    count_unknown(&checker, verdict);
    if (gdj_is_missing(verdict))
        gdj_check_missing(&checker, verdict);
    if (gdj_may_have_members(checker.registration, checker.class))
        check_own_members(checker);
    gdj_check_bodies(&checker);
    if (checker.is_selected) {
        gdj_check_indirect(&checker);
        gdj_check_class(&checker);
        check_inherited_members(checker);
    }
}

static Finding syntax_finding(Arena *arena, const SourceUnit *unit, const SyntaxError *error) {
    Oddity oddity = gdj_line_oddity(unit->language, unit->text, error->span.start);
    if (oddity.message)
        return (Finding){.rule = RULE_SYNTAX_ERROR, .span = oddity.span, .message = gdj_str(oddity.message)};
    Str message = gdj_str_format(arena, "%s, so the code here could not be read", error->message);
    return (Finding){.rule = RULE_SYNTAX_ERROR, .span = error->span, .message = message};
}

FileCheck gdj_check_file(const Registration *registration, const Roster *roster, Arena *arena,
                         ProgramFile *file) {
    FileCheck result = {.is_complete = true};
    VEC_EACH (error, file->unit->errors) {
        Finding finding = syntax_finding(arena, file->unit, error);
        // One odd character may cause several errors on its line.
        if (!result.findings.count || gdj_compare_findings(&VEC_LAST(result.findings), &finding) != 0)
            VEC_PUSH(arena, result.findings, finding);
    }
    VEC_EACH (class, file->classes)
        check_class((Checker){.registration = registration,
                              .program = registration->program,
                              .roster = roster,
                              .mode = roster->mode,
                              .arena = arena,
                              .result = &result,
                              .class = *class,
                              .notes = &(ClassNotes){.has_passed_on = false},
                              .owner = *class});
    gdj_sort_findings(&result.findings);
    return result;
}
