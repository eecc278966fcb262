// Text that is still being typed.
#include "analysis/syntax/lexer.h"
#include "tests/support/fixture.h"
#include "tests/support/inputs.h"
#include "tests/workspace/live.h"

typedef struct {
    const char *name, *head;
    const char *const *members; // A private property, a public one, then others. Each name starts with `old`.
    const char *const *typed;
} Draft;

#define LINES(...) ((const char *const[]){__VA_ARGS__, NULL})

// What is said of the class and its old members, and the findings off the typed line, without places.
static Str surroundings(Live *live, Str path, Span typed) {
    StrBuilder text = {.arena = live->arena};
    for (Mode mode = 0; mode < MODE_COUNT; mode++) {
        Declarations declarations = gdj_declarations_in(live->arena, live->workspace, path, mode);
        VEC_EACH (declaration, declarations) {
            Str name = gdj_source_of(*declaration).name;
            if (gdj_str_starts_with(name, STR("old")) || gdj_str_is(name, "Subject"))
                gdj_append_format(&text, "%s\n", gdj_description_line(live->arena, *declaration, mode).data);
        }
    }
    Findings findings = gdj_workspace_findings(live->workspace, live->arena, path);
    VEC_EACH (finding, findings)
        if (finding->rule != RULE_SYNTAX_ERROR &&
            (finding->span.start < typed.start || finding->span.start > typed.end))
            gdj_append_format(&text, "%.*s\n", STR_ARG(finding->message));
    return gdj_built(&text);
}

static Str surroundings_after_typing(Live *live, const Draft *draft, size_t gap, Str line) {
    StrBuilder text = {.arena = live->arena};
    Span typed = {0};
    gdj_append_format(&text, GODOT "%s {\n", draft->head);
    for (size_t i = 0; draft->members[i]; i++) {
        gdj_append_format(&text, "    %s\n", draft->members[i]);
        if (i == gap) {
            typed.start = (uint32_t)text.length;
            gdj_append_format(&text, "    %.*s\n", STR_ARG(line));
            typed.end = (uint32_t)text.length;
        }
    }
    gdj_append(&text, STR("}\n"));
    Str path = type_text(live, draft->name, gdj_built(&text));
    gdj_workspace_update(live->workspace, live->arena);
    return surroundings(live, path, typed);
}

static bool is_whole_annotations(Str text) {
    Lexer lexer = gdj_lexer(LANGUAGE_JAVA, text, (Span){0, (uint32_t)text.length});
    for (Token token; (token = gdj_lexer_next(&lexer)).kind != TOKEN_END;) {
        bool is_whole = gdj_token_is(token, "(")
                            ? gdj_lexer_skip_brackets(&lexer).kind != TOKEN_END
                            : gdj_token_is(token, "@") && gdj_token_is_name(gdj_lexer_next(&lexer));
        if (!is_whole)
            return false;
    }
    return true;
}

static void type_line(Live *live, const Draft *draft, size_t gap, Str line) {
    Str before = surroundings_after_typing(live, draft, gap, STR(""));
    cr_assert(gdj_str_contains(before, STR("Godot will not see `oldHidden`")), "%s", before.data);
    for (size_t length = 1; length <= line.length; length++) {
        Str prefix = gdj_str_slice(line, 0, length),
            after = surroundings_after_typing(live, draft, gap, prefix);
        const char *difference = gdj_first_difference(live->arena, after, before);
        // Whole annotations above the public property are valid code, and rightly give it a hint.
        if (difference && !(gap == 0 && is_whole_annotations(prefix)))
            cr_expect_fail("%s: `%.*s` after `%s`: %s", draft->name, STR_ARG(prefix), draft->members[gap],
                           difference);
    }
}

static void expect_typing_disturbs_nothing(const Draft *draft) {
    Live live = open_live("", MODE_INFERRED);
    for (size_t gap = 0; draft->members[gap]; gap++)
        for (const char *const *line = draft->typed; *line; line++)
            type_line(&live, draft, gap, gdj_str(*line));
    close_live(&live);
}

