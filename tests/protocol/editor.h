// A pretend editor for the protocol tests: a sandbox, and the real server started on it.
//
// JSON is written with ' for ". What the server sends unasked is compared as lines of text:
//
//     src/Player.kt@3: 4:18-4:22 1 non-public-member    path@version: line:character, severity, code
//     src/Enemy.kt:                                     no diagnostics
//     window/showMessage 1: text
//     $/progress                                        any other message
#ifndef GDJ_EDITOR_H
#define GDJ_EDITOR_H
#include "lsp/server/message.h"
#include "tests/support/lsp_client.h"
#include "tests/support/sandbox.h"

#include <criterion/criterion.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>

#define SOURCES "src/main/kotlin/"
#define IMPORTS "import godot.annotation.*\nimport godot.api.Node\n"
// The members start on line 3, counted from 0.
#define SCRIPT(name, members) IMPORTS "@Script class " name " : Node() {\n" members "\n}\n"
#define SOUND "@Export var mana = 1"
#define FAULTY "@Export private var mana = 1"
#define FAULT " 3:20-3:24 2 non-public-member\n"
// Without a build the target is `documented`, where it is an error.
#define LOOSE_FAULT " 3:20-3:24 1 non-public-member\n"
#define BUILD_SCRIPT(version) "plugins { id(\"com.utopia-rise.godot-kotlin-jvm\") version \"" version "\" }\n"
#define BUILD BUILD_SCRIPT("0.17.1-4.7.2")

static Sandbox *sandbox;
static LspClient *client;

static inline void set_up(void) {
    cr_assert_not_null(getenv("GDJLS"), "GDJLS must name the binary");
    sandbox = gdj_sandbox_new();
}

// The status also shows a leak or a fault that a sanitizer found.
static inline void expect_clean_exit(void) {
    int status = gdj_client_stop(client);
    client = NULL;
    cr_assert_eq(status, 0);
}

static inline void shut_down(void) {
    cr_assert_not_null(gdj_json_at(gdj_client_request(client, "shutdown", STR("null")), "result"));
    expect_clean_exit();
}

static inline void tear_down(void) {
    if (client)
        gdj_client_stop(client);
    gdj_sandbox_free(sandbox);
}

static inline const char *with_double_quotes(const char *text) {
    char *changed = (char *)gdj_str_copy(sandbox->arena, gdj_str(text)).data;
    for (char *quote = changed; (quote = strchr(quote, '\''));)
        *quote = '"';
    return changed;
}

// Only the quotes of `format` are changed, not those of the arguments.
PRINTF_LIKE(1) static inline Str json(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    Str text = gdj_str_format_list(sandbox->arena, with_double_quotes(format), arguments);
    va_end(arguments);
    return text;
}

static inline void write_file(const char *path, const char *text) {
    gdj_sandbox_write(sandbox, path, gdj_str(text));
}

// In one step. A running server that met the file empty, while the test was held up, would act on that.
static inline void replace_file(const char *path, const char *text) {
    write_file(".saving", text);
    gdj_sandbox_move(sandbox, ".saving", path);
}

static inline void write_game(void) {
    write_file("project.godot", "");
    write_file("build.gradle.kts", BUILD);
    write_file(SOURCES "Player.kt", SCRIPT("Player", SOUND));
}

static inline void set_up_with_game(void) {
    set_up();
    write_game();
}

// As JSON. `path` is not encoded.
static inline const char *uri(const char *path) {
    return json("'file://%s/%s'", sandbox->root.data, path).data;
}

// `flag` may be NULL.
static inline void launch(const char *flag) {
    client = gdj_client_start((const char *[]){getenv("GDJLS"), "server", flag, NULL});
    cr_assert_not_null(client);
}

static inline const cJSON *initialize(Str params) {
    const cJSON *result = gdj_json_at(gdj_client_request(client, "initialize", params), "result");
    cr_assert_not_null(result);
    gdj_client_notify(client, "initialized", STR("{}"));
    return result;
}

// With no `root`, rootUri is null.
static inline void start(const char *root) {
    launch(NULL);
    initialize(json("{'processId':null,'rootUri':%s,'capabilities':{}}", root ? uri(root) : "null"));
}

// All that happens until it resumes, it meets in one turn.
static inline void stop_server(void) {
    cr_assert_eq(kill(client->process, SIGSTOP), 0);
    cr_assert_eq(waitpid(client->process, &(int){0}, WUNTRACED), client->process);
}

static inline void resume_server(void) {
    cr_assert_eq(kill(client->process, SIGCONT), 0);
}

static inline void open_file(const char *path, const char *text) {
    gdj_client_notify(client, "textDocument/didOpen",
                      json("{'textDocument':{'uri':%s,'languageId':'plaintext','version':1,'text':%s}}",
                           uri(path), gdj_quoted(sandbox->arena, gdj_str(text))));
}

