#include "lsp/server/commands.h"

#include "lsp/server/builder.h"
#include "lsp/server/configuration.h"
#include "lsp/server/lenses.h"

static const struct {
    const char *name;
    RequestHandler *handler;
} commands[] = {
    {SET_MODE_COMMAND, gdj_on_set_mode},
    {SHOW_SCRIPT_COMMAND, gdj_on_show_script},
    {SHOW_USES_COMMAND, gdj_on_show_uses},
};

cJSON *gdj_command_names_json(void) {
    cJSON *names = cJSON_CreateArray();
    for (const char *const *name = gdj_build_commands; *name; name++)
        cJSON_AddItemToArray(names, cJSON_CreateString(*name));
    for (size_t i = 0; i < COUNT_OF(commands); i++)
        cJSON_AddItemToArray(names, cJSON_CreateString(commands[i].name));
    return names;
}

cJSON *gdj_on_execute_command(Session *session, Arena *arena, const cJSON *params) {
    Str name = gdj_json_text_at(params, "command");
    for (size_t i = 0; i < COUNT_OF(commands); i++)
        if (gdj_str_is(name, commands[i].name))
            return commands[i].handler(session, arena, params);
    return gdj_builder_execute(session->builder, name) ? cJSON_CreateNull() : NULL;
}
