// A stay in a game's language server, over pipes.
#ifndef GDJ_VISIT_H
#define GDJ_VISIT_H
#include "tests/bench/figures.h"
#include "tests/support/lsp_client.h"

typedef struct {
    Arena *arena; // The game's.
    LspClient *client;
    int version;
} Visit;

typedef struct {
    uint32_t line, byte;
} Place;

typedef struct {
    const char *uri; // As JSON.
    Str text;
    Place end;
} OpenFile;

// Returns when the server has sent the whole game's diagnostics.
Visit gdj_start_visit(const Game *game);
void gdj_end_visit(Visit *visit);

// The reply, which lasts until the next call with this visit. `*time`, unless NULL, ends with its last byte.
// One that is too large for the client gives NULL, and its time ends with its first byte.
const cJSON *gdj_visit_ask(Visit *visit, const char *method, Str params, double *time);
// Returns the time until the server has sent all that follows from it.
double gdj_visit_tell(Visit *visit, const char *method, Str params);

// Opens the file that an object with a `uri` names.
OpenFile gdj_visit_open(Visit *visit, const cJSON *location);
// Replaces `removed` bytes. Returns as gdj_visit_tell does.
double gdj_visit_type(Visit *visit, const OpenFile *file, Place place, uint32_t removed, const char *typed);

Place gdj_place_in(Arena *arena, Str text, size_t offset);
// `end` is "start" or "end".
Place gdj_place_of(const cJSON *location, const char *end);
#endif
