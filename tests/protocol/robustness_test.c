// Seeded properties: a document stays in step with the client's, and every request gets one reply.
#include "analysis/base/utf8.h"
#include "lsp/server/documents.h"
#include "tests/protocol/capable_editor.h"
#include "tests/support/random.h"

#define PLAYER SOURCES "Player.kt"
#define ANY_OF(array) ((array)[below(COUNT_OF(array))])

TestSuite(protocol_robustness, .init = set_up, .fini = tear_down);

static uint64_t seed = 1;

static uint32_t below(size_t limit) {
    return gdj_random_below(&seed, limit);
}

// The client's text, a character in each piece.
typedef struct {
    const char *escaped, *kept; // As JSON has it, and as the server does.
} Piece;
typedef VEC(Piece) Pieces;

// The lone halves come with a letter, so that two of them never make a pair.
static const Piece pieces[] = {{"a", "a"},
                               {"é", "é"},
                               {"😀", "😀"},
                               {"\\ud83d\\ude00", "😀"},
                               {"\\n", "\n"},
                               {"\\r\\n", "\r\n"},
                               {"\\u0000", "\x1A"},
                               {"\\ud800z", "\xEF\xBF\xBDz"},
                               {"z\\udc00", "z\xEF\xBF\xBD"}};

static Str joined(const Pieces *text, bool is_escaped) {
    StrBuilder all = {.arena = sandbox->arena};
    VEC_EACH (piece, *text)
        gdj_append(&all, gdj_str(is_escaped ? piece->escaped : piece->kept));
    return gdj_built(&all);
}

// At the end of a line or of the text, it may overshoot.
static const char *position_before(const Pieces *text, uint32_t index, Encoding encoding) {
    size_t line = 0, character = 0;
    for (uint32_t i = 0; i < index; i++) {
        Str kept = gdj_str(text->items[i].kept);
        bool ends_line = gdj_str_ends_with(kept, STR("\n"));
        line += ends_line;
        character =
            ends_line ? 0 : character + (encoding == ENCODING_UTF8 ? kept.length : gdj_utf16_length(kept));
    }
    if (index == text->count)
        line += below(2);
    if (index == text->count || strchr(text->items[index].kept, '\n'))
        character += below(3);
    return json("{'line':%zu,'character':%zu}", line, character).data;
}

// Returns the change as JSON.
static Str change_at_random(Pieces *text, Encoding encoding) {
    uint32_t start = below(text->count + 1), end = start + below(4);
    end = end > text->count ? text->count : end;
    Pieces inserted = {0}, next = {0};
    for (uint32_t count = below(4); count; count--)
        VEC_PUSH(sandbox->arena, inserted, ANY_OF(pieces));
    Str sent = json("{'range':{'start':%s,'end':%s},'text':'%s'}", position_before(text, start, encoding),
                    position_before(text, end, encoding), joined(&inserted, true).data);
    for (uint32_t i = 0; i < start; i++)
        VEC_PUSH(sandbox->arena, next, text->items[i]);
    VEC_EACH (piece, inserted)
        VEC_PUSH(sandbox->arena, next, *piece);
    for (uint32_t i = end; i < text->count; i++)
        VEC_PUSH(sandbox->arena, next, text->items[i]);
    *text = next;
    return sent;
}

Test(protocol_robustness, keeps_a_document_in_step) {
    for (Encoding encoding = ENCODING_UTF16; encoding <= ENCODING_UTF8; encoding++) {
        Documents documents = {0};
        Document *document =
            gdj_documents_open(&documents, STR(""), gdj_sandbox_path(sandbox, "A.kt"), STR(""), encoding);
        Pieces text = {0};
        for (int step = 0; step < 1000; step++) {
            Message message = gdj_message_parse(sandbox->arena, change_at_random(&text, encoding));
            cr_assert(gdj_documents_change(&documents, document, message.json));
            cJSON_Delete(message.json);
            cr_assert(gdj_str_equal(document->content.text, joined(&text, false)), "step %d", step);
        }
        gdj_documents_close(&documents, document);
    }
}

