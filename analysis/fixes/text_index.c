#include "analysis/fixes/text_index.h"

#include "analysis/fixes/draft.h"

#include <ctype.h>

enum { MENTION_KIND_COUNT = 3 };

typedef struct {
    Offsets by_kind[MENTION_KIND_COUNT]; // By the number of the kind's bit.
} Mentions;

TextIndex *gdj_text_index(Arena *arena, Language language, Str text) {
    TextIndex *index = NEW(arena, TextIndex);
    *index = (TextIndex){.arena = arena, .language = language, .text = text};
    return index;
}

Span gdj_line_around(TextIndex *index, uint32_t offset) {
    if (index->lines.count == 0)
        index->lines = gdj_lines_index(index->arena, index->text);
    return gdj_lines_span(&index->lines, index->text, gdj_lines_find(&index->lines, offset));
}

static bool is_in_word(char character) {
    return (signed char)character < 0 || character == '_' || isalnum(character);
}

Str gdj_take_next_word(Str *rest) {
    size_t start = 0;
    while (start < rest->length && !is_in_word(rest->data[start]))
        start++;
    size_t end = start;
    while (end < rest->length && is_in_word(rest->data[end]))
        end++;
    Str word = gdj_str_slice(*rest, start, end);
    *rest = gdj_str_from(*rest, end);
    return word;
}

static void add_mention(TextIndex *index, Str name, uint32_t offset, MentionKind kind) {
    MapEntry *entry = gdj_map_entry(index->arena, &index->mentions, name);
    Mentions *mentions = entry->value = entry->value ? entry->value : NEW(index->arena, Mentions);
    VEC_PUSH(index->arena, mentions->by_kind[__builtin_ctz(kind)], offset);
}

static void list_mentions(TextIndex *index) {
    Tokens tokens =
        gdj_tokens(index->arena, index->language, index->text, (Span){0, (uint32_t)index->text.length});
    for (Token previous = {0}; !gdj_at_end(&tokens); previous = gdj_take(&tokens)) {
        Token token = tokens.next;
        if (gdj_token_is_name(token))
            add_mention(index, token.text, token.span.start,
                        gdj_is_dot(previous)          ? MENTION_AFTER_DOT
                        : gdj_token_is(previous, "@") ? MENTION_AFTER_AT
                                                      : MENTION_BARE);
        else if (token.kind == TOKEN_STRING && gdj_str_contains(token.text, STR("$")))
            for (Str rest = token.text, word; (word = gdj_take_next_word(&rest)).length;)
                add_mention(index, word, (uint32_t)(word.data - index->text.data), MENTION_BARE);
    }
    index->has_mentions = true;
}

bool gdj_is_mentioned(TextIndex *index, Span span, Str name, unsigned kinds) {
    if (!index->has_mentions)
        list_mentions(index);
    const Mentions *mentions = gdj_map_get(&index->mentions, name);
    for (unsigned bit = 0; mentions && bit < MENTION_KIND_COUNT; bit++)
        if ((kinds & 1U << bit) && gdj_has_offset_in(&mentions->by_kind[bit], span))
            return true;
    return false;
}
