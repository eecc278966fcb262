#include "analysis/rules/filter.h"

#include "analysis/base/nearest.h"
#include "analysis/project/configuration.h"
#include "analysis/rules/ignore_comments.h"
#include "analysis/rules/rule_names.h"

// A level is a severity, or one of these.
enum { LEVEL_OFF = SEVERITY_INFO + 1, LEVEL_COUNT, LEVEL_UNSET = LEVEL_COUNT };

typedef struct {
    Arena *arena; // The result's.
    Arena *scratch;
    const SourceUnit *unit;
    FileCheck *check;
    uint8_t levels[RULE_COUNT];
    bool *is_silenced; // For each unfiltered finding.
    uint32_t
        silenced_from[RULE_COUNT]; // By rule: one past the start of the last reach in which it was found.
} Filter;

static Str level_name(int level) {
    return level == LEVEL_OFF ? STR("off") : gdj_str(gdj_severity_name((Severity)level));
}

static uint8_t level_from_name(Str name) {
    uint8_t level = 0;
    while (level < LEVEL_COUNT && !gdj_str_equal_ignoring_case(name, level_name(level)))
        level++;
    return level;
}

static void set_level(Filter *filter, Str name, uint8_t level) {
    RuleId rule;
    if (gdj_rule_from_name(name, &rule))
        filter->levels[rule] = level;
}

// A selection must not let a file that could not be read pass for clean.
static void keep_selected(Filter *filter, const StrVec *names) {
    for (RuleId rule = 0; rule < RULE_COUNT; rule++) {
        bool is_selected = gdj_paths_include(names, gdj_str(gdj_rule(rule)->name));
        if (is_selected && filter->levels[rule] == LEVEL_OFF)
            filter->levels[rule] = LEVEL_UNSET;
        else if (!is_selected && !gdj_is_about_reading(rule))
            filter->levels[rule] = LEVEL_OFF;
    }
}

static void set_levels(Filter *filter, const Configuration *configuration, Str path) {
    VEC_EACH (entry, configuration->severities)
        set_level(filter, entry->rule.text, level_from_name(entry->severity.text));
    if (configuration->selected_rules.count)
        keep_selected(filter, &configuration->selected_rules);
    VEC_EACH (name, configuration->ignored_rules)
        set_level(filter, *name, LEVEL_OFF);
    VEC_EACH (pattern, configuration->per_file_ignores)
        if (gdj_glob_covers(&pattern->glob, path))
            VEC_EACH (rule, pattern->rules)
                set_level(filter, rule->text, LEVEL_OFF);
    if (gdj_is_excluded(configuration, path))
        memset(filter->levels, LEVEL_OFF, sizeof filter->levels);
}

static void keep(Filter *filter, Finding finding) {
    uint8_t level = filter->levels[finding.rule];
    if (level == LEVEL_OFF)
        return;
    finding.severity = level == LEVEL_UNSET ? finding.severity : (Severity)level;
    VEC_PUSH(filter->arena, filter->check->findings, finding);
}

static void report_unused(Filter *filter, Span span, Str message) {
    if (filter->check->is_complete)
        keep(filter, (Finding){.rule = RULE_UNUSED_IGNORE,
                               .severity = SEVERITY_WARNING,
                               .span = span,
                               .message = gdj_str_copy(filter->arena, message)});
}

// Returns whether there was anything to silence.
static bool silence(Filter *filter, RuleId rule, Span reach) {
    // A long line may have thousands of comments, all with one reach.
    if (filter->silenced_from[rule] == reach.start + 1)
        return true;
    const Findings *findings = &filter->check->unfiltered;
    bool has_any = false;
    VEC_EACH (finding, gdj_findings_within(findings, reach))
        if (finding->rule == rule)
            has_any = filter->is_silenced[finding - findings->items] = true;
    filter->silenced_from[rule] = has_any ? reach.start + 1 : 0;
    return has_any;
}

// A finding may be missing only because its code could not be read, or its types resolved. A survey's
// findings come and go with other files.
static bool would_have_found(const Filter *filter, RuleId rule) {
    return gdj_rule(rule)->basis != BASIS_SURVEY && filter->levels[rule] != LEVEL_OFF &&
           filter->unit->errors.count == 0 && !filter->check->may_fail;
}

