#include "analysis/registration/reasons.h"

#include "analysis/jvm/type.h"

// In these, {detail} and {mode} are filled in.
typedef struct {
    const char *why, *advice;
} Wording;

static const Wording wordings[] = {
    [REASON_ANNOTATED] = {"it has `@{detail}`", ""},
    [REASON_ENGINE_OVERRIDE] = {"it overrides a method of `{detail}`", ""},
    [REASON_SIGNAL_TYPE] = {"{mode} selects every signal", ""},
    [REASON_AUTOMATIC] = {"Automatic selects every public member whose types Godot can take", ""},
    [REASON_ABSTRACT_BASE] = {"it is abstract and extends an engine class", ""},
    [REASON_THROUGH_SUBCLASS] = {"scripts that extend its class, such as `{detail}`, receive it", ""},
    [REASON_NO_GODOT_BASE] = {"it does not extend a Godot class",
                              "extend `Node`, `Resource` or another engine class"},
    [REASON_ENGINE_BINDING] = {"`@GodotBaseType` marks it as part of the engine", "remove that annotation"},
    [REASON_UNREAD_CLASS] = {"this release reads only top-level Kotlin and Java classes",
                             "declare it as one"},
    [REASON_SINGLETON] = {"Godot cannot create an `object`", "make it a class"},
    [REASON_CLASS_WITHOUT_BASE] = {"its class does not extend a Godot class",
                                   "move it into a script, or give its class a Godot base"},
    [REASON_IN_COMPANION] = {"it belongs to a companion object, which is not a script",
                             "move it into the class"},
    [REASON_TOP_LEVEL] = {"it is declared outside any class", "move it into a script"},
    [REASON_IN_INTERFACE] = {"an interface passes on only its functions",
                             "annotate it in each script that implements it"},
    [REASON_RESERVED_NAME] = {"the build takes members of this name for the compiler's own", "rename it"},
    [REASON_NO_BACKING_FIELD] = {"this release finds properties and signals by their fields, and it has none",
                                 "give it an initial value"},
    [REASON_EXTENSION_PROPERTY] = {"it is an extension property", "remove its receiver"},
    [REASON_STATIC] = {"it is static", "make it a member of each instance"},
    [REASON_NOT_PUBLIC] = {"it is not public", "make it public"},
    [REASON_INLINED] = {"an `inline` method leaves nothing to call", "remove `inline`"},
    [REASON_PARENT_NOT_PUBLIC] = {"the build cannot see past its ancestor `{detail}`, which is not public",
                                  "make `{detail}` public"},
    [REASON_ACCESSOR_NOT_PUBLIC] = {"its {detail} is not public", "make the {detail} public"},
    [REASON_NO_PAIRED_ACCESSORS] =
        {"the field is not public, and no accessors match its name",
         "make it public, or give it a public getter and setter whose names, after `get` and `set` and with "
         "the first letter lowered, are `{detail}`"},
    [REASON_NOT_ANNOTATED] = {"{mode} selects it only with `@{detail}`", "add `@{detail}`"},
    [REASON_NOT_DIRECT] = {"Explicit needs `@{detail}` itself, not an annotation that carries it",
                           "add `@{detail}`"},
    [REASON_FOREIGN_ANNOTATION] = {"its annotation is `{detail}`, not Godot's",
                                   "import the one in `godot.annotation` by name"},
    [REASON_ANNOTATION_NOT_RETAINED] =
        {"`@{detail}` never reaches the class file, where the build looks",
         "declare `{detail}` in Kotlin or Java without source retention, or write Godot's annotation here"},
    [REASON_ANNOTATION_NOT_PUBLIC] = {"`@{detail}` is not public, so the build cannot see what it carries",
                                      "make `{detail}` public"},
    [REASON_ANNOTATION_ON_PARAMETER] = {"the compiler puts `@{detail}` on a parameter, not on the property",
                                        "write `@property:{detail}`"},
    [REASON_NOT_A_SIGNAL] =
        {"it is annotated as a signal, but its type is `{detail}`",
         "give it one of the types `Signal0` to `Signal16`, or annotate it as a property"},
    [REASON_INHERITED_ENTRY] =
        {"it needs no entry of its own: Godot reaches it through the one from `{detail}`", ""},
    [REASON_ACCESSOR] = {"its name and shape make it an accessor of the property `{detail}`",
                         "add `@Register` to make it a function"},
    [REASON_REGISTERED_AS_FUNCTION] = {"its accessor is registered as a function instead",
                                       "add `@Visible` to have both"},
    [REASON_UNMAPPABLE_TYPE] = {"Godot has no type for `{detail}`",
                                "use a primitive, a core type, an enum or a Godot class"},
    [REASON_BARE_ENGINE_TYPE] = {"Automatic selects the subclasses of `{detail}`, but not that type itself",
                                 "add `@Export`"},
    [REASON_CLASS_NOT_SELECTED] = {"its class `{detail}` is not selected, and no script extends it",
                                   "make `{detail}` a script"},
    [REASON_SYNTAX_ERROR] = {"its declaration has a syntax error", ""},
    [REASON_UNRESOLVED_BASE] = {"its ancestor `{detail}` could not be resolved", ""},
    [REASON_UNRESOLVED_ANNOTATION] = {"the annotation `@{detail}` could not be resolved", ""},
    [REASON_UNRESOLVED_PROCESSOR] =
        {"the field is not public, but `@{detail}`, which could not be resolved, may generate its accessors",
         ""},
    [REASON_AMBIGUOUS_ANNOTATION] =
        {"wildcard imports bring in both Godot's annotation and `{detail}`, so the name is ambiguous",
         "import the annotation by name"},
    [REASON_UNEVALUATED_ARGUMENT] = {"the annotation argument `{detail}` could not be evaluated", ""},
    [REASON_UNRESOLVED_TYPE] = {"its type depends on `{detail}`, which could not be resolved", ""},
    [REASON_CLASS_UNKNOWN] = {"it depends on whether `{detail}` is selected, which is unknown", ""},
};

