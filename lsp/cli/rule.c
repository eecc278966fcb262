// `gdjls rule`
#include "analysis/rules/pages.h"
#include "analysis/rules/rule_names.h"
#include "lsp/cli/commands.h"
#include "lsp/cli/findings.h"

static cJSON *rule_json(Arena *arena, RuleId rule) {
    RulePage page = gdj_page_of_rule(arena, rule);
    cJSON *object = cJSON_CreateObject();
    cJSON_AddStringToObject(object, "name", gdj_rule(rule)->name);
    gdj_json_add_string(object, "summary", page.summary);
    gdj_json_add_string(object, "page", page.text);
    return object;
}

static void print_list(Printer *out) {
    enum { SUMMARY_COLUMN = 27 };
    for (RuleId rule = 0; rule < RULE_COUNT; rule++) {
        gdj_print(out, STYLE_STRONG, "%s", gdj_rule(rule)->name);
        gdj_print_gap(out, SUMMARY_COLUMN);
        gdj_print(out, STYLE_PLAIN, "%s", gdj_page_of_rule(out->arena, rule).summary.data);
        gdj_end_line(out);
    }
}

static void print_list_json(Printer *out) {
    cJSON *document = cJSON_CreateObject(), *rules = cJSON_AddArrayToObject(document, "rules");
    for (RuleId rule = 0; rule < RULE_COUNT; rule++)
        cJSON_AddItemToArray(rules, rule_json(out->arena, rule));
    gdj_print_json(out, document);
}

int gdj_run_rule(const Arguments *arguments, Printer *out) {
    RuleId rule;
    if (!arguments->name.data) {
        (arguments->format == FORMAT_JSON ? print_list_json : print_list)(out);
    } else if (!gdj_rule_from_name(arguments->name, &rule)) {
        gdj_complain(out->arena, "%s", gdj_unknown_rule_message(out->arena, arguments->name).data);
        return EXIT_TROUBLE;
    } else if (arguments->format == FORMAT_JSON) {
        gdj_print_json(out, rule_json(out->arena, rule));
    } else {
        Str text = gdj_page_of_rule(out->arena, rule).text;
        fwrite(text.data, 1, text.length, out->stream);
    }
    return 0;
}
