#include "analysis/syntax/scala_imports.h"

#include "analysis/syntax/scala_layout.h"

typedef struct {
    Reader *reader;
    Span span;
    uint32_t block_end;
} Statement;

static bool is_importable(const Lexeme *at) {
    return gdj_is_name(at) || (at->kind == TOKEN_SYMBOL && !gdj_is_one_of(at, "( ) [ ] { } . , ; => @"));
}

static Str path_of(Reader *reader, Str qualifier, Str name) {
    if (qualifier.length == 0)
        return name;
    const char *dot = qualifier.data + qualifier.length;
    if (dot + 1 == name.data && *dot == '.') // Most are written in one piece.
        return (Str){qualifier.data, qualifier.length + 1 + name.length};
    return gdj_str_format(reader->names, "%.*s.%.*s", STR_ARG(qualifier), STR_ARG(name));
}

// name | name as alias | name => alias | * | _ | given [Type]
static bool read_selector(const Statement *statement, Str qualifier, Run selector) {
    const Lexeme *name = selector.first;
    ptrdiff_t length = selector.end - name;
    if (length > 0 && gdj_is(name, "given"))
        return true;
    bool is_renamed = length == 3 && gdj_is_one_of(name + 1, "as => ⇒") && is_importable(name + 2);
    if ((length != 1 && !is_renamed) || !is_importable(name))
        return false;

    Import import = {.span = statement->span,
                     .block_end = statement->block_end,
                     .is_wildcard = gdj_is(name, "*") || gdj_is(name, "_")};
    Str path = import.is_wildcard ? qualifier : path_of(statement->reader, qualifier, name->text);
    gdj_reader_import(statement->reader, import, path, is_renamed ? name[2].text : STR(""));
    return true;
}

// (name .)* (selector | { selector, ... })
static bool read_clause(const Statement *statement, Run clause) {
    const Lexeme *at = clause.first;
    while (at < clause.end && gdj_is_name(at) && gdj_is(at + 1, "."))
        at += 2;
    if (at >= clause.end)
        return false;
    Str qualifier = gdj_reader_name(statement->reader, gdj_span_of(clause.first, at - 1));
    if (!gdj_is(at, "{"))
        return read_selector(statement, qualifier, (Run){at, clause.end});

    bool is_sound = gdj_after(at) == clause.end;
    for (Run rest = gdj_inside(at); rest.first < rest.end;) {
        const Lexeme *comma = gdj_find(rest, ",");
        is_sound &= read_selector(statement, qualifier, (Run){rest.first, comma});
        rest.first = comma + 1;
    }
    return is_sound;
}

static const Lexeme *import_end(const Block *block, const Lexeme *keyword) {
    const Lexeme *at = keyword + 1;
    for (; at < block->run.end && !gdj_is(at, ";"); at = gdj_after(at)) {
        bool is_expected = at - 1 == keyword || gdj_is(at - 1, ".") || gdj_is(at - 1, ",") || gdj_is(at, ".");
        if (at->starts_line &&
            (!is_expected || at->indent <= keyword->indent || gdj_scala_starts_definition(at)))
            break;
    }
    return at;
}

const Lexeme *gdj_scala_read_import(Members *members, const Block *block, const Lexeme *keyword) {
    const Lexeme *end = import_end(block, keyword);
    Span span = gdj_span_of(keyword, end);
    Statement statement = {members->reader, span, block->run.end->span.start};
    for (const Lexeme *at = keyword; at < end;) {
        const Lexeme *comma = gdj_find((Run){at + 1, end}, ",");
        if (!read_clause(&statement, (Run){at + 1, comma}))
            gdj_report_unfinished(members, comma - 1, "expected a name or selectors to import");
        at = comma;
    }
    return end;
}
