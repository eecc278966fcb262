// Shows the user that long work is going on, and lets them cancel it.
#ifndef GDJ_PROGRESS_H
#define GDJ_PROGRESS_H
#include "lsp/server/handlers.h"

typedef struct Progress Progress;

// NULL if the client shows no progress; the other two accept that. `on_cancel` may be NULL, and is called at
// most once and never after the end. Every progress must be ended, a cancelled one too, before the session is
// gone.
Progress *gdj_progress_begin(Session *session, Str title, void (*on_cancel)(void *context), void *context);
void gdj_progress_report(Progress *progress, Str message);
void gdj_progress_end(Progress *progress, Str message);

NotificationHandler gdj_on_progress_cancel;
#endif
