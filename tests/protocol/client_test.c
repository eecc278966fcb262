// Settings, requests to the client, cancellation and links.
#include "analysis/project/disk.h"
#include "lsp/server/uri.h"
#include "tests/protocol/capable_editor.h"

#define PLAYER SOURCES "Player.kt"

TestSuite(protocol_client, .init = set_up_with_game, .fini = tear_down);

static const char *shown_mode(void) {
    news(); // Any question of the server's has now been answered.
    return json("%s", text_at(first_at(result_of("gdjls/report", about(PLAYER)), "modules"), "mode")).data;
}

static const char *section;

static const char *give_section(const cJSON *request) {
    bool wants_section = gdj_str_is(gdj_json_text_at(first_at(request, "params.items"), "section"), "gdjls");
    return wants_section ? section : "null";
}

static void start_asking(const char *first_section) {
    launch(NULL);
    section = first_section;
    client->answer = give_section;
    initialize(json(
        "{'rootUri':%s,'initializationOptions':{'gdjls':{'mode':'automatic'}},'capabilities':{'workspace':"
        "{'configuration':true,'didChangeConfiguration':{'dynamicRegistration':true}}}}",
        uri("")));
}

Test(protocol_client, is_asked_for_its_settings) {
    start_asking("[{\"mode\":\"Explicit\"}]");
    cr_assert(
        gdj_str_starts_with(gdj_str(news()), STR("client/registerCapability\nworkspace/configuration\n")));
    EXPECT_TEXT(shown_mode(), "Explicit");
    section = "[null]";
    gdj_client_notify(client, "workspace/didChangeConfiguration", json("{'settings':null}"));
    EXPECT_TEXT(shown_mode(), "Automatic");
    configure("{'mode':'build'}");
    EXPECT_TEXT(shown_mode(), "Inferred");
    shut_down();
}

Test(protocol_client, is_served_although_it_never_answers) {
    start_asking(NULL);
    gdj_client_send(client, json("{'id':'2','result':[{'mode':'explicit'}]}"));
    EXPECT_TEXT(shown_mode(), "Automatic");
    shut_down();
}

Test(protocol_client, is_served_although_it_answers_with_an_error) {
    start_asking(NULL);
    gdj_client_send(client, json("{'id':2,'error':{'code':-32601,'message':'no'}}"));
    gdj_client_send(client, json("{'id':2,'result':[{'mode':'explicit'}]}"));
    EXPECT_TEXT(shown_mode(), "Automatic");
    shut_down();
}

Test(protocol_client, is_told_once_of_a_bad_setting_which_changes_nothing) {
    start_capable("null");
    configure("{'mode':'explicit'}");
    news();
    for (int i = 0; i < 2; i++)
        configure("{'mode':'infered','onSave':7,'codeLens':'no','inlayHint':true,'trace':{'server':'off'}}");
    EXPECT_NEWS(
        "window/showMessage 1: gdjls: the setting gdjls.mode is ignored: unknown value `infered`; the "
        "nearest is "
        "`inferred` (of build, explicit, inferred, automatic)\n"
        "window/showMessage 1: gdjls: the setting gdjls.onSave is ignored: it must be a string, such as "
        "`manual`\n"
        "window/showMessage 1: gdjls: the setting gdjls.codeLens is ignored: it must be true or false\n"
        "window/showMessage 1: gdjls: the setting gdjls.inlayHint is ignored: unknown key `inlayHint`; the "
        "nearest "
        "is `inlayHints` (of mode, onSave, codeLens, inlayHints)\n");
    EXPECT_TEXT(shown_mode(), "Explicit");
    shut_down();
}

Test(protocol_client, keeps_a_commands_mode_until_the_setting_changes) {
    start_capable("{'gdjls':{'mode':'explicit'}}");
    result_of("workspace/executeCommand", json("{'command':'gdjls.setMode','arguments':['build']}"));
    configure("{'mode':'explicit','codeLens':false}");
    EXPECT_TEXT(shown_mode(), "Inferred");
    configure("{'mode':'automatic'}");
    EXPECT_TEXT(shown_mode(), "Automatic");
    cr_assert_eq(
        error_code_of("workspace/executeCommand", json("{'command':'gdjls.setMode','arguments':[1]}")),
        ERROR_INVALID_PARAMS);
    shut_down();
}

Test(protocol_client, gets_one_reply_to_a_request_that_it_cancels) {
    static const char *const bodies[] = {
        "{'id':'a','method':'gdjls/report'}",  "{'id':70,'method':'gdjls/report'}",
        "{'id':'70','method':'gdjls/report'}", "{'method':'$/cancelRequest','params':{'id':'a'}}",
        "{'method':'$/cancelRequest'}",        "{'method':'$/cancelRequest','params':{'id':70}}"};
    start_capable("null");
    news();
    StrBuilder burst = {.arena = sandbox->arena};
    for (size_t i = 0; i < COUNT_OF(bodies); i++)
        gdj_append_format(&burst, "Content-Length: %zu\r\n\r\n%s", strlen(bodies[i]),
                          with_double_quotes(bodies[i]));
    gdj_client_send_bytes(client, gdj_built(&burst)); // A write this small reaches a pipe whole.
    cr_assert_eq(number_at(gdj_client_receive(client), "error.code"), ERROR_CANCELLED);
    cr_assert_eq(number_at(gdj_client_receive(client), "error.code"), ERROR_CANCELLED);
    cr_assert_not_null(gdj_json_at(gdj_client_receive(client), "result.modules"));
    gdj_client_notify(client, "$/cancelRequest", json("{'id':'70'}"));
    catch_up();
    cr_assert_eq(cJSON_GetArraySize(client->received), 4);
    shut_down();
}

static const cJSON *link_with(const char *options) {
    start_capable(options);
    open_file(PLAYER, SCRIPT("Player", FAULTY));
    return gdj_json_at(diagnostics_of(PLAYER)->child, "codeDescription");
}

Test(protocol_client, gets_links_only_to_a_manual_that_it_names) {
    cr_assert_null(link_with("null"));
    shut_down();
    Str manual = gdj_uri_of_path(sandbox->arena, gdj_path_absolute(sandbox->arena, STR("docs")));
    Str link = gdj_json_text_at(link_with(json("{'manualUri':'%s'}", manual.data).data), "href"), page;
    cr_assert_null(gdj_read_file(sandbox->arena, gdj_path_of_uri(sandbox->arena, link), &page));
    cr_assert(gdj_str_starts_with(page, STR("# non-public-member\n")));
    shut_down();
}
