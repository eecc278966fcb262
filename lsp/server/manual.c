#include "lsp/server/manual.h"

#include "lsp/server/client.h"

void gdj_add_rule_link(const Session *session, Arena *arena, cJSON *diagnostic, RuleId rule) {
    Str base = gdj_json_text_at(session->client->options, "manualUri");
    if (!session->client->supports.rule_links || !gdj_str_contains(base, STR(":/")))
        return;
    gdj_json_add_string(cJSON_AddObjectToObject(diagnostic, "codeDescription"), "href",
                        gdj_str_format(arena, "%.*s%srules/%s.md", STR_ARG(base),
                                       gdj_str_ends_with(base, STR("/")) ? "" : "/", gdj_rule(rule)->name));
}
