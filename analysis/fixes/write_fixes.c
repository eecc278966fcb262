// Stores a changed copy back where it came from.
#include "analysis/fixes/fixer.h"
#include "analysis/jvm/body_facts.h"

typedef struct {
    const Problem *problem;
    Draft draft;
    const LostWrite *write;
    const Decl *owner; // The function or accessor whose code it is in.
    Token before, after;
} Rewrite;

static Str text_between(const Rewrite *rewrite, uint32_t start, uint32_t end) {
    return gdj_str_slice(rewrite->draft.text, start, end);
}

// `.origin` or `[0]`; for the first step, its receiver too.
static Str step_text(const Rewrite *rewrite, uint32_t index) {
    const CopyStep *steps = rewrite->write->steps.items;
    return text_between(rewrite, index ? steps[index - 1].span.end : steps[0].span.start,
                        steps[index].span.end);
}

// What is done to the innermost copy: `.x = 1.0`.
static Span change_of(const LostWrite *write) {
    return (Span){VEC_LAST(write->steps).span.end, write->whole.end};
}

// Whether evaluating it twice certainly does no harm: names, getters and plain indexes.
static bool is_repeatable(const Draft *draft, Span span) {
    Tokens tokens = gdj_draft_tokens(draft, span);
    while (!gdj_at_end(&tokens)) {
        bool is_plain = gdj_token_is_name(tokens.next) || tokens.next.kind == TOKEN_NUMBER ||
                        gdj_at_one_of(&tokens, ". !! [ ] )");
        Token token = gdj_take(&tokens);
        if (gdj_accept(&tokens, "("))
            is_plain &= gdj_str_is(token.text, "get") ||
                        (gdj_str_starts_with(token.text, STR("get")) && gdj_at(&tokens, ")"));
        if (!is_plain)
            return false;
    }
    return true;
}

// Inside a helper's block the copy is `this`, so its members would hide those of the script.
static bool would_capture(const Rewrite *rewrite) {
    const LostWrite *write = rewrite->write;
    Token previous = {0};
    Tokens tokens = gdj_draft_tokens(&rewrite->draft, write->value);
    for (; !gdj_at_end(&tokens); previous = gdj_take(&tokens)) {
        Token token = tokens.next;
        if (gdj_token_is(token, "this") ||
            (token.kind == TOKEN_STRING && gdj_str_contains(token.text, STR("$"))))
            return true;
        if (!gdj_token_is_name(token) || gdj_is_dot(previous))
            continue;
        VEC_EACH (step, write->steps)
            if (gdj_find_members(rewrite->problem->program, step->type, token.text, LANGUAGE_KOTLIN).count)
                return true;
    }
    return false;
}

// transformMutate { origin { x = 1.0 } }
static bool use_helpers(Rewrite *rewrite) {
    const LostWrite *write = rewrite->write;
    Tokens change = gdj_draft_tokens(&rewrite->draft, change_of(write));
    // A local variable would win over the copy's member of the same name.
    if (!gdj_is_dot(gdj_take(&change)) ||
        gdj_mentions(&rewrite->draft, rewrite->owner->span, change.next.text) || gdj_at(&change, "apply") ||
        would_capture(rewrite))
        return false;
    StrBuilder opening = {.arena = rewrite->draft.arena}, closing = opening;
    VEC_EACH (step, write->steps) {
        if (step->helper.length == 0)
            return false;
        gdj_append_format(&opening, "%.*s { ", STR_ARG(step->helper));
        gdj_append(&closing, STR(" }"));
    }
    gdj_replace(&rewrite->draft, (Span){write->steps.items[0].name_span.start, change.next.span.start},
                gdj_built(&opening));
    gdj_insert(&rewrite->draft, write->whole.end, gdj_built(&closing));
    return true;
}

