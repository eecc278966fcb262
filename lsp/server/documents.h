// The texts that the client has open.
#ifndef GDJ_DOCUMENTS_H
#define GDJ_DOCUMENTS_H
#include "lsp/server/positions.h"

typedef enum { EXTRA_LENSES, EXTRA_HINTS } Extra;
#define EXTRA_COUNT (EXTRA_HINTS + 1)

typedef struct Document {
    struct Document *next;
    Arena *arena, *text_arena;
    Str uri; // In the client's own spelling.
    Str path, identity;
    int version;
    ClientText content;
    bool needs_project;     // No project has been sought for it yet.
    bool needs_diagnostics; // None have been published since it was opened.
    // Hashes of what the client was given for this text. 0 where it will ask anyway.
    uint64_t shown_extras[EXTRA_COUNT];
} Document;

// The zero value is empty.
typedef struct {
    Document *first; // The one that changed last.
} Documents;

// Replaces any document of that path.
Document *gdj_documents_open(Documents *documents, Str uri, Str path, Str text, Encoding encoding);
// Applies one entry of `contentChanges`. False if it is malformed.
bool gdj_documents_change(Documents *documents, Document *document, const cJSON *change);
void gdj_documents_close(Documents *documents, Document *document);
// Of their names and texts.
Documents gdj_documents_copy(const Documents *documents);
void gdj_documents_free(Documents *documents);

// Both give NULL if there is none.
Document *gdj_document_at(const Documents *documents, Str path);
// Of a file that is open under several names, the one that changed last.
Document *gdj_document_of(const Documents *documents, Str identity);

static inline Str gdj_engine_text(const Document *document) {
    return gdj_str_from(document->content.text, gdj_mark_length(document->content.text));
}
#endif
