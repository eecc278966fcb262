// Inlay hints: Godot's names, where they differ from the source's.
#ifndef GDJ_INLAYS_H
#define GDJ_INLAYS_H
#include "lsp/server/session.h"

// Those on the lines that `range` touches.
cJSON *gdj_inlays_json(const Session *session, Arena *arena, const Document *document, Span range);
#endif