// The name that comes after `skipped` others that the code in `scope` does not use either.
static Str fresh_name(const Rewrite *rewrite, Span scope, Str stem, uint32_t skipped) {
    for (uint32_t number = 1;; number++) {
        Str name = number == 1 ? stem : gdj_str_format(rewrite->draft.arena, "%.*s%u", STR_ARG(stem), number);
        if (!gdj_mentions(&rewrite->draft, scope, name) && skipped-- == 0)
            return name;
    }
}

static bool is_element(const CopyStep *step) {
    return gdj_span_is_empty(step->name_span);
}

// position = position.also { it.x = x }
static void assign_back(Rewrite *rewrite) {
    const LostWrite *write = rewrite->write;
    Draft *draft = &rewrite->draft;
    bool has_block = gdj_token_is(
        gdj_draft_tokens(draft, (Span){change_of(write).start + 1, write->whole.end}).next, "apply");
    bool needs_name = gdj_mentions(draft, write->whole, STR("it"));
    StrBuilder opening = {.arena = draft->arena}, closing = opening;
    Str holder = STR("");
    for (uint32_t i = 0; i < write->steps.count; i++) {
        Str place = gdj_str_concat(draft->arena, holder, step_text(rewrite, i));
        gdj_require(draft, !gdj_str_ends_with(place, STR(")")) &&
                               (write->steps.items[i].property.length || is_element(&write->steps.items[i])));
        gdj_append_format(&opening, "%s = %s", place.data, place.data);
        if (has_block && i + 1 == write->steps.count)
            break;
        holder = needs_name ? fresh_name(rewrite, write->whole, STR("copy"), i) : STR("it");
        gdj_append_format(&opening, ".also { %s%s", needs_name ? holder.data : "", needs_name ? " -> " : "");
        gdj_append(&opening, i + 1 == write->steps.count ? holder : STR(""));
        gdj_append(&closing, STR(" }"));
    }
    gdj_require(draft, !gdj_str_is_one_of(rewrite->before.text, "= ( , ?: return"));
    gdj_replace(draft, (Span){write->whole.start, change_of(write).start}, gdj_built(&opening));
    if (closing.length)
        gdj_insert(draft, write->whole.end, gdj_built(&closing));
}

// Several fixes in one function are applied at once, so each leaves names for those before it.
static uint32_t earlier_copies(const Rewrite *rewrite, const CopyStep *step) {
    const Problem *problem = rewrite->problem;
    uint32_t count = 0;
    BodyFacts facts = gdj_facts_in_body(problem->program, problem->file, rewrite->owner);
    VEC_EACH (fact, facts)
        if (fact->kind == FACT_LOST_WRITE)
            VEC_EACH (other, fact->write.steps)
                count += other->span.end < step->span.end && gdj_str_equal(other->property, step->property);
    return count;
}

// `setPosition(copy)` for `getPosition()`, and `points.set(0, copy)` for `points.get(0)`.
static Str store_text(Rewrite *rewrite, uint32_t index, Str holder, Str copy) {
    const CopyStep *step = &rewrite->write->steps.items[index];
    Arena *arena = rewrite->draft.arena;
    Str read = step_text(rewrite, index);
    if (is_element(step)) {
        ptrdiff_t at = gdj_str_find(read, STR(".get("));
        if (!gdj_require(&rewrite->draft,
                         at >= 0 && !gdj_str_contains(gdj_str_from(read, (size_t)at + 1), STR("."))))
            return STR("");
        return gdj_str_format(arena, "%s%.*s.set(%.*s, %s)", holder.data, (int)at, read.data,
                              STR_ARG(gdj_str_slice(read, (size_t)at + strlen(".get("), read.length - 1)),
                              copy.data);
    }
    gdj_require(&rewrite->draft, step->property.length > 0);
    read.length -= step->span.end - step->name_span.start;
    return gdj_str_format(arena, "%s%.*sset%.*s(%s)", holder.data, STR_ARG(read),
                          STR_ARG(gdj_capitalised(arena, step->property)), copy.data);
}

