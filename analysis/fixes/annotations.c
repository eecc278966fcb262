// Adds and removes Godot's annotations, and their arguments.
#include "analysis/fixes/draft.h"

const AnnotationUse *gdj_written_marker(const Draft *draft, const Decl *decl, Marker marker) {
    if (!decl || !gdj_marker_name(draft->registration, marker))
        return NULL;
    Program *program = draft->registration->program;
    VEC_EACH (use, decl->annotations)
        if (gdj_lower_annotation(program, program->scratch, draft->file, decl, use).type ==
            draft->registration->markers[marker])
            return use;
    return NULL;
}

// What the annotation's declaration lets it stand on.
static bool may_stand_on(Marker marker, const Decl *decl) {
    if (marker == MARKER_SCRIPT)
        return gdj_decl_is_class(decl);
    if (marker == MARKER_REGISTER || marker == MARKER_RPC)
        return decl->kind == DECL_FUNCTION;
    return decl->kind == DECL_PROPERTY || decl->kind == DECL_PARAMETER;
}

static Str spell_marker(Draft *draft, const Decl *decl, Marker marker) {
    if (!gdj_require(draft, decl && gdj_marker_name(draft->registration, marker) &&
                                may_stand_on(marker, decl) && !gdj_written_marker(draft, decl, marker)))
        return STR("");
    return gdj_str_concat(draft->arena, STR("@"),
                          gdj_spell_class(draft, decl, draft->registration->markers[marker]));
}

static bool takes_own_line(const Draft *draft, const Decl *decl) {
    if (!gdj_starts_line(draft, decl->span.start))
        return false;
    return decl->annotations.count
               ? gdj_ends_line(draft, gdj_after_statement(draft, decl->annotations.items[0].span.end))
               : decl->kind != DECL_PARAMETER;
}

void gdj_add_marker(Draft *draft, const Decl *decl, Marker marker) {
    gdj_add_marker_with(draft, decl, marker, STR(""));
}

void gdj_add_marker_with(Draft *draft, const Decl *decl, Marker marker, Str arguments) {
    Str annotation = spell_marker(draft, decl, marker);
    if (annotation.length == 0)
        return;
    annotation = gdj_str_concat(draft->arena, annotation, arguments);
    Str gap = takes_own_line(draft, decl) ? gdj_line_break(draft, decl->span.start) : STR(" ");
    gdj_insert(draft, decl->span.start, gdj_str_concat(draft->arena, annotation, gap));
}

// One of Kotlin's `@[A B]` does not.
static bool stands_alone(const Draft *draft, const AnnotationUse *use) {
    return use && draft->text.data[use->span.start] == '@';
}

void gdj_rename_marker(Draft *draft, const Decl *decl, Marker old, Marker replacement) {
    const AnnotationUse *use = gdj_written_marker(draft, decl, old);
    if (gdj_require(draft, stands_alone(draft, use)))
        gdj_replace(
            draft,
            (Span){use->span.start, gdj_span_is_empty(use->arguments) ? use->span.end : use->arguments.start},
            spell_marker(draft, decl, replacement));
}

void gdj_replace_marker(Draft *draft, const Decl *decl, Marker old, Marker replacement) {
    const AnnotationUse *use = gdj_written_marker(draft, decl, old);
    gdj_rename_marker(draft, decl, old, replacement);
    if (use && !gdj_span_is_empty(use->arguments))
        gdj_replace(draft, use->arguments, STR(""));
}

void gdj_remove_annotation(Draft *draft, const AnnotationUse *use) {
    if (gdj_require(draft, stands_alone(draft, use)))
        gdj_remove(draft, use->span);
}

static Span inside(Span brackets) {
    return gdj_span_is_empty(brackets) ? brackets : (Span){brackets.start + 1, brackets.end - 1};
}

static WrittenArgument take_argument(Tokens *tokens, Str *label) {
    uint32_t start = tokens->next.span.start;
    *label = gdj_token_is(gdj_second(tokens), "=") ? gdj_take(tokens).text : STR("");
    if (label->length)
        gdj_take(tokens);
    uint32_t value_start = tokens->next.span.start;
    while (!gdj_at_end(tokens) && !gdj_at(tokens, ",")) {
        if (gdj_token_nesting(tokens->next) > 0)
            gdj_take_brackets(tokens);
        else
            gdj_take(tokens);
    }
    WrittenArgument argument = {{start, tokens->previous_end}, {value_start, tokens->previous_end}};
    gdj_accept(tokens, ",");
    return value_start < argument.whole.end ? argument : (WrittenArgument){0};
}

WrittenArguments gdj_written_arguments(const Draft *draft, Span brackets) {
    WrittenArguments arguments = {0};
    for (Tokens tokens = gdj_draft_tokens(draft, inside(brackets)); !gdj_at_end(&tokens);) {
        Str label;
        WrittenArgument argument = take_argument(&tokens, &label);
        VEC_PUSH(draft->arena, arguments, argument);
    }
    return arguments;
}

WrittenArgument gdj_find_argument(const Draft *draft, const AnnotationUse *use, const char *name,
                                  uint32_t position) {
    Tokens tokens = gdj_draft_tokens(draft, use ? inside(use->arguments) : (Span){0});
    for (uint32_t i = 0; !gdj_at_end(&tokens); i++) {
        Str label;
        WrittenArgument argument = take_argument(&tokens, &label);
        if (label.length ? gdj_str_is(label, name) : i == position)
            return argument;
    }
    return (WrittenArgument){0};
}

void gdj_remove_argument(Draft *draft, const AnnotationUse *use, WrittenArgument argument) {
    if (!gdj_require(draft, use && !gdj_span_is_empty(argument.whole)))
        return;
    Span list = inside(use->arguments);
    Str before = gdj_str_trim(gdj_str_slice(draft->text, list.start, argument.whole.start)),
        after = gdj_str_trim(gdj_str_slice(draft->text, argument.whole.end, list.end));
    if (before.length == 0 && (after.length == 0 || gdj_str_is(after, ",")))
        gdj_replace(draft, use->arguments, STR(""));
    else
        gdj_remove_item(draft, argument.whole, list);
}
