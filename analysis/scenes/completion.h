// What a string argument may name: nodes, files, input actions, methods and signals.
#ifndef GDJ_COMPLETION_H
#define GDJ_COMPLETION_H
#include "analysis/workspace/workspace.h"

typedef enum {
    OFFER_NODE,
    OFFER_FILE,
    OFFER_FOLDER,
    OFFER_ACTION,
    OFFER_METHOD,
    OFFER_SIGNAL,
} OfferKind;

typedef struct {
    OfferKind kind;
    Str value;
    Str text; // The value as the language writes it between quotes.
    Str detail;
} Offer;

typedef struct {
    Span replaced;
    VEC(Offer) offers; // The likeliest first.
    bool is_partial;   // Typing on may bring others.
} StringCompletion;

// For a cursor in the source at `path`. It clears the program's scratch.
StringCompletion gdj_complete_string(Arena *arena, Workspace *workspace, Str path, uint32_t offset);
#endif
