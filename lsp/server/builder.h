// Builds the client's projects on saves and on command, one build at a time. See docs/building.md.
#ifndef GDJ_BUILDER_H
#define GDJ_BUILDER_H
#include "lsp/server/handlers.h"

typedef struct Builder Builder;

// `session` need not be complete yet, but must not move.
Builder *gdj_builder_new(Session *session, uv_loop_t *loop);
// Stops any build without a word to the client. The loop must run once more.
void gdj_builder_close(Builder *builder);

// Takes `initializationOptions`, which may be NULL. Settings that come later can never grant trust.
void gdj_builder_initialize(Builder *builder, const cJSON *options);

// Notes that any file or folder may have changed on disk, before the projects have taken the change.
// Whatever is no input of a build is passed over.
void gdj_builder_notice(Builder *builder, Arena *arena, Str identity);
// The same for a file that the client says it has saved. A notice for it may come before or after.
void gdj_builder_notice_save(Builder *builder, Arena *arena, Str identity);

// The names for `executeCommandProvider`, ending in NULL.
extern const char *const gdj_build_commands[];
// Returns at once: false if `name` is none of those.
bool gdj_builder_execute(Builder *builder, Str name);
// `gdjls/trust`
NotificationHandler gdj_on_trust;
#endif
