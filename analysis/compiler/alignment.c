// Lines are matched first, and then the tokens of those that changed. Indentation never counts.
#include "analysis/compiler/alignment.h"

#include "analysis/fixes/diff.h"
#include "analysis/syntax/lexer.h"

#include <ctype.h>

typedef struct {
    Arena *arena;
    Language language;
    Alignment *alignment;
} Aligner;

static Span span_of(Str text, Str piece) {
    uint32_t start = (uint32_t)(piece.data - text.data);
    return (Span){start, start + (uint32_t)piece.length};
}

static void keep(const Aligner *aligner, Span before, uint32_t after) {
    if (!gdj_span_is_empty(before))
        VEC_PUSH(aligner->arena, aligner->alignment->kept, (KeptText){before, after});
}

// Comments are left out, so code that was commented out is gone.
static StrVec tokens_in(const Aligner *aligner, Str text, Span span) {
    StrVec tokens = {0};
    Lexer lexer = gdj_lexer(aligner->language, text, span);
    for (Token token; (token = gdj_lexer_next(&lexer)).kind != TOKEN_END;)
        VEC_PUSH(aligner->arena, tokens, gdj_span_text(text, token.span));
    return tokens;
}

// A token that has kept neither of its neighbours is in the new text by chance.
static void align_tokens(const Aligner *aligner, Span before, Span after) {
    const Alignment *texts = aligner->alignment;
    if (gdj_span_is_empty(before) || gdj_span_is_empty(after))
        return;
    StrVec old = tokens_in(aligner, texts->before, before), new = tokens_in(aligner, texts->after, after);
    if (old.count == 0 || new.count == 0)
        return;
    const int *partners = gdj_match_pieces(aligner->arena, old, new);
    for (uint32_t i = 0; i < old.count; i++)
        if (partners[i] >= 0 && (old.count == 1 || (i > 0 && partners[i - 1] >= 0) ||
                                 (i + 1 < old.count && partners[i + 1] >= 0)))
            keep(aligner, span_of(texts->before, old.items[i]),
                 span_of(texts->after, new.items[partners[i]]).start);
}

static StrVec lines_in(Arena *arena, Str text, Span span) {
    StrVec lines = {0};
    for (Str rest = gdj_span_text(text, span); rest.length;) {
        Str line = gdj_str_trim(gdj_str_cut(&rest, '\n'));
        if (line.length)
            VEC_PUSH(arena, lines, line);
    }
    return lines;
}

static void align_lines(const Aligner *aligner, Span before, Span after) {
    const Alignment *texts = aligner->alignment;
    StrVec old = lines_in(aligner->arena, texts->before, before),
           new = lines_in(aligner->arena, texts->after, after);
    const int *partners = gdj_match_pieces(aligner->arena, old, new);
    for (uint32_t i = 0; i < old.count; i++) {
        if (partners[i] < 0)
            continue;
        Span was = span_of(texts->before, old.items[i]), is = span_of(texts->after, new.items[partners[i]]);
        align_tokens(aligner, (Span){before.start, was.start}, (Span){after.start, is.start});
        keep(aligner, was, is.start);
        before.start = was.end;
        after.start = is.end;
    }
    align_tokens(aligner, before, after);
}

Alignment gdj_align(Arena *arena, Language language, Str before, Str after) {
    Alignment alignment = {.before = before, .after = after, .is_unchanged = gdj_str_equal(before, after)};
    Aligner aligner = {arena, language, &alignment};
    uint32_t old_end = (uint32_t)before.length, new_end = (uint32_t)after.length;
    if (alignment.is_unchanged)
        return alignment;
    // The whole lines that both start and end with need no search.
    uint32_t shorter = old_end < new_end ? old_end : new_end, head = 0, tail = 0;
    for (uint32_t at = 0; at < shorter && before.data[at] == after.data[at]; at++)
        head = before.data[at] == '\n' ? at + 1 : head;
    for (uint32_t back = 1;
         head + back <= shorter && before.data[old_end - back] == after.data[new_end - back]; back++)
        tail = before.data[old_end - back] == '\n' ? back : tail;
    keep(&aligner, (Span){0, head}, 0);
    align_lines(&aligner, (Span){head, old_end - tail}, (Span){head, new_end - tail});
    keep(&aligner, (Span){old_end - tail, old_end}, new_end - tail);
    return alignment;
}

static bool follow_byte(const Alignment *alignment, uint32_t *offset) {
    uint32_t low = 0, high = alignment->kept.count;
    while (low < high) {
        uint32_t middle = low + (high - low) / 2;
        KeptText kept = alignment->kept.items[middle];
        if (*offset < kept.before.start) {
            high = middle;
        } else if (*offset >= kept.before.end) {
            low = middle + 1;
        } else {
            *offset = *offset - kept.before.start + kept.after;
            return true;
        }
    }
    return false;
}

static uint32_t skip_spaces(Str text, uint32_t at) {
    while (at < text.length && isspace((unsigned char)text.data[at]))
        at++;
    return at;
}

static bool differ_only_in_spaces(Str a, Str b) {
    uint32_t i = skip_spaces(a, 0), j = skip_spaces(b, 0);
    for (; i < a.length && j < b.length && a.data[i] == b.data[j]; j = skip_spaces(b, j + 1))
        i = skip_spaces(a, i + 1);
    return i == a.length && j == b.length;
}

// A point lies between two tokens, where something is missing, and goes with the first.
static bool follow_point(const Alignment *alignment, Span *span) {
    uint32_t last = span->start, next = skip_spaces(alignment->before, span->start);
    while (last && isspace((unsigned char)alignment->before.data[last - 1]))
        last--;
    if (last == 0) {
        *span = (Span){0}; // It is about the whole file.
        return alignment->after.length > 0;
    }
    last--;
    if (next == alignment->before.length)
        next = (uint32_t)alignment->after.length;
    else if (!follow_byte(alignment, &next))
        return false;
    if (!follow_byte(alignment, &last) || skip_spaces(alignment->after, last + 1) != next)
        return false;
    *span = (Span){last + 1, last + 1};
    return true;
}

bool gdj_follow_span(const Alignment *alignment, Span *span) {
    if (alignment->is_unchanged)
        return true;
    if (gdj_span_is_empty(*span))
        return follow_point(alignment, span);
    Span now = {span->start, span->end - 1};
    if (!follow_byte(alignment, &now.start) || !follow_byte(alignment, &now.end))
        return false;
    now.end++;
    if (!differ_only_in_spaces(gdj_span_text(alignment->before, *span), gdj_span_text(alignment->after, now)))
        return false;
    *span = now;
    return true;
}
