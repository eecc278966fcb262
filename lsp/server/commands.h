// The commands of `workspace/executeCommand`.
#ifndef GDJ_SERVER_COMMANDS_H
#define GDJ_SERVER_COMMANDS_H
#include "lsp/server/handlers.h"

cJSON *gdj_command_names_json(void);
RequestHandler gdj_on_execute_command;
#endif
