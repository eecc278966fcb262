// Keeps the client's settings current, whichever of the protocol's three ways brings them.
#ifndef GDJ_SERVER_CONFIGURATION_H
#define GDJ_SERVER_CONFIGURATION_H
#include "lsp/server/client.h"
#include "lsp/server/handlers.h"

#define SET_MODE_COMMAND "gdjls.setMode"

extern const ClientSettings gdj_default_settings;

// Takes the settings among the initialization options, and asks for the client's own.
void gdj_start_configuration(Session *session);
NotificationHandler gdj_on_did_change_configuration;
// The command `gdjls.setMode`, whose effect lasts until the setting changes.
RequestHandler gdj_on_set_mode;
#endif
