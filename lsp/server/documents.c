#include "lsp/server/documents.h"

#include "analysis/project/disk.h"
#include "lsp/server/message.h"

enum { PAIR_BYTES = 4 };

static void unlink_document(Documents *documents, const Document *document) {
    Document **link = &documents->first;
    while (*link != document)
        link = &(*link)->next;
    *link = document->next;
}

static void put_first(Documents *documents, Document *document) {
    document->next = documents->first;
    documents->first = document;
}

// The pieces may point into the text that they replace.
static void set_text(Document *document, const Str *pieces, size_t count) {
    Arena *arena = gdj_arena_new();
    size_t length = 0;
    for (size_t i = 0; i < count; i++)
        length += pieces[i].length;
    char *text = gdj_arena_alloc(arena, length + 1), *end = text;
    for (size_t i = 0; i < count; end += pieces[i++].length)
        memcpy(end, pieces[i].data, pieces[i].length);
    document->content = gdj_client_text(arena, (Str){text, length}, document->content.encoding);
    gdj_arena_free(document->text_arena);
    document->text_arena = arena;
    memset(document->shown_extras, 0, sizeof document->shown_extras);
}

Document *gdj_documents_open(Documents *documents, Str uri, Str path, Str text, Encoding encoding) {
    Document *replaced = gdj_document_at(documents, path);
    if (replaced)
        gdj_documents_close(documents, replaced);
    Arena *arena = gdj_arena_new();
    Document *document = NEW(arena, Document);
    *document = (Document){.arena = arena,
                           .uri = gdj_str_copy(arena, uri),
                           .path = gdj_str_copy(arena, path),
                           .identity = gdj_identity_of(arena, path),
                           .content.encoding = encoding,
                           .needs_project = true,
                           .needs_diagnostics = true};
    set_text(document, &text, 1);
    put_first(documents, document);
    return document;
}

// The client keeps the other half of a split pair, so something one unit long must stand for it.
static Str remaining_half(Place place) {
    return place.splits_pair ? STR("\xEF\xBF\xBD") : STR("");
}

// A range that runs backwards means the text between its ends, as in the protocol's reference implementation.
static bool replace_range(Document *document, const cJSON *range, Str replacement) {
    Place from, to;
    if (!gdj_read_position(&document->content, gdj_json_at(range, "start"), &from) ||
        !gdj_read_position(&document->content, gdj_json_at(range, "end"), &to))
        return false;
    bool runs_backwards = to.offset + to.splits_pair < from.offset + from.splits_pair;
    Place start = runs_backwards ? to : from, end = runs_backwards ? from : to;
    Str text = document->content.text;
    Str pieces[] = {gdj_str_slice(text, 0, start.offset), remaining_half(start), replacement,
                    remaining_half(end), gdj_str_from(text, end.offset + (end.splits_pair ? PAIR_BYTES : 0))};
    set_text(document, pieces, COUNT_OF(pieces));
    return true;
}

bool gdj_documents_change(Documents *documents, Document *document, const cJSON *change) {
    const cJSON *range = gdj_json_at(change, "range");
    Str text = gdj_json_text_at(change, "text");
    if (!text.data)
        return false;
    unlink_document(documents, document);
    put_first(documents, document);
    if (range && !cJSON_IsNull(range))
        return replace_range(document, range, text);
    set_text(document, &text, 1);
    return true;
}

void gdj_documents_close(Documents *documents, Document *document) {
    unlink_document(documents, document);
    gdj_arena_free(document->text_arena);
    gdj_arena_free(document->arena);
}

Documents gdj_documents_copy(const Documents *documents) {
    Documents copy = {0};
    Document **link = &copy.first;
    for (const Document *each = documents->first; each; each = each->next, link = &(*link)->next)
        *link = gdj_documents_open(&(Documents){0}, each->uri, each->path, each->content.text,
                                   each->content.encoding);
    return copy;
}

void gdj_documents_free(Documents *documents) {
    while (documents->first)
        gdj_documents_close(documents, documents->first);
}

Document *gdj_document_at(const Documents *documents, Str path) {
    Document *document = documents->first;
    while (document && !gdj_str_equal(document->path, path))
        document = document->next;
    return document;
}

Document *gdj_document_of(const Documents *documents, Str identity) {
    Document *document = documents->first;
    while (document && !gdj_str_equal(document->identity, identity))
        document = document->next;
    return document;
}
