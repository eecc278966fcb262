#include "analysis/fixes/annotation_choices.h"

#include "analysis/fixes/draft.h"

// The engine's own marker has none, and is not offered.
static const char *const purposes[MARKER_NONE] = {
    [MARKER_SCRIPT] = "Registers a class, so that nodes and resources can use it as their script.",
    [MARKER_TOOL] = "Runs a script in Godot's editor too.",
    [MARKER_EMIT] = "Registers a signal.",
    [MARKER_REGISTER] = "Registers a function, so that Godot can call it by name.",
    [MARKER_RPC] = "Lets other peers call a function.",
    [MARKER_NOTIFICATION] = "Makes a function the handler of one notification.",
    [MARKER_CONSTRUCTOR] = "Registers a constructor.",
    [MARKER_VISIBLE] = "Registers a property, without showing it in the inspector.",
    [MARKER_STORAGE] = "Saves a property in scenes, without showing it in the inspector.",
    [MARKER_EXPORT] = "Shows a property in the inspector, and saves it in scenes.",
    [MARKER_CATEGORY] = "Starts a category in the inspector.",
    [MARKER_GROUP] = "Starts a group in the inspector.",
    [MARKER_SUBGROUP] = "Starts a subgroup in the inspector.",
    [MARKER_INT_RANGE] = "Inspector hint: a range of integers.",
    [MARKER_LONG_RANGE] = "Inspector hint: a range, for a long.",
    [MARKER_FLOAT_RANGE] = "Inspector hint: a range of fractions.",
    [MARKER_DOUBLE_RANGE] = "Inspector hint: a range, for a double.",
    [MARKER_EXP_EASING] = "Inspector hint: an easing curve.",
    [MARKER_INT_FLAG] = "Inspector hint: named bits of an integer.",
    [MARKER_ENUM_FLAG] = "Inspector hint: an enum's entries as flags.",
    [MARKER_FILE] = "Inspector hint: the path of a file.",
    [MARKER_DIR] = "Inspector hint: the path of a folder.",
    [MARKER_MULTILINE_TEXT] = "Inspector hint: text of several lines.",
    [MARKER_PLACEHOLDER_TEXT] = "Inspector hint: text with a placeholder.",
    [MARKER_COLOR_NO_ALPHA] = "Inspector hint: a colour without transparency.",
    [MARKER_HINT_STRING] = "Inspector hint: a hint string of your own.",
};

// After a word, as in `this@Outer` or `loop@`, the sign belongs to a label.
static bool find_typed(const SourceUnit *unit, uint32_t offset, Span *typed) {
    Lexer lexer = gdj_lexer(unit->language, unit->text, (Span){0, (uint32_t)unit->text.length});
    Token previous = {0}, sign = {0}, token;
    for (; (token = gdj_lexer_next(&lexer)).kind != TOKEN_END && token.span.start < offset; previous = token)
        if (gdj_token_is(token, "@"))
            sign = gdj_token_is_name(previous) && previous.span.end == token.span.start ? (Token){0} : token;
    Token name = previous.span.start == sign.span.start ? token : previous;
    bool has_name = name.kind == TOKEN_WORD && name.span.start == sign.span.end;
    *typed = (Span){sign.span.end, has_name ? name.span.end : sign.span.end};
    return sign.kind != TOKEN_END && offset <= typed->end;
}

// Stands for the declaration that the annotation is to be on, which may not be written yet.
static Decl future_declaration(Arena *arena, const SourceUnit *unit, Span typed) {
    Decl future = {
        .kind = DECL_PROPERTY, .span = {typed.start - 1, typed.end}, .extras = NEW(arena, DeclExtras)};
    VEC_EACH (decl, unit->all)
        if (gdj_decl_is_class(*decl) && (*decl)->name_span.end < typed.start &&
            typed.start <= (*decl)->span.end)
            future.parent = *decl;
    future.extras->package = unit->packages.count ? VEC_LAST(unit->packages) : STR("");
    return future;
}

AnnotationChoices gdj_annotation_choices(Arena *arena, Analysis *analysis, const ModuleFile *file,
                                         uint32_t offset, Span *typed) {
    AnnotationChoices choices = {0};
    const Registration *registration = &analysis->registration;
    if (!find_typed(file->declared->unit, offset, typed))
        return choices;
    Decl future = future_declaration(arena, file->declared->unit, *typed);
    Draft draft = gdj_draft_of(arena, registration, file->declared);
    for (Marker marker = 0; marker < MARKER_NONE; marker++) {
        const char *name = gdj_marker_name(registration, marker);
        if (!name || !purposes[marker])
            continue;
        draft.edits = (Edits){0};
        Str spelling = gdj_spell_class(&draft, &future, registration->markers[marker]);
        VEC_PUSH(arena, choices, (AnnotationChoice){gdj_str(name), spelling, draft.edits, purposes[marker]});
    }
    gdj_program_clear_scratch(registration->program);
    return choices;
}
