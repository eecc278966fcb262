// Code lenses, and the commands behind them.
#ifndef GDJ_LENSES_H
#define GDJ_LENSES_H
#include "lsp/server/handlers.h"

#define SHOW_SCRIPT_COMMAND "gdjls.showScript"
#define SHOW_USES_COMMAND "gdjls.showUses"

cJSON *gdj_lenses_json(const Session *session, Arena *arena, const Document *document);
RequestHandler gdj_on_show_script, gdj_on_show_uses;
#endif