// Whether further statements may simply be put beside it, each on a line.
static bool stands_in_block(const Rewrite *rewrite) {
    const Draft *draft = &rewrite->draft;
    // In Scala a new line opens a block wherever one is needed, and a brace there would be an argument.
    return gdj_starts_line(draft, rewrite->write->whole.start) &&
           (draft->language == LANGUAGE_SCALA || gdj_str_is_one_of(rewrite->before.text, "{ } ;"));
}

// var positionCopy = getPosition(); positionCopy.setX(1.0); setPosition(positionCopy);
static void use_variables(Rewrite *rewrite) {
    const LostWrite *write = rewrite->write;
    Draft *draft = &rewrite->draft;
    bool is_java = draft->language == LANGUAGE_JAVA, is_in_block = stands_in_block(rewrite);
    if (!gdj_require(draft, rewrite->owner->parent && rewrite->owner->kind != DECL_PROPERTY &&
                                !gdj_str_is_one_of(rewrite->before.text, "( , ->") &&
                                (!is_java || gdj_token_is(rewrite->after, ";"))))
        return;
    const char *gap = is_in_block ? gdj_line_break(draft, write->whole.start).data : " ",
               *end = is_java || !is_in_block ? ";" : "";
    StrBuilder opening = {.arena = draft->arena};
    Str holder = STR(""), closing = STR("");
    gdj_append(&opening, is_in_block ? STR("") : STR("{ "));
    for (uint32_t i = 0; i < write->steps.count; i++) {
        const CopyStep *step = &write->steps.items[i];
        Str stem =
            gdj_str_concat(draft->arena, is_element(step) ? STR("element") : step->property, STR("Copy"));
        Str copy = fresh_name(rewrite, rewrite->owner->span, stem, earlier_copies(rewrite, step));
        gdj_append_format(&opening, "%s %s = %s%.*s%s%s", is_java ? "var" : "val", copy.data, holder.data,
                          STR_ARG(step_text(rewrite, i)), end, gap);
        closing = gdj_str_format(draft->arena, "%s%s%s%s%s", is_java ? "" : end, gap,
                                 store_text(rewrite, i, holder, copy).data, is_java ? ";" : "", closing.data);
        holder = copy;
    }
    gdj_append(&opening, holder);
    gdj_replace(draft, (Span){write->whole.start, change_of(write).start}, gdj_built(&opening));
    uint32_t last = is_java ? rewrite->after.span.end : write->whole.end;
    gdj_insert(draft, is_in_block ? gdj_after_statement(draft, last) : last,
               gdj_str_concat(draft->arena, closing, is_in_block ? STR("") : STR(" }")));
}

void gdj_fix_lost_write(const Problem *problem) {
    Span span = problem->finding->span;
    const Decl *owner = gdj_decl_around(problem->file->unit, span);
    const BodyFact *fact = owner ? gdj_body_fact_at(problem->program, problem->file, owner, span) : NULL;
    if (!fact || fact->kind != FACT_LOST_WRITE)
        return;
    const LostWrite *write = &fact->write;
    Rewrite rewrite = {.problem = problem, .draft = gdj_draft(problem), .write = write, .owner = owner};
    Draft *draft = &rewrite.draft;
    rewrite.before = gdj_last_token(draft, (Span){owner->span.start, write->whole.start});
    rewrite.after = gdj_draft_tokens(draft, (Span){write->whole.end, owner->span.end}).next;
    gdj_require(draft, write->whole.start == write->steps.items[0].span.start);
    if (draft->language != LANGUAGE_KOTLIN || !use_helpers(&rewrite)) {
        gdj_require(draft, is_repeatable(draft, (Span){write->whole.start, change_of(write).start}));
        (draft->language == LANGUAGE_KOTLIN ? assign_back : use_variables)(&rewrite);
    }
    gdj_offer(problem, draft, FIX_UNSAFE, "Store the changed copy back");
}
