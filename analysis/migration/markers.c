// Gives Godot's annotations their new names and arguments.
#include "analysis/migration/migrator.h"
#include "analysis/syntax/expression.h"
#include "analysis/syntax/literal.h"

// One annotation as it is written, and what the old release took it for.
typedef struct {
    const Decl *decl;
    const AnnotationUse *use;
    Marker marker;
} Written;

static Marker successor_of(const Registration *registration, Marker marker) {
    if (gdj_marker_name(registration, marker))
        return marker;
    return marker == MARKER_LONG_RANGE     ? MARKER_INT_RANGE
           : marker == MARKER_DOUBLE_RANGE ? MARKER_FLOAT_RANGE
                                           : MARKER_NONE;
}

// Without the `@` and a use-site target.
static Span name_span(const Draft *draft, const AnnotationUse *use) {
    Tokens tokens = gdj_draft_tokens(draft, use->span);
    gdj_accept(&tokens, "@");
    if (gdj_token_is(gdj_second(&tokens), ":")) {
        gdj_take(&tokens);
        gdj_take(&tokens);
    }
    Span name = gdj_take(&tokens).span;
    while (gdj_accept(&tokens, "."))
        name.end = gdj_take(&tokens).span.end;
    return name;
}

static void rename_use(Draft *draft, const Written *written, Marker marker) {
    draft->qualifies_names =
        gdj_str_starts_with(gdj_annotation_name(written->use), STR("godot.")) && marker != MARKER_SCRIPT;
    gdj_replace(draft, name_span(draft, written->use),
                gdj_spell_class(draft, written->decl, draft->registration->markers[marker]));
    draft->qualifies_names = false;
}

// With its sign. NUMBER_INVALID for anything but a literal.
static NumberKind kind_of_literal(const Draft *draft, Span value) {
    Tokens tokens = gdj_draft_tokens(draft, value);
    gdj_accept(&tokens, "-");
    Token number = gdj_take(&tokens);
    return number.kind == TOKEN_NUMBER && gdj_at_end(&tokens)
               ? gdj_read_number(draft->language, number.text).kind
               : NUMBER_INVALID;
}

static bool is_chain(const Draft *draft, Span value) {
    ExprKind kind = gdj_parse_expression(draft->arena, draft->language, draft->text, value)->kind;
    return kind == EXPR_NAME || kind == EXPR_MEMBER || kind == EXPR_CALL;
}

// Java and Scala widen a number unasked, but Kotlin only an integer's literal.
static void widen(Draft *draft, Span value, const char *narrowing, const char *widening) {
    Str text = gdj_span_text(draft->text, value);
    NumberKind kind = kind_of_literal(draft, value);
    if (kind == NUMBER_FLOAT) {
        bool has_point = strcspn(gdj_str_copy(draft->arena, text).data, ".eE") < text.length;
        gdj_replace(draft, (Span){value.end - 1, value.end}, has_point ? STR("") : STR(".0"));
    }
    if (kind != NUMBER_INVALID || text.length == 0 || draft->language != LANGUAGE_KOTLIN ||
        gdj_str_ends_with(text, gdj_str(widening)))
        return;
    if (!is_chain(draft, value))
        gdj_replace(draft, value, gdj_str_format(draft->arena, "(%.*s)%s", STR_ARG(text), widening));
    else
        gdj_replace(draft,
                    (Span){value.end - (gdj_str_ends_with(text, gdj_str(narrowing)) ? strlen(narrowing) : 0),
                           value.end},
                    gdj_str(widening));
}

static void widen_notification(Draft *draft, const AnnotationUse *use) {
    Span value = gdj_find_argument(draft, use, "value", 0).value;
    Str text = gdj_span_text(draft->text, value), narrowing = STR(".toInt()");
    // The engine's constants are of the new type already.
    if (gdj_str_ends_with(text, narrowing) && gdj_str_contains(text, STR("NOTIFICATION_")) &&
        is_chain(draft, value))
        gdj_replace(draft, (Span){value.end - (uint32_t)narrowing.length, value.end}, STR(""));
    else
        widen(draft, value, narrowing.data, ".toLong()");
}

static void widen_arguments(Draft *draft, const Written *written) {
    static const char *const bounds[] = {"min", "max", "step"};
    if (written->marker == MARKER_NOTIFICATION)
        widen_notification(draft, written->use);
    for (uint32_t i = 0; i < COUNT_OF(bounds); i++) {
        Span value = gdj_find_argument(draft, written->use, bounds[i], i).value;
        if (written->marker == MARKER_INT_RANGE)
            widen(draft, value, ".toInt()", ".toLong()");
        else if (written->marker == MARKER_FLOAT_RANGE)
            widen(draft, value, ".toFloat()", ".toDouble()");
    }
}