static const char *any_position(void) {
    return below(16) ? json("{'line':%u,'character':%u}", below(9), below(40)).data : "{\"line\":-1}";
}

static Str any_params(void) {
    static const char *const odd[] = {"null",
                                      "[]",
                                      "7",
                                      "{}",
                                      "{'textDocument':7,'name':'','query':'','mode':[]}",
                                      "{'command':'gdjls.showUses','arguments':[[]]}"};
    static const char *const paths[] = {PLAYER,       PLAYER,     PLAYER, "build.gradle.kts",
                                        "level.tscn", "Closed.kt"};
    if (below(8) == 0)
        return gdj_str(with_double_quotes(ANY_OF(odd)));
    Str place = json("'textDocument':{'uri':%s},'position':%s", uri(ANY_OF(paths)), any_position());
    return json("{%s,'range':{'start':%s,'end':%s},'context':{'diagnostics':[]},'query':'a','command':'gdjls."
                "show%s','arguments':[{%s}]}",
                place.data, any_position(), any_position(), below(2) ? "Script" : "Uses", place.data);
}

static void type_at_random(int version) {
    static const char *const typed[] = {"@", "@Export ", "\\\"",   "😀",           "\\r\\n", "{",
                                        "}", "private ", "class ", "fun aB() {}", "`"};
    int line = 2 + (int)below(6), character = (int)below(30);
    change(PLAYER, version, edit(line, character, line, character + (int)below(3), ANY_OF(typed)));
}

Test(protocol_robustness, answers_each_request_once) {
    enum { REQUESTS = 1500, REQUESTS_PER_TEXT = 50 };
    static const char *const methods[] = {"textDocument/hover",
                                          "textDocument/codeAction",
                                          "textDocument/codeLens",
                                          "textDocument/inlayHint",
                                          "textDocument/completion",
                                          "textDocument/definition",
                                          "textDocument/references",
                                          "workspace/symbol",
                                          "workspace/executeCommand",
                                          "gdjls/report",
                                          "gdjls/explain",
                                          "gdjls/status",
                                          "none"};
    write_game();
    start_capable("{'changeNotifications':true,'gdjls':{'mode':'automatic'}}");
    open_file("build.gradle.kts", BUILD);
    open_file("level.tscn",
              "[gd_scene format=3]\n[ext_resource type=\"Script\" path=\"res://" PLAYER "\" id=\"1\"]\n"
              "[node name=\"A\" type=\"Node\"]\nscript = ExtResource(\"1\")\nmax_mana = 2\nlost = 1\n");
    int first_id = client->last_id + 1;
    for (int i = 0; i < REQUESTS; i++) {
        if (i % REQUESTS_PER_TEXT == 0)
            open_file(PLAYER,
                      SCRIPT("Player",
                             "@Export var maxMana = 1\n" FAULTY
                             "\n@Register fun go() { call(\"go\") }\nval hit by godot.core.signal0()"));
        if (below(4) == 0)
            type_at_random(i);
        int id = gdj_client_ask(client, ANY_OF(methods), any_params());
        if (below(8) == 0)
            gdj_client_notify(client, "$/cancelRequest", json("{'id':%d}", id));
    }
    cr_assert_not_null(gdj_client_request(client, "none", STR("null")));
    int expected_id = first_id - 1; // That of `initialize`.
    const cJSON *message;
    cJSON_ArrayForEach(message, client->received) {
        if (gdj_json_at(message, "method"))
            continue;
        cr_assert_eq(number_at(message, "id"), expected_id++);
        cr_assert_neq(!gdj_json_at(message, "result"), !gdj_json_at(message, "error"));
    }
    cr_assert_eq(expected_id, first_id + REQUESTS + 1);
    shut_down();
}
