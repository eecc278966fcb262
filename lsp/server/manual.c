#include "lsp/server/manual.h"

#include "lsp/server/client.h"

const char *gdj_rule_page(RuleId rule) {
    // Each describes the rules of the table from this one on.
    static const struct {
        RuleId first;
        const char *page;
    } pages[] = {{RULE_MODE_MISMATCH, "modes.md"},
                 {RULE_UNREADABLE_SCENE, "scenes.md"},
                 {RULE_COMPILE_ERROR, "compile-errors.md"},
                 {RULE_UNBOUND_SCRIPT, "freshness.md"}};
    for (size_t i = 0; i < COUNT_OF(pages); i++)
        if (rule >= pages[i].first)
            return pages[i].page;
    return "rules.md";
}

void gdj_add_rule_link(const Session *session, Arena *arena, cJSON *diagnostic, RuleId rule) {
    Str base = gdj_json_text_at(session->client->options, "manualUri");
    if (!session->client->supports.rule_links || !gdj_str_contains(base, STR(":/")))
        return;
    gdj_json_add_string(cJSON_AddObjectToObject(diagnostic, "codeDescription"), "href",
                        gdj_str_format(arena, "%.*s%s%s", STR_ARG(base),
                                       gdj_str_ends_with(base, STR("/")) ? "" : "/", gdj_rule_page(rule)));
}
