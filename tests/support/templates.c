#include "tests/support/templates.h"

#include "tests/support/random.h"

#define IMPORTS                                                                                              \
    "import godot.annotation.*;\nimport godot.api.Node;\nimport godot.api.Resource;\nimport godot.core.*;\n"

const Template gdj_source_templates[SOURCE_TEMPLATE_COUNT] = {
    {"Base.kt",
     IMPORTS "«¦@Script ¦@Actor ¦@Script(NAME) »«open¦abstract¦private open» class Base «: Node()¦: "
             "Node2D()¦: Resource()¦¦: Leaf()» {\n"
             "    «@Export¦@Tunable¦@Visible internal¦» var health«: Amount¦» = "
             "«LIMIT¦Limits.MOST¦measure()¦Element.FIRE»\n"
             "    «@Register ¦@Rpc ¦»open fun fire(«¦power: Amount¦at: Leaf») {«¦ println(1) ¦ "
             "object : Node() {} »}\n"
             "    «val hit by signal1<Amount>()¦@Emit(NAME) val hit by signal1<Element>()¦»\n}\n"},
    {"Middle.java", IMPORTS
     "«¦@Script ¦@Actor ¦@Script(className = Limits.TITLE) »public «¦abstract »class Middle extends "
     "«Base¦Base¦Node¦Missing» «¦implements Greeter »{\n"
     "    «@Export¦@Tunable¦@IntRange(min = 0, max = Limits.MOST)» public «int¦Element¦Leaf¦Base» armour;\n"
     "    «¦@Register »public void fire() {«¦ int x = 1; »}\n}\n"},
    {"Leaf.scala",
     IMPORTS "«@Script ¦@Actor ¦»class Leaf extends «Middle¦Middle¦Base¦Node»«¦ with Greeter» {\n"
             "    «@Export¦@Tunable» «var¦val» speed = «Limits.MOST¦1.5¦Element.FIRE¦new Base()»\n"
             "    «@Register ¦»override def fire(): Unit = {«¦ println(1) »}\n}\n"},
    {"User.kt", IMPORTS "@Script«¦(\"Leaf\")¦(NAME)» class User : «Node¦Leaf¦Middle»() {\n"
                        "    @Export var copied = «Base().health¦Middle().armour¦Leaf().speed()¦measure()»\n"
                        "    @Export var «element: Element¦flags: BitField<Element>¦friends: "
                        "VariantArray<Leaf>¦base: Base» = TODO()\n}\n"},
    {"Shared.kt",
     IMPORTS "«typealias Amount = Int¦typealias Amount = Vector2¦typealias Amount = Leaf¦class Amount¦»\n"
             "const val LIMIT = «1¦2.0¦Limits.MOST + 1»\nconst val NAME = «\"Hero\"¦\"User\"¦Limits.TITLE»\n"
             "fun measure() = «1¦\"far\"¦LIMIT¦User().copied»\n"},
    {"Limits.java", "public class Limits {\n    public static final «int MOST = 5¦int MOST = 9¦long MOST = "
                    "5¦int MOST = SharedKt.LIMIT»;\n"
                    "    public static final String TITLE = «\"Hero\"¦\"Base\"»;\n}\n"},
    {"Element.java", "«public ¦public ¦»enum Element { FIRE«¦, WATER¦, WATER, AIR» }\n"},
    {"Actor.java", IMPORTS "«@Script¦@Tool¦@Script(className = \"Hero\")¦» «¦@java.lang.annotation.Inherited "
                           "»public @interface Actor {}\n"},
    {"Tunable.kt", IMPORTS "«@Export¦@Visible¦@MultilineText¦@HintString(NAME)¦» annotation class Tunable\n"},
    {"Greeter.kt",
     IMPORTS "interface Greeter «¦: Runnable »{\n    «@Register ¦»fun «greet¦fire»(«¦whom: Amount») {}\n}\n"},
    {"Shadow.kt", "«annotation class Script¦open class Node¦class Vector2¦class Base¦enum class Element { "
                  "ICE }¦const val LIMIT = 7L¦»\n"},
};

static Str cut_at(Str *rest, Str separator) {
    ptrdiff_t at = gdj_str_find(*rest, separator);
    Str head = at < 0 ? *rest : gdj_str_slice(*rest, 0, (size_t)at);
    *rest = gdj_str_from(*rest, at < 0 ? rest->length : (size_t)at + separator.length);
    return head;
}

Str gdj_choose_text(Arena *arena, uint64_t seed, const Template *file) {
    Str template = gdj_str(file->text);
    StrBuilder text = {.arena = arena};
    while (template.length) {
        gdj_append(&text, cut_at(&template, STR("«")));
        StrVec choices = {0};
        for (Str rest = gdj_str_concat(arena, cut_at(&template, STR("»")), STR("¦")); rest.length;)
            VEC_PUSH(arena, choices, cut_at(&rest, STR("¦")));
        gdj_append(&text, choices.count ? choices.items[gdj_random_below(&seed, choices.count)] : STR(""));
    }
    return gdj_built(&text);
}
