// Kotlin's smart casts are not followed. It is enough to know where there may be one.
#include "analysis/jvm/copies.h"
#include "analysis/jvm/inference_parts.h"
#include "analysis/syntax/landmarks.h"

static void note(Arena *arena, Map *places, Token name) {
    if (!gdj_token_is_name(name))
        return;
    MapEntry *entry = gdj_map_entry(arena, places, name.text);
    Offsets *offsets = entry->value = entry->value ? entry->value : NEW(arena, Offsets);
    VEC_PUSH(arena, *offsets, name.span.start);
}

static bool is_identity_test(Token token) {
    return gdj_token_is(token, "===") || gdj_token_is(token, "!==");
}

static void read_sources(const Inference *inference, CastSources *sources) {
    Arena *arena = program_of(inference)->scratch;
    Lexer lexer = gdj_lexer(LANGUAGE_KOTLIN, inference->scope.file->unit->text, inference->whole);
    Token previous = {0}; // Passing over `!` and `)`.
    bool is_in_subject = false;
    for (Token token; (token = gdj_lexer_next(&lexer)).kind != TOKEN_END;) {
        bool is_brace = gdj_token_is(token, "{");
        if (gdj_token_is(token, "is") || gdj_token_is(token, "as") || is_identity_test(token) ||
            (is_in_subject && is_brace))
            note(arena, &sources->tests, previous);
        else if (is_identity_test(previous))
            note(arena, &sources->tests, token);
        else if (gdj_token_is(token, "="))
            note(arena, &sources->assignments, previous);
        is_in_subject = gdj_token_is(token, "when") || (is_in_subject && !is_brace);
        if (!gdj_token_is(token, "!") && !gdj_token_is(token, ")"))
            previous = token;
    }
}

// Most code is a short initialiser that has none of these.
static bool may_hold_source(Str code) {
    return gdj_str_contains(code, STR("is")) || gdj_str_contains(code, STR("as")) ||
           gdj_str_contains(code, STR("="));
}

static const CastSources *sources_of(const Inference *inference) {
    CastSources *sources = inference->cast_sources;
    if (!sources->is_read && may_hold_source(text_of(inference, inference->whole)))
        read_sources(inference, sources);
    sources->is_read = true;
    return sources;
}

static bool is_noted(const Map *places, Str name, Span span) {
    const Offsets *offsets = gdj_map_get(places, name);
    return offsets && gdj_has_offset_in(offsets, span);
}

// An assignment casts a variable to its value's type, which matters unless it can have no other.
static bool has_subtypes(const Program *program, const Type *type) {
    return gdj_primitive_of(type) == KNOWN_COUNT && !gdj_type_is(program, type, KNOWN_STRING) &&
           !gdj_is_math_class(type->symbol);
}

static bool is_reassigned(const Inference *inference, const Local *local, uint32_t use) {
    return local->declaration && local->type && has_subtypes(program_of(inference), local->type) &&
           is_noted(&sources_of(inference)->assignments, local->name,
                    (Span){local->declaration->span.end, use});
}

bool gdj_may_be_narrowed(const Inference *inference, const Expr *use) {
    const Expr *named = use->kind == EXPR_CALL ? use->left : use;
    if (gdj_inference_language(inference) != LANGUAGE_KOTLIN ||
        (named->kind != EXPR_NAME && named->kind != EXPR_MEMBER && named->kind != EXPR_THIS))
        return false;
    const Map *tests = &sources_of(inference)->tests;
    const Local *local = named->kind == EXPR_NAME ? gdj_find_local(inference, named->name) : NULL;
    Span before = {local ? local->narrowed_from : 0, use->span.start};
    if (use == named &&
        (is_noted(tests, use->name, before) || (local && is_reassigned(inference, local, use->span.start))))
        return true;
    // A plain name may be a member of what `this` has become.
    return is_noted(tests, STR("this"), before) &&
           (use->kind == EXPR_THIS || (named->kind == EXPR_NAME && !gdj_local_named(inference, named->name)));
}