Test(workspace_typing, a_kotlin_member_disturbs_no_other) {
    expect_typing_disturbs_nothing(&(Draft){
        "Subject.kt", "@Script class Subject : Node()",
        LINES("@Export private var oldHidden: Int = 0", "@Export var oldHealth = 100",
              "@Emit val oldHit by signal1<Int>()", "@Register fun oldHeal(amount: Int) { println(amount) }"),
        LINES("@Export @DoubleRange(0.0, 1.0) var speed: Double = 0.5",
              "@Emit(\"who\") val seen by signal1<String>()",
              "@Register fun greet(name: String, times: Int): String { return \"hi $name\" }")});
}

Test(workspace_typing, a_java_member_disturbs_no_other) {
    expect_typing_disturbs_nothing(
        &(Draft){"Subject.java", "@Script public class Subject extends Node",
                 LINES("@Export private int oldHidden;", "@Export public int oldHealth = 100;",
                       "@Emit public final Signal0 oldHit = Signal0.create(this, \"oldHit\");",
                       "@Register public void oldHeal(int amount) { amount++; }"),
                 LINES("@Export @IntRange(min = 0, max = 9) public int speed = 5;",
                       "public final Signal1<String> seen = Signal1.create(this, \"seen\");",
                       "@Register public String greet(String name, int times) { return \"hi\"; }")});
}

Test(workspace_typing, a_scala_member_disturbs_no_other) {
    expect_typing_disturbs_nothing(
        &(Draft){"Subject.scala", "@Script class Subject extends Node",
                 LINES("@Export private var oldHidden: Int = 0", "@Export var oldHealth = 100",
                       "@Emit val oldHit: Signal0 = Signal0.create(this, \"oldHit\")",
                       "@Register def oldHeal(amount: Int): Unit = { println(amount) }"),
                 LINES("@Export @IntRange(min = 0, max = 9) var speed: Int = 5",
                       "val seen: Signal1[String] = Signal1.create(this, \"seen\")",
                       "@Register def greet(name: String, times: Int): String = { s\"hi $name\" }")});
}

// Markers are most of a fixture's bytes, and are only comments.
static Str without_markers(Arena *arena, Str text) {
    StrBuilder code = {.arena = arena};
    while (text.length) {
        Str line = gdj_str_cut(&text, '\n');
        if (!gdj_is_marker_line(line))
            gdj_append_format(&code, "%.*s\n", STR_ARG(line));
    }
    return gdj_built(&code);
}

static void type_every_prefix(Live *live, const char *name, Str text) {
    for (size_t length = 0; length <= text.length; length++) {
        Str path = type_text(live, name, gdj_str_slice(text, 0, length));
        gdj_workspace_update(live->workspace, live->arena);
        Findings findings = gdj_workspace_findings(live->workspace, live->arena, path);
        VEC_EACH (finding, findings)
            if (finding->span.start > finding->span.end || finding->span.end > length)
                cr_assert_fail("%s: a finding lies outside the first %zu bytes", name, length);
    }
}

ParameterizedTestParameters(workspace_typing, every_prefix_of_a_fixture_is_answered) {
    return gdj_input_parameters(ALL_FIXTURES);
}

ParameterizedTest(Input *input, workspace_typing, every_prefix_of_a_fixture_is_answered, .timeout = 600) {
    Arena *arena = gdj_arena_new();
    Fixture fixture = gdj_fixture_read(arena, input->path);
    // Automatic looks at the most.
    Live live = open_live(without_markers(arena, fixture.text).data, MODE_AUTOMATIC);
    VEC_EACH (file, fixture.files)
        if (gdj_map_get(&live.workspace->store->by_path, gdj_sandbox_path(live.sandbox, file->path.data)))
            type_every_prefix(&live, file->path.data, without_markers(arena, file->text));
    const char *difference = difference_from_fresh(&live);
    cr_expect_null(difference, "%s: %s", input->path, difference);
    close_live(&live);
    gdj_arena_free(arena);
}
