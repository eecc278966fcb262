#include "analysis/fixes/edits.h"
#include "lsp/server/positions.h"
#include "tests/protocol/capable_editor.h"

static void start_game(void) {
    set_up();
    write_game();
    start_capable("null");
}

TestSuite(protocol_annotations, .init = start_game, .fini = tear_down);

static void add_edit(Edits *edits, const ClientText *text, const cJSON *json_edit) {
    Edit own = {.text = gdj_json_text_at(json_edit, "newText")};
    cr_assert(gdj_read_range(text, gdj_json_at(json_edit, "range"), &own.span));
    gdj_insert_edit(sandbox->arena, edits, own);
}

// The text after choosing `label` where `marked` has its bar.
static const char *completed(const char *path, const char *marked, const char *label) {
    Str rest = gdj_str(marked), before = gdj_str_cut(&rest, '|');
    ClientText text =
        gdj_client_text(sandbox->arena, gdj_str_concat(sandbox->arena, before, rest), ENCODING_UTF16);
    open_file(path, text.text.data);
    cJSON *position = gdj_position_json(&text, (uint32_t)before.length);
    Str params = json("{'textDocument':{'uri':%s},'position':%s}", uri(path), position->valuestring);
    cJSON_Delete(position);
    const cJSON *item, *items = gdj_json_at(result_of("textDocument/completion", params), "items");
    cJSON_ArrayForEach(item, items) {
        if (strcmp(text_at(item, "label"), label) != 0)
            continue;
        Edits edits = {0};
        const cJSON *more, *all = gdj_json_at(item, "additionalTextEdits");
        cJSON_ArrayForEach(more, all) {
            add_edit(&edits, &text, more);
        }
        add_edit(&edits, &text, gdj_json_at(item, "textEdit"));
        return gdj_apply_edits(sandbox->arena, text.text, &edits).data;
    }
    return "not offered";
}

#define KOTLIN SOURCES "A.kt"

Test(protocol_annotations, come_with_their_imports) {
    EXPECT_TEXT(completed(KOTLIN,
                          "import godot.api.Node\r\nclass A : Node() {\r\n/*😀*/ @Ex|po var a = 1\r\n}",
                          "Export"),
                "import godot.annotation.Export\r\nimport godot.api.Node\r\nclass A : Node() {\r\n/*😀*/ "
                "@Export var a = 1\r\n}");
    EXPECT_TEXT(completed("src/main/java/A.java", "package game;\n\nclass A {\n  @|\n}", "Register"),
                "package game;\n\nimport godot.annotation.Register;\n\nclass A {\n  @Register\n}");
    EXPECT_TEXT(completed("src/main/scala/B.scala", "package game\n\n@S|\nclass B", "Script"),
                "package game\n\nimport godot.annotation.Script\n\n@Script\nclass B");
    shut_down();
}

Test(protocol_annotations, are_imported_below_the_package_of_an_empty_file) {
    EXPECT_TEXT(completed(KOTLIN, "package game\n\n@Sc|", "Script"),
                "package game\n\nimport godot.annotation.Script\n\n@Script");
    EXPECT_TEXT(completed("src/main/java/A.java", "package game;\n\n@|\n", "Script"),
                "package game;\n\nimport godot.annotation.Script;\n\n@Script\n");
    EXPECT_TEXT(completed(KOTLIN, "@|", "Tool"), "import godot.annotation.Tool\n\n@Tool");
    shut_down();
}

Test(protocol_annotations, need_no_second_import_and_hide_no_other) {
    EXPECT_TEXT(completed(KOTLIN, IMPORTS "class A { @| var a = 1 }", "IntRange"),
                "import godot.annotation.*\nimport godot.annotation.IntRange\nimport godot.api.Node\nclass A "
                "{ @IntRange var a = 1 }");
    EXPECT_TEXT(completed(KOTLIN, IMPORTS "@|\nclass A", "Tool"), IMPORTS "@Tool\nclass A");
    EXPECT_TEXT(completed(KOTLIN, "import java.io.File\nclass A { @F| var a = \"\" }", "File"),
                "import java.io.File\nclass A { @godot.annotation.File var a = \"\" }");
    shut_down();
}

Test(protocol_annotations, are_those_of_the_target) {
    EXPECT_TEXT(completed(KOTLIN, IMPORTS "@|\nclass A", "RegisterClass"), "not offered");
    EXPECT_TEXT(completed(KOTLIN, IMPORTS "@|\nclass A", "GodotBaseType"), "not offered");
    open_file("build.gradle.kts", BUILD_SCRIPT("0.16.3-4.6"));
    EXPECT_TEXT(completed(KOTLIN, IMPORTS "@|\nclass A", "RegisterClass"), IMPORTS "@RegisterClass\nclass A");
    shut_down();
}

Test(protocol_annotations, are_offered_nowhere_else) {
    static const char *const texts[] = {"class A { val a = Ex| }",
                                        "// @Ex|\nclass A",
                                        "val a = \"@Ex|\"",
                                        "fun a() { return@|  }",
                                        "@Tool |class A",
                                        "|@Tool class A",
                                        "@godot.annotation.| class A",
                                        "|"};
    for (size_t i = 0; i < COUNT_OF(texts); i++)
        cr_expect_str_eq(completed(KOTLIN, texts[i], "Export"), "not offered", "%s", texts[i]);
    shut_down();
}
