// Holds each rule's page against the program. README.md says what a page must have.
#include "analysis/rules/pages.h"
#include "analysis/rules/rule_names.h"
#include "tests/manual/example.h"

TestSuite(rule_pages, .init = open_sandbox, .fini = close_sandbox);

enum { LONGEST_SUMMARY = 90 };

static bool has(Str text, const char *format, Str argument) {
    return gdj_str_contains(text, gdj_str_format(sandbox->arena, format, STR_ARG(argument)));
}

static Str section_of(Str page, const char *heading) {
    Str start = gdj_str_format(sandbox->arena, "\n## %s\n\n", heading);
    ptrdiff_t at = gdj_str_find(page, start);
    Str rest = at < 0 ? STR("") : gdj_str_from(page, (size_t)at + start.length);
    ptrdiff_t end = gdj_str_find(rest, STR("\n## "));
    return end < 0 ? rest : gdj_str_slice(rest, 0, (size_t)end);
}

// The findings and the notes, which the caller deletes.
static cJSON *run_section(Example *example, const char *name, Str page, const char *heading) {
    Str section = section_of(page, heading);
    cr_assert(section.length, "%s: there is no section %s", name, heading);
    carry_out(example, section);
    cJSON *document = gdj_command_json(check_example(example));
    // An example in which nothing resolves would have no findings either.
    if (strcmp(heading, "Good") == 0)
        cr_expect_eq(cJSON_GetNumberValue(gdj_json_follow(document, "unknown")), 0,
                     "%s: something in the good example could not be resolved", name);
    cJSON *findings = cJSON_DetachItemFromObject(document, "findings");
    cr_assert_not_null(findings);
    for (cJSON *note; (note = cJSON_DetachItemFromArray(cJSON_GetObjectItem(document, "notes"), 0));)
        cJSON_AddItemToArray(findings, note);
    cJSON_Delete(document);
    return findings;
}

static bool is_info(const cJSON *finding) {
    return gdj_str_is(gdj_json_follow_text(finding, "severity"), "info");
}

static void expect_described(const char *name, Str page, const cJSON *finding) {
    const char *shown = gdj_json_shown(sandbox->arena, finding);
    cr_expect(has(page, "\n**Severity:** %.*s", gdj_json_follow_text(finding, "severity")),
              "%s: the page starts with another severity than %s", name, shown);
    const cJSON *fix;
    cJSON_ArrayForEach(fix, gdj_json_follow(finding, "fixes")) {
        cr_expect(has(section_of(page, "Fixes"), "(%.*s", gdj_json_follow_text(fix, "safety")),
                  "%s: the page lacks a fix of %s", name, shown);
    }
}

static void expect_bad(Example *example, const char *name, Str page) {
    cJSON *findings = run_section(example, name, page, "Bad");
    bool is_found = false;
    const cJSON *finding;
    cJSON_ArrayForEach(finding, findings) {
        Str rule = gdj_json_follow_text(finding, "rule");
        if (gdj_str_is(rule, name)) {
            is_found = true;
            expect_described(name, page, finding);
        } else {
            cr_expect(is_info(finding) || has(page, "`%.*s`", rule), "%s: the bad example also gives %s",
                      name, gdj_json_shown(sandbox->arena, finding));
        }
    }
    cr_expect(is_found, "%s: the bad example gives only %s", name, gdj_json_shown(sandbox->arena, findings));
    cJSON_Delete(findings);
}

static void expect_good(Example *example, const char *name, Str page) {
    cJSON *findings = run_section(example, name, page, "Good");
    const cJSON *finding;
    cJSON_ArrayForEach(finding, findings) {
        cr_expect(is_info(finding) && !gdj_str_is(gdj_json_follow_text(finding, "rule"), name),
                  "%s: the good example gives %s", name, gdj_json_shown(sandbox->arena, finding));
    }
    cJSON_Delete(findings);
}

ParameterizedTestParameters(rule_pages, examples_hold) {
    static RuleId rules[RULE_COUNT];
    for (RuleId rule = 0; rule < RULE_COUNT; rule++)
        rules[rule] = rule;
    return cr_make_param_array(RuleId, rules, RULE_COUNT);
}

ParameterizedTest(const RuleId *rule, rule_pages, examples_hold) {
    const char *name = gdj_rule(*rule)->name;
    Str page = expect_status(0, GDJLS("rule", name)).out;
    cr_assert(page.length, "there is no docs/rules/%s.md", name);
    Example example = start_example();
    expect_bad(&example, name, page);
    expect_good(&example, name, page);
}

Test(rule_pages, say_what_why_and_where) {
    Str index = gdj_input_text(sandbox->arena, "docs/rules.md");
    for (RuleId rule = 0; rule < RULE_COUNT; rule++) {
        const char *name = gdj_rule(rule)->name;
        RulePage page = gdj_page_of_rule(sandbox->arena, rule);
        cr_expect(gdj_str_ends_with(page.summary, STR(".")) && page.summary.length <= LONGEST_SUMMARY,
                  "%s: the summary is no short sentence", name);
        cr_expect(gdj_str_ends_with(page.reason, STR(".")), "%s: Why starts with no whole paragraph", name);
        cr_expect_eq(gdj_str_contains(page.text, STR("Not under `documented`.")),
                     gdj_rule(rule)->basis == BASIS_BUILD, "%s: the page is wrong about `documented`", name);
        cr_expect(has(index, "(rules/%.*s.md)", gdj_str(name)), "%s: docs/rules.md has no link to it", name);
    }
}

Test(rule_pages, are_all_of_rules) {
    StrVec paths = gdj_input_paths(sandbox->arena, "docs/rules/*");
    VEC_EACH (path, paths) {
        RuleId rule;
        cr_expect(gdj_rule_from_name(gdj_str_before_last(gdj_str_after_last(*path, '/'), '.'), &rule),
                  "%s is no rule's page", path->data);
    }
}
