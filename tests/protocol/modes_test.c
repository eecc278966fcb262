#include "tests/protocol/capable_editor.h"

#define PLAYER SOURCES "Player.kt"
#define SCRIPT_PATH "build.gradle.kts"
#define XML ".idea/workspace.xml"
#define INTELLIJ(mode)                                                                                       \
    "<project><component name=\"GodotKotlinRegistrationSettings\"><option name=\"mode\" value=\"" mode       \
    "\" /></component></project>"

static void set_up_game(void) {
    set_up();
    write_game();
    write_file(PLAYER, SCRIPT("Player", "override fun _ready() {}"));
}

TestSuite(protocol_modes, .init = set_up_game, .fini = tear_down);

static const cJSON *with_code(const cJSON *diagnostics, const char *code) {
    const cJSON *diagnostic;
    cJSON_ArrayForEach(diagnostic, diagnostics) {
        if (strcmp(text_at(diagnostic, "code"), code) == 0)
            return diagnostic;
    }
    return NULL;
}

static const cJSON *mismatch(void) {
    return with_code(diagnostics_of(SCRIPT_PATH), "mode-mismatch");
}

// For what a watcher causes. NULL stands for no mismatch.
static void await_mismatch(const char *piece) {
    while (piece ? !mismatch() || !strstr(text_at(mismatch(), "message"), piece) : mismatch() != NULL)
        cr_assert_not_null(gdj_client_receive(client));
}

Test(protocol_modes, follows_the_setting_and_the_unsaved_script) {
    start_capable("null");
    cr_assert_null(mismatch());
    configure("{'mode':'explicit'}");
    EXPECT_TEXT(text_at(mismatch(), "message"),
                "`gdjls.mode` is Explicit, but the build uses Inferred; only the build "
                "registers `Player._ready`; set one to the other");
    EXPECT_TEXT(place_text(gdj_json_at(first_at(mismatch(), "relatedInformation"), "location")),
                "Player.kt 3:13-3:19");
    EXPECT_TEXT(range_text(with_code(diagnostics_of(PLAYER), "mode-difference")), "3:13-3:19");
    open_file(SCRIPT_PATH, BUILD "godot { annotationProcessingMode = AnnotationProcessingMode.Explicit }");
    cr_assert_null(mismatch());
    cr_assert_null(with_code(diagnostics_of(PLAYER), "mode-difference"));
    shut_down();
}

Test(protocol_modes, offers_to_set_either_side) {
    start_capable("{'gdjls':{'mode':'explicit'}}");
    open_file(SCRIPT_PATH, BUILD);
    const cJSON *action =
        result_of("textDocument/codeAction",
                  json("{'textDocument':{'uri':%s},'context':{'diagnostics':[]},"
                       "'range':{'start':{'line':0,'character':12},'end':{'line':0,'character':12}}}",
                       uri(SCRIPT_PATH)))
            ->child;
    EXPECT_TEXT(text_at(action, "title"), "Set `gdjls.mode` to follow the build");
    EXPECT_TEXT(text_at(action->next, "title"), "Set the build's mode to Explicit");
    EXPECT_TEXT(text_at(action->next->next, "title"), "Ignore `mode-mismatch` here");
    char *command = cJSON_PrintUnformatted(gdj_json_at(action, "command"));
    result_of("workspace/executeCommand", gdj_str(command));
    cJSON_free(command);
    cr_assert_null(mismatch());
    shut_down();
}

Test(protocol_modes, follows_intellijs_file_from_before_it_exists) {
    start_capable("null");
    news();
    write_file(XML, INTELLIJ("Explicit"));
    await_mismatch("set to Explicit");
    open_file(XML, "<project><compo");
    cr_assert_not_null(mismatch());
    open_file(XML, INTELLIJ("Inferred"));
    cr_assert_null(mismatch());
    write_file(XML, INTELLIJ("Automatic"));
    notify_of("textDocument/didClose", XML);
    await_mismatch("set to Automatic");
    gdj_sandbox_remove(sandbox, XML);
    await_mismatch(NULL);
    shut_down();
}

// In Automatic the child is a script, and passes on what its parent declares; the build's mode sees neither.
Test(protocol_modes, follows_an_edit_that_matters_only_in_the_other_mode) {
    write_file(XML, INTELLIJ("Automatic"));
    write_file(SOURCES "Mixin.kt", IMPORTS "interface Mixin { @Register fun mix() {} }");
    start_capable("null");
    open_file(SOURCES "Child.kt", IMPORTS "class Child : Node()");
    cr_assert(strstr(text_at(mismatch(), "message"), "only Automatic registers `Child`;"));
    open_file(SOURCES "Child.kt", IMPORTS "class Child : Node(), Mixin");
    cr_assert(strstr(text_at(mismatch(), "message"), "only Automatic registers `Child`, `Mixin.mix`;"));
    notify_of("textDocument/didClose", SOURCES "Child.kt");
    cr_assert(strstr(text_at(mismatch(), "message"), "no declaration is known to differ"));
    shut_down();
}

Test(protocol_modes, sends_a_bounded_list) {
    StrBuilder members = {.arena = sandbox->arena};
    for (int i = 0; i < 70; i++)
        gdj_append_format(&members, "fun f%d() {}\n", i);
    write_file(PLAYER, json(SCRIPT("Player", "%s"), members.data).data);
    start_capable("{'gdjls':{'mode':'automatic'}}");
    cr_assert(strstr(text_at(mismatch(), "message"), "`Player.f7` and 62 more;"));
    cr_assert_eq(cJSON_GetArraySize(gdj_json_at(mismatch(), "relatedInformation")), 50);
    shut_down();
}