static inline void notify_of(const char *method, const char *path) {
    gdj_client_notify(client, method, json("{'textDocument':{'uri':%s}}", uri(path)));
}

static inline void tell_of_change(const char *path) {
    gdj_client_notify(client, "workspace/didChangeWatchedFiles",
                      json("{'changes':[{'uri':%s,'type':2}]}", uri(path)));
}

// `text` is the inside of a JSON string.
static inline Str edit(int line, int character, int end_line, int end_character, const char *text) {
    return json("{'range':{'start':{'line':%d,'character':%d},'end':{'line':%d,'character':%d}},'text':'%s'}",
                line, character, end_line, end_character, text);
}

static inline Str change_params(const char *path, int version, Str changes) {
    return json("{'textDocument':{'uri':%s,'version':%d},'contentChanges':[%s]}", uri(path), version,
                changes.data);
}

static inline void change(const char *path, int version, Str changes) {
    gdj_client_notify(client, "textDocument/didChange", change_params(path, version, changes));
}

static inline int number_at(const cJSON *object, const char *keys) {
    const cJSON *number = gdj_json_at(object, keys);
    cr_assert(cJSON_IsNumber(number), "%s is not a number", keys);
    return number->valueint;
}

static inline const char *range_text(const cJSON *holder) {
    return json("%d:%d-%d:%d", number_at(holder, "range.start.line"),
                number_at(holder, "range.start.character"), number_at(holder, "range.end.line"),
                number_at(holder, "range.end.character"))
        .data;
}

static inline void append_without(StrBuilder *lines, Str text, Str unwanted) {
    ptrdiff_t at = gdj_str_find(text, unwanted);
    gdj_append(lines, at < 0 ? text : gdj_str_slice(text, 0, (size_t)at));
    gdj_append(lines, at < 0 ? STR("") : gdj_str_from(text, (size_t)at + unwanted.length));
}

static inline void append_publication(StrBuilder *lines, const cJSON *params) {
    append_without(lines, gdj_json_text_at(params, "uri"), json("file://%s/", sandbox->root.data));
    if (gdj_json_at(params, "version"))
        gdj_append_format(lines, "@%d", number_at(params, "version"));
    gdj_append_char(lines, ':');
    const cJSON *diagnostic, *diagnostics = gdj_json_at(params, "diagnostics");
    cJSON_ArrayForEach(diagnostic, diagnostics) {
        cr_assert(gdj_str_is(gdj_json_text_at(diagnostic, "source"), "gdjls"));
        cr_assert_gt(gdj_json_text_at(diagnostic, "message").length, 0);
        gdj_append_format(lines, " %s %d %s", range_text(diagnostic), number_at(diagnostic, "severity"),
                          gdj_json_text_at(diagnostic, "code").data);
    }
}

// Nearly every game here is unbuilt, and the tests of freshness look at the note that says so.
static inline bool is_routine(const cJSON *message) {
    return gdj_str_is(gdj_json_text_at(message, "method"), "window/logMessage") &&
           gdj_str_contains(gdj_json_text_at(message, "params.message"), STR("the game has not been built"));
}

// The notifications received since the last call.
static inline const char *take_news(void) {
    StrBuilder lines = {.arena = sandbox->arena};
    for (cJSON *message; (message = cJSON_DetachItemFromArray(client->received, 0)); cJSON_Delete(message)) {
        Str method = gdj_json_text_at(message, "method");
        if (is_routine(message))
            continue;
        if (gdj_str_is(method, "textDocument/publishDiagnostics")) {
            append_publication(&lines, gdj_json_at(message, "params"));
        } else if (!gdj_json_at(message, "params.type")) {
            gdj_append(&lines, method);
        } else {
            gdj_append_format(&lines, "%s %d: ", method.data, number_at(message, "params.type"));
            append_without(&lines, gdj_json_text_at(message, "params.message"), sandbox->root);
        }
        gdj_append(&lines, method.length ? STR("\n") : STR(""));
    }
    return gdj_built(&lines).data;
}

// Receives all that the messages so far have caused: any request, even an unknown one, is answered only after
// that.
static inline void catch_up(void) {
    cr_assert_not_null(gdj_client_request(client, "test/barrier", STR("null")));
}

static inline const char *news(void) {
    catch_up();
    return take_news();
}

// The next notification, for what a watcher causes.
static inline const char *next_news(void) {
    const cJSON *message;
    do
        cr_assert_not_null(message = gdj_client_receive(client));
    while (is_routine(message));
    return take_news();
}

#define EXPECT_TEXT(actual, expected)                                                                        \
    do {                                                                                                     \
        const char *actual_text = (actual);                                                                  \
        cr_assert_str_eq(actual_text, expected, "got\n%s\nexpected\n%s", actual_text, expected);             \
    } while (0)
#define EXPECT_NEWS(expected) EXPECT_TEXT(news(), expected)
#endif