// Returns what is wrong with naming this rule here, or nothing.
static Str apply_name(Filter *filter, Str name, Span reach) {
    RuleId rule;
    if (!gdj_rule_from_name(name, &rule))
        return gdj_unknown_rule_message(filter->scratch, name);
    if (gdj_is_about_reading(rule))
        return gdj_str_format(filter->scratch, "a comment cannot silence `%.*s`; remove it", STR_ARG(name));
    if (rule == RULE_UNUSED_IGNORE || silence(filter, rule, reach) || !would_have_found(filter, rule))
        return STR("");
    return gdj_str_format(filter->scratch, "there is no `%.*s` finding here to silence; remove it",
                          STR_ARG(name));
}

static void apply_comment(Filter *filter, const IgnoreComment *comment) {
    if (comment->names.count == 0)
        report_unused(filter, comment->span,
                      STR("this comment silences nothing; write it as `gdjls: ignore[rule]`"));
    bool may_be_unused = false;
    VEC_EACH (name, comment->names)
        may_be_unused |=
            gdj_str_is(gdj_span_text(filter->unit->text, *name), gdj_rule(RULE_UNUSED_IGNORE)->name);
    VEC_EACH (name, comment->names) {
        Str fault = apply_name(filter, gdj_span_text(filter->unit->text, *name), comment->reach);
        if (fault.length && !may_be_unused)
            report_unused(filter, *name, fault);
    }
}

static IgnoreComments read_comments(const Filter *filter) {
    bool are_too_many = false;
    IgnoreComments comments = gdj_ignore_comments(filter->scratch, filter->unit, &are_too_many);
    if (are_too_many) {
        *filter->check = gdj_check_unreadable_file(filter->arena, "it has more than 50,000 ignores");
        filter->check->unfiltered = filter->check->findings;
    }
    return comments;
}

void gdj_filter_findings(Arena *arena, const Configuration *configuration, Str path, const SourceUnit *unit,
                         FileCheck *check) {
    bool has_comments = gdj_may_have_ignore_comments(unit);
    if (has_comments)
        gdj_sort_findings(&check->findings);
    check->unfiltered = check->findings;
    if (!has_comments && !(configuration && check->findings.count))
        return;
    Filter filter = {.arena = arena, .scratch = gdj_arena_new(), .unit = unit, .check = check};
    IgnoreComments comments = has_comments ? read_comments(&filter) : (IgnoreComments){0};
    Findings all = check->unfiltered;
    filter.is_silenced = NEW_ARRAY(filter.scratch, bool, all.count);
    memset(filter.levels, LEVEL_UNSET, sizeof filter.levels);
    if (configuration)
        set_levels(&filter, configuration, path);
    check->findings = (Findings){0};
    VEC_EACH (comment, comments)
        apply_comment(&filter, comment);
    for (uint32_t i = 0; i < all.count; i++)
        if (!filter.is_silenced[i])
            keep(&filter, all.items[i]);
    gdj_sort_findings(&check->findings);
    gdj_arena_free(filter.scratch);
}

static void check_rule_name(Arena *arena, Setting name, Mistake *first) {
    RuleId rule;
    if (first->message.length == 0 && !gdj_rule_from_name(name.text, &rule))
        *first = (Mistake){name.origin, gdj_unknown_rule_message(arena, name.text)};
}

static void check_level_name(Arena *arena, Setting name, Mistake *first) {
    if (first->message.length || level_from_name(name.text) != LEVEL_UNSET)
        return;
    StrVec names = {0};
    for (int level = 0; level < LEVEL_COUNT; level++)
        VEC_PUSH(arena, names, level_name(level));
    *first = (Mistake){name.origin, gdj_unknown_name_message(arena, "severity", name.text, &names)};
}

Mistake gdj_configuration_mistake(Arena *arena, const Project *project) {
    Mistake first = project->mistake;
    VEC_EACH (configuration, project->configurations) {
        VEC_EACH (entry, (*configuration)->severities) {
            check_rule_name(arena, entry->rule, &first);
            check_level_name(arena, entry->severity, &first);
        }
        VEC_EACH (pattern, (*configuration)->per_file_ignores)
            VEC_EACH (rule, pattern->rules)
                check_rule_name(arena, *rule, &first);
    }
    return first;
}