static Wording wording_of(Verdict verdict, DeclarationKind kind, Language language) {
    Wording wording = wordings[verdict.reason];
    Reason reason = verdict.reason;
    if (reason == REASON_AUTOMATIC && kind == KIND_CLASS)
        wording.why = "Automatic selects every public class with a Godot base";
    else if (reason == REASON_NOT_ANNOTATED && kind == KIND_PROPERTY && !verdict.is_intended)
        wording.advice = "add `@{detail}`, and `@Export` to show it in the inspector";
    else if (reason == REASON_ANNOTATION_ON_PARAMETER && language == LANGUAGE_SCALA)
        wording.advice = "declare it in the class's body";
    else if (reason == REASON_UNRESOLVED_TYPE && gdj_str_is(verdict.detail, CIRCULAR_TYPE))
        wording =
            (Wording){"its type is inferred from declarations that depend on each other", "write out a type"};
    else if (reason == REASON_RESERVED_NAME && kind == KIND_FUNCTION)
        wording.advice = "add `@Register`, or rename it";
    else if ((reason == REASON_UNRESOLVED_ANNOTATION || reason == REASON_UNRESOLVED_PROCESSOR) &&
             gdj_is_marker_name(verdict.detail))
        wording.advice = "if it is Godot's, import it by name and check that this release has it";
    return wording;
}

static Str fill(Arena *arena, const char *template, Str detail, Mode mode) {
    StrBuilder text = {.arena = arena};
    for (Str rest = gdj_str(template); rest.length;) {
        gdj_append(&text, gdj_str_cut(&rest, '{'));
        Str slot = gdj_str_cut(&rest, '}');
        if (slot.length)
            gdj_append(&text, gdj_str_is(slot, "mode") ? gdj_str(gdj_mode_name(mode)) : detail);
    }
    return gdj_built(&text);
}

Explanation gdj_explain_verdict(Arena *arena, Verdict verdict, DeclarationKind kind, Mode mode,
                                Language language) {
    Wording wording = wording_of(verdict, kind, language);
    return (Explanation){fill(arena, wording.why, verdict.detail, mode),
                         fill(arena, wording.advice, verdict.detail, mode)};
}

Str gdj_explanation_text(Arena *arena, Explanation explanation) {
    if (explanation.advice.length == 0)
        return explanation.why;
    return gdj_str_format(arena, "%.*s; %.*s", STR_ARG(explanation.why), STR_ARG(explanation.advice));
}

const char *gdj_stage_text(Stage stage, DeclarationKind kind) {
    static const char *const texts[STAGE_COUNT][KIND_FUNCTION + 1] = {
        [STAGE_BASE] = {"extends a Godot class"},
        [STAGE_PLACE] = {NULL, "is a property of a Godot class", "is a signal of a Godot class",
                         "is a method of a Godot class or an interface"},
        [STAGE_PUBLIC] = {"is public", "is public", NULL, "is public"},
        [STAGE_MODE] = {"the mode selects it", "the mode selects it", "the mode selects it",
                        "the mode selects it"},
        [STAGE_ACCESSOR] = {NULL, "is not registered as a function instead", NULL, "is not just an accessor"},
        [STAGE_TYPE] = {NULL, "its type does not rule it out", NULL, "its types do not rule it out"},
        [STAGE_CLASS] = {NULL, "a script has or inherits it", "a script has or inherits it",
                         "a script has or inherits it"},
    };
    return texts[stage][kind];
}
