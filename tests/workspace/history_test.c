// Whatever a live workspace has been through, it says what a fresh one says.
#include "tests/support/random.h"
#include "tests/workspace/live.h"

#include <criterion/parameterized.h>

enum { STEPS = 150, MOST_CHANGES_PER_STEP = 3 };

// A file is one of these texts, with one alternative taken from each `«a¦b¦c»`. They all refer to each other.
static const char *const templates[][2] = {
    {"Base.kt", GODOT "«¦@Script ¦@Actor ¦@Script(NAME) »«open¦abstract¦private open» class Base «: Node()¦: "
                      "Node2D()¦: Resource()¦¦: Leaf()» {\n"
                      "    «@Export¦@Tunable¦@Visible internal¦» var health«: Amount¦» = "
                      "«LIMIT¦Limits.MOST¦measure()¦Element.FIRE»\n"
                      "    «@Register ¦@Rpc ¦»open fun fire(«¦power: Amount¦at: Leaf») {«¦ println(1) ¦ "
                      "object : Node() {} »}\n"
                      "    «val hit by signal1<Amount>()¦@Emit(NAME) val hit by signal1<Element>()¦»\n}\n"},
    {"Middle.java", GODOT
     "«¦@Script ¦@Actor ¦@Script(className = Limits.TITLE) »public «¦abstract »class Middle extends "
     "«Base¦Base¦Node¦Missing» «¦implements Greeter »{\n"
     "    «@Export¦@Tunable¦@IntRange(min = 0, max = Limits.MOST)» public «int¦Element¦Leaf¦Base» armour;\n"
     "    «¦@Register »public void fire() {«¦ int x = 1; »}\n}\n"},
    {"Leaf.scala",
     GODOT "«@Script ¦@Actor ¦»class Leaf extends «Middle¦Middle¦Base¦Node»«¦ with Greeter» {\n"
           "    «@Export¦@Tunable» «var¦val» speed = «Limits.MOST¦1.5¦Element.FIRE¦new Base()»\n"
           "    «@Register ¦»override def fire(): Unit = {«¦ println(1) »}\n}\n"},
    {"User.kt", GODOT "@Script«¦(\"Leaf\")¦(NAME)» class User : «Node¦Leaf¦Middle»() {\n"
                      "    @Export var copied = «Base().health¦Middle().armour¦Leaf().speed()¦measure()»\n"
                      "    @Export var «element: Element¦flags: BitField<Element>¦friends: "
                      "VariantArray<Leaf>¦base: Base» = TODO()\n}\n"},
    {"Shared.kt",
     GODOT "«typealias Amount = Int¦typealias Amount = Vector2¦typealias Amount = Leaf¦class Amount¦»\n"
           "const val LIMIT = «1¦2.0¦Limits.MOST + 1»\nconst val NAME = «\"Hero\"¦\"User\"¦Limits.TITLE»\n"
           "fun measure() = «1¦\"far\"¦LIMIT¦User().copied»\n"},
    {"Limits.java", "public class Limits {\n    public static final «int MOST = 5¦int MOST = 9¦long MOST = "
                    "5¦int MOST = SharedKt.LIMIT»;\n"
                    "    public static final String TITLE = «\"Hero\"¦\"Base\"»;\n}\n"},
    {"Element.java", "«public ¦public ¦»enum Element { FIRE«¦, WATER¦, WATER, AIR» }\n"},
    {"Actor.java", GODOT "«@Script¦@Tool¦@Script(className = \"Hero\")¦» «¦@java.lang.annotation.Inherited "
                         "»public @interface Actor {}\n"},
    {"Tunable.kt", GODOT "«@Export¦@Visible¦@MultilineText¦@HintString(NAME)¦» annotation class Tunable\n"},
    {"Greeter.kt",
     GODOT "interface Greeter «¦: Runnable »{\n    «@Register ¦»fun «greet¦fire»(«¦whom: Amount») {}\n}\n"},
    {"Shadow.kt", "«annotation class Script¦open class Node¦class Vector2¦class Base¦enum class Element { "
                  "ICE }¦const val LIMIT = 7L¦»\n"},
};

static Str cut_at(Str *rest, Str separator) {
    ptrdiff_t at = gdj_str_find(*rest, separator);
    Str head = at < 0 ? *rest : gdj_str_slice(*rest, 0, (size_t)at);
    *rest = gdj_str_from(*rest, at < 0 ? rest->length : (size_t)at + separator.length);
    return head;
}

