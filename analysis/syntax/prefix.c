#include "analysis/syntax/prefix.h"

enum {
    IN_JAVA = 1 << LANGUAGE_JAVA,
    IN_SCALA = 1 << LANGUAGE_SCALA,
    IN_BOTH = IN_JAVA | IN_SCALA,
    VISIBILITIES = MOD_PUBLIC | MOD_PROTECTED | MOD_PRIVATE | MOD_INTERNAL,
};

typedef struct {
    Str word;
    uint32_t flag; // 0 if it has no bearing on registration.
    int languages;
    bool is_soft; // Also an ordinary name.
} Keyword;

#define WORD(literal)                                                                                        \
    { literal, sizeof(literal) - 1 }
static const Keyword keywords[] = {
    {WORD("public"), MOD_PUBLIC, IN_JAVA, false},
    {WORD("private"), MOD_PRIVATE, IN_BOTH, false},
    {WORD("protected"), MOD_PROTECTED, IN_BOTH, false},
    {WORD("static"), MOD_STATIC, IN_JAVA, false},
    {WORD("final"), MOD_FINAL, IN_BOTH, false},
    {WORD("abstract"), MOD_ABSTRACT, IN_BOTH, false},
    {WORD("default"), 0, IN_JAVA, false},
    {WORD("native"), 0, IN_JAVA, false},
    {WORD("strictfp"), 0, IN_JAVA, false},
    {WORD("synchronized"), 0, IN_JAVA, false},
    {WORD("transient"), 0, IN_JAVA, false},
    {WORD("volatile"), 0, IN_JAVA, false},
    {WORD("sealed"), MOD_SEALED, IN_BOTH, true},
    {WORD("override"), MOD_OVERRIDE, IN_SCALA, false},
    {WORD("implicit"), 0, IN_SCALA, false},
    {WORD("lazy"), MOD_LAZY, IN_SCALA, false},
    {WORD("inline"), MOD_INLINE, IN_SCALA, true},
    {WORD("open"), MOD_OPEN, IN_SCALA, true},
    {WORD("opaque"), MOD_OPAQUE, IN_SCALA, true},
    {WORD("transparent"), 0, IN_SCALA, true},
    {WORD("infix"), 0, IN_SCALA, true},
    {WORD("erased"), 0, IN_SCALA, true},
    {WORD("tracked"), 0, IN_SCALA, true},
};

static bool continues_line(const Lexeme *at, const char *text) {
    return !at->starts_line && gdj_is(at, text);
}

const Lexeme *gdj_skip_dotted_name(const Lexeme *at) {
    if (!gdj_is_name(at))
        return at;
    for (at++; continues_line(at, ".") && gdj_is_name(at + 1) && !at[1].starts_line;)
        at += 2;
    return at;
}

static const Lexeme *skip_annotation_type(const Lexeme *sign) {
    const Lexeme *type = sign + 1;
    if (type->starts_line || gdj_is(type, "interface"))
        return sign;
    const Lexeme *end = gdj_is(type, "(") ? gdj_after(type) : gdj_skip_dotted_name(type);
    if (end == type || type->is_flawed)
        return sign;
    return continues_line(end, "[") && !gdj_is(end + 1, "]") && !end->is_flawed ? gdj_after(end) : end;
}

const Lexeme *gdj_skip_annotation(const Lexeme *at) {
    const Lexeme *end = gdj_is(at, "@") ? skip_annotation_type(at) : at;
    return end > at && gdj_is(end, "(") && !end->is_flawed ? gdj_after(end) : end;
}

static const Keyword *find_keyword(Language language, const Lexeme *at) {
    for (const Keyword *keyword = keywords; keyword < keywords + COUNT_OF(keywords); keyword++) {
        if (at->kind == TOKEN_WORD && keyword->languages & 1 << language &&
            gdj_str_equal(at->text, keyword->word))
            return !keyword->is_soft || gdj_is_name(at + 1) || gdj_is(at + 1, "@") ? keyword : NULL;
    }
    return NULL;
}

// The end of the modifier that starts here, or `at` itself.
static const Lexeme *read_modifier(Language language, const Lexeme *at, uint32_t *flag) {
    if (gdj_is(at, "non") && gdj_is(at + 1, "-") && gdj_is(at + 2, "sealed"))
        return at + 3;
    if (gdj_is(at, "case") && (continues_line(at + 1, "class") || continues_line(at + 1, "object"))) {
        *flag = MOD_DATA;
        return at + 1;
    }
    const Keyword *keyword = find_keyword(language, at);
    if (!keyword)
        return at;
    *flag = keyword->flag;
    if (!(*flag & VISIBILITIES) || !gdj_is(at + 1, "[") || at[1].is_flawed)
        return at + 1;
    *flag = gdj_is(at + 2, "this") ? *flag : MOD_INTERNAL;
    return gdj_after(at + 1);
}

static bool clashes(uint32_t modifiers, uint32_t flag) {
    return modifiers & (flag & VISIBILITIES ? VISIBILITIES : flag);
}

Prefix gdj_prefix_at(Language language, const Lexeme *first) {
    Prefix prefix = {.run = {first, first}};
    const Lexeme *first_modifier = NULL;
    for (const Lexeme *at = first;; at = prefix.run.end) {
        uint32_t flag = 0;
        const Lexeme *end = gdj_skip_annotation(at);
        bool is_annotation = end > at;
        while (is_annotation && continues_line(end, "(") && !end->is_flawed)
            end = gdj_after(end);
        if (!is_annotation)
            end = read_modifier(language, at, &flag);
        if (end == at)
            return prefix;
        // Scala's annotations all come before its modifiers.
        if (is_annotation ? first_modifier && language == LANGUAGE_SCALA : clashes(prefix.modifiers, flag)) {
            prefix.unfinished = first_modifier;
            return prefix;
        }
        if (!is_annotation && !first_modifier)
            first_modifier = at;
        prefix.modifiers |= flag;
        prefix.run.end = end;
    }
}

Prefix gdj_prefix_in(Language language, Run block, const Lexeme *first) {
    Prefix prefix = gdj_prefix_at(language, first);
    if (!prefix.unfinished && prefix.run.end >= block.end)
        prefix.unfinished = block.end;
    return prefix;
}

static void read_annotation(Reader *reader, const Lexeme *sign, const Lexeme *end, Decl *decl) {
    AnnotationUse use = {.span = gdj_span_of(sign, end),
                         .arguments = gdj_span_of(skip_annotation_type(sign), end)};
    bool has_target = gdj_is(sign + 1, "("); // Scala's `@(Export @field)`.
    const Lexeme *name = sign + 1 + has_target, *name_end = gdj_skip_dotted_name(name);
    has_target = has_target && gdj_is(name_end, "@");
    gdj_reader_annotate(reader, decl, use, gdj_reader_name(reader, gdj_span_of(name, name_end)),
                        has_target ? gdj_skip_dotted_name(name_end + 1)[-1].text : STR(""));
}

void gdj_prefix_apply(Reader *reader, Prefix prefix, Decl *decl) {
    decl->modifiers |= prefix.modifiers;
    for (const Lexeme *at = prefix.run.first; at < prefix.run.end;) {
        const Lexeme *end = gdj_skip_annotation(at);
        if (end > at)
            read_annotation(reader, at, end, decl);
        at = end > at ? end : gdj_after(at);
    }
}
