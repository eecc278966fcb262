// Completion inside the string arguments that name something of Godot's.
#ifndef GDJ_STRING_COMPLETION_H
#define GDJ_STRING_COMPLETION_H
#include "lsp/server/session.h"

// Appends a `CompletionItem` to the array `items` for each thing that the string at `offset` may name.
// `offset` is the engine's, without a byte order mark. Returns whether typing on could bring others.
bool gdj_add_string_completions(const Session *session, Arena *arena, const Document *document,
                                uint32_t offset, cJSON *items);
#endif