// Up to 0.11 the names of a signal's parameters were the last arguments of its factory.
static void move_signal_names(Draft *draft, const Written *written) {
    const Decl *decl = written->decl;
    const Expr *call = gdj_parse_expression(draft->arena, draft->language, draft->text, gdj_value_of(decl));
    uint32_t others = gdj_decl_has(decl, MOD_DELEGATED) ? 0 : draft->language == LANGUAGE_JAVA ? 2 : 1;
    if (call->kind != EXPR_CALL || call->items.count <= others || !gdj_span_is_empty(written->use->arguments))
        return;
    Str factory = call->left->name;
    if (!gdj_str_starts_with(factory, others ? STR("Signal") : STR("signal")) &&
        !gdj_str_is(factory, "create"))
        return;
    StrBuilder names = {.arena = draft->arena};
    for (uint32_t i = others; i < call->items.count; i++) {
        if (call->items.items[i]->label.length)
            return;
        gdj_append(&names, i > others ? STR(", ") : STR(""));
        gdj_append(&names, gdj_span_text(draft->text, call->items.items[i]->span));
    }
    gdj_insert(draft, written->use->span.end, gdj_signal_arguments(draft, gdj_built(&names)));
    Tokens rest = gdj_draft_tokens(draft, (Span){VEC_LAST(call->items)->span.end, call->span.end});
    gdj_accept(&rest, ",");
    uint32_t start = others ? call->items.items[others - 1]->span.end : call->items.items[0]->span.start;
    gdj_replace(draft, (Span){start, rest.previous_end}, STR(""));
}

Str gdj_signal_arguments(const Draft *draft, Str names) {
    return gdj_str_format(draft->arena,
                          draft->language == LANGUAGE_JAVA    ? "(parameters = {%.*s})"
                          : draft->language == LANGUAGE_SCALA ? "(parameters = Array(%.*s))"
                                                              : "(%.*s)",
                          STR_ARG(names));
}

static void remove_use(Rewrite *rewrite, const Written *written) {
    gdj_remove_annotation(&rewrite->draft, written->use);
    uint32_t place = written->decl->name_span.start;
    if (written->marker == MARKER_CONSTRUCTOR && written->decl->parameters.count)
        NOTE_SOURCE(
            rewrite, NOTE_CODE_CHANGE, place,
            "`@RegisterConstructor` is gone, so Godot can no longer call this constructor; create the "
            "script without arguments, then set it up");
    else if (written->marker == MARKER_ENUM_FLAG)
        NOTE_SOURCE(rewrite, NOTE_CODE_CHANGE, place,
                    "`@EnumFlag` is gone; make `%.*s` a `BitField` of its enum, and change its uses",
                    STR_ARG(written->decl->name));
}

static void migrate_use(Rewrite *rewrite, const Written *written) {
    Draft *draft = &rewrite->draft;
    const Registration *old = &rewrite->move->before->registration;
    Marker marker = successor_of(draft->registration, written->marker);
    if (marker == MARKER_NONE) {
        remove_use(rewrite, written);
        return;
    }
    if (strcmp(gdj_marker_name(old, written->marker), gdj_marker_name(draft->registration, marker)) != 0)
        rename_use(draft, written, marker);
    if (gdj_has_trait(draft->registration, TRAIT_RANGES_BY_KIND) && !gdj_has_trait(old, TRAIT_RANGES_BY_KIND))
        widen_arguments(draft, written);
    if (marker == MARKER_EMIT && gdj_has_trait(old, TRAIT_READS_SOURCE))
        move_signal_names(draft, written);
}

static void migrate_declaration(Rewrite *rewrite, const Decl *decl) {
    const Registration *old = &rewrite->move->before->registration;
    const Decl *former = rewrite->old.file->unit->all.items[decl->index];
    for (uint32_t i = 0; i < decl->annotations.count; i++) {
        const AnnotationUse *use = &decl->annotations.items[i];
        const Symbol *type = gdj_lower_annotation(old->program, old->program->scratch, rewrite->old.file,
                                                  former, &former->annotations.items[i])
                                 .type;
        if (type && gdj_str_is(type->full_name, "godot.annotation.EnumTypeHint"))
            gdj_remove_annotation(&rewrite->draft, use);
        for (Marker marker = 0; type && marker < MARKER_NONE; marker++)
            if (gdj_marker_name(old, marker) && type == old->markers[marker])
                migrate_use(rewrite, &(Written){decl, use, marker});
    }
    if (decl->kind == DECL_FUNCTION && decl->parent && gdj_str_is(decl->name, "_notification") &&
        gdj_has_trait(old, TRAIT_NOTIFIES_BY_OVERRIDE))
        NOTE_SOURCE(rewrite, NOTE_CODE_CHANGE, decl->name_span.start,
                    "`_notification` can no longer be overridden; give each notification a function with "
                    "`@Notification(id)` and no parameters");
}

void gdj_rename_markers(Rewrite *rewrite) {
    if (gdj_changes_target(&rewrite->move->route))
        VEC_EACH (decl, rewrite->draft.file->unit->all)
            migrate_declaration(rewrite, *decl);
}