static Str choose_text(Arena *arena, uint64_t *state, Str template) {
    StrBuilder text = {.arena = arena};
    while (template.length) {
        gdj_append(&text, cut_at(&template, STR("«")));
        StrVec choices = {0};
        for (Str rest = gdj_str_concat(arena, cut_at(&template, STR("»")), STR("¦")); rest.length;)
            VEC_PUSH(arena, choices, cut_at(&rest, STR("¦")));
        gdj_append(&text, choices.count ? choices.items[gdj_random_below(state, choices.count)] : STR(""));
    }
    return gdj_built(&text);
}

// Replays the choices of `version`, so that a file can also be changed in its layout alone.
static void change_file(Live *live, uint64_t *state, size_t file, uint64_t *version) {
    enum { DELETE, BREAK_OFF, MOVE, MOVE_AND_TYPE, TYPE, KINDS = 10 };
    const char *name = templates[file][0];
    uint32_t kind = gdj_random_below(state, KINDS);
    bool is_move = kind == MOVE || kind == MOVE_AND_TYPE;
    *version = is_move ? *version : gdj_random_below(state, UINT32_MAX);
    Str text = choose_text(live->arena, &(uint64_t){*version}, gdj_str(templates[file][1]));
    size_t length = kind == BREAK_OFF ? gdj_random_below(state, text.length) : text.length;
    text = gdj_str_format(live->arena, "%s%.*s", is_move ? "// Moved.\n" : "", (int)length, text.data);
    if (kind == TYPE || kind == MOVE_AND_TYPE) {
        gdj_sandbox_write(live->sandbox, name, text);
        type_text(live, name, text);
    } else {
        save(live, name, kind == DELETE ? NULL : text.data);
    }
}

static void expect_no_trace_of_history(uint64_t seed, Mode mode) {
    Live live = open_live("", mode);
    uint64_t state = seed, versions[COUNT_OF(templates)] = {0};
    const char *difference = NULL;
    for (int step = 0; step < STEPS && !difference; step++) {
        for (uint32_t left = 1 + gdj_random_below(&state, MOST_CHANGES_PER_STEP); left > 0; left--) {
            uint32_t file = gdj_random_below(&state, COUNT_OF(templates));
            change_file(&live, &state, file, &versions[file]);
        }
        gdj_workspace_update(live.workspace, live.arena);
        // A comparison fills every memo, so some steps go without.
        difference = gdj_random_below(&state, 3) ? difference_from_fresh(&live) : NULL;
        cr_expect_null(difference, "seed %u, %s, step %d: %s", (unsigned)seed, gdj_mode_name(mode), step,
                       difference);
    }
    close_live(&live);
}

ParameterizedTestParameters(workspace_history, leaves_no_trace) {
    static unsigned seeds[] = {1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12};
    return cr_make_param_array(unsigned, seeds, COUNT_OF(seeds));
}

ParameterizedTest(const unsigned *seed, workspace_history, leaves_no_trace) {
    expect_no_trace_of_history(*seed, (Mode)(*seed % MODE_COUNT));
}

// The compiler rejects such a cycle, but it comes and goes while one types.
Test(workspace_history, does_not_decide_what_is_blamed_for_a_cycle) {
    Live live = open_live("", MODE_INFERRED);
    save(&live, "B.kt", GODOT "@Script class B : Node() { @Export var b = A().a }\n");
    save(&live, "A.kt", GODOT "@Script class A : Node() { @Export var a = B().b }\n");
    gdj_workspace_update(live.workspace, live.arena);
    const char *difference = difference_from_fresh(&live);
    cr_expect_null(difference, "%s", difference);
    close_live(&live);
}

Test(workspace_history, does_not_keep_every_name_that_was_ever_typed) {
    enum { EDITS = 400, NAME_BYTES = 20000 };
    static const char *const text = GODOT "@Script class A : Node() { @Export var a = 1 }\n";
    Live live = open_live("", MODE_INFERRED);
    save(&live, "A.kt", text);
    for (int edit = 0; edit < EDITS; edit++) {
        type_text(&live, "B.kt", gdj_str_format(live.arena, "class B : Name%0*d()\n", NAME_BYTES, edit));
        gdj_workspace_update(live.workspace, live.arena);
    }
    cr_expect_lt(gdj_arena_size(live.workspace->analyses.items[0]->registration.program->arena),
                 EDITS * NAME_BYTES / 2);
    save(&live, "B.kt", NULL);
    gdj_workspace_update(live.workspace, live.arena);
    cr_expect_null(difference_from_fresh(&live));
    close_live(&live);
}
