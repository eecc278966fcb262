#include "analysis/syntax/members.h"

#include <assert.h>
#include <stdlib.h>

Members gdj_members_begin(Reader *reader, const char *const *symbols, const char *const *fields) {
    Members members = {.reader = reader, .file = gdj_lexemes_read(reader)};
    const TSLanguage *grammar = ts_parser_language(reader->parser);
    for (int i = 0; symbols[i]; i++) {
        members.symbols[i] =
            ts_language_symbol_for_name(grammar, symbols[i], (uint32_t)strlen(symbols[i]), true);
        assert(members.symbols[i]);
    }
    for (int i = 0; fields[i]; i++) {
        members.fields[i] = ts_language_field_id_for_name(grammar, fields[i], (uint32_t)strlen(fields[i]));
        assert(members.fields[i]);
    }
    return members;
}

void gdj_members_end(Members *members) {
    gdj_lexemes_free(members->file);
    ts_tree_delete(members->tree);
    free(members->buffer);
}

Block gdj_block_nested(Members *members, const Block *outer, const Lexeme *header, Run run, Decl *owner) {
    Block block = {.run = run, .owner = owner, .package = outer->package, .depth = outer->depth + 1};
    if (block.depth >= DEEPEST_DECLARATION && run.first < run.end) {
        gdj_report_once(members->reader, run.first->span, "declarations are nested too deeply");
        block.run.end = run.first;
    }
    for (const Lexeme *at = run.first; at < run.end && block.indent <= header->indent; at = gdj_after(at))
        block.indent = at->indent;
    return block;
}

static Decl *declare(Members *members, DeclKind kind, Decl *parent, Prefix prefix, const Lexeme *end) {
    Decl *decl = gdj_reader_declare(members->reader, kind, parent, gdj_span_of(prefix.run.first, end));
    gdj_prefix_apply(members->reader, prefix, decl);
    return decl;
}

Decl *gdj_block_declare(Members *members, const Block *block, DeclKind kind, Prefix prefix,
                        const Lexeme *end) {
    Decl *decl = declare(members, kind, block->owner, prefix, end);
    DeclVec *siblings = block->owner ? &block->owner->members : &members->reader->unit->declarations;
    VEC_PUSH(members->reader->arena, *siblings, decl);
    if (!block->owner)
        decl->package = block->package;
    return decl;
}

Decl *gdj_declare_parameter(Members *members, Decl *owner, Prefix prefix, const Lexeme *end) {
    Decl *parameter = declare(members, DECL_PARAMETER, owner, prefix, end);
    VEC_PUSH(members->reader->arena, owner->parameters, parameter);
    return parameter;
}

Decl *gdj_declare_primary(Members *members, Decl *owner, Span span, Span parameter_list) {
    Decl *constructor = gdj_reader_declare(members->reader, DECL_CONSTRUCTOR, owner, span);
    constructor->modifiers = MOD_PRIMARY;
    constructor->name_span = parameter_list;
    VEC_PUSH(members->reader->arena, owner->members, constructor);
    return constructor;
}

void gdj_set_name(Decl *decl, const Lexeme *name) {
    decl->name = name->text;
    decl->name_span = name->span;
}

static const char *expectation_after(const Lexeme *last) {
    if (gdj_is_one_of(last, ": extends implements throws with <"))
        return "expected a type";
    if (gdj_is_one_of(last, "@ . class interface enum trait object def val var type import package"))
        return "expected a name";
    return gdj_is(last, "=") ? "expected a value" : NULL;
}

void gdj_report_unfinished(Members *members, const Lexeme *last, const char *otherwise) {
    const char *expectation = expectation_after(last);
    gdj_report_once(members->reader, last->span, expectation ? expectation : otherwise);
}

static bool has_error_in(const Members *members, Span span) {
    VEC_EACH (error, members->reader->unit->errors) {
        if (error->span.start >= span.start && error->span.start < span.end)
            return true;
    }
    return false;
}

// Where in `run` the grammar first stumbled, if it was given `run` at all. Otherwise NULL.
static const Lexeme *find_mistake(const Members *members, Run run) {
    if (!members->tree || members->signature.first < run.first)
        return NULL;
    TSTreeCursor cursor = ts_tree_cursor_new(ts_tree_root_node(members->tree));
    TSNode node = ts_tree_cursor_current_node(&cursor);
    for (bool moved = true; moved;) {
        TSNode current = ts_tree_cursor_current_node(&cursor);
        bool has_error = ts_node_has_error(current);
        node = has_error ? current : node;
        moved =
            has_error ? ts_tree_cursor_goto_first_child(&cursor) : ts_tree_cursor_goto_next_sibling(&cursor);
    }
    ts_tree_cursor_delete(&cursor);
    const Lexeme *mistake = gdj_node_run(members, node).first;
    return mistake > members->signature.first && mistake < members->signature.end && mistake < run.end
               ? mistake
               : NULL;
}

static void report_abandoned(Members *members, Run run) {
    const Lexeme *header_end = gdj_find((Run){run.first + 1, run.end}, "{");
    const Lexeme *mistake = find_mistake(members, (Run){run.first, header_end});
    if (expectation_after(header_end - 1) && (!mistake || mistake == header_end - 1))
        gdj_report_unfinished(members, header_end - 1, NULL);
    else if (mistake)
        gdj_report_once(members->reader, mistake->span, "this declaration goes wrong here");
    else
        gdj_report_once(members->reader,
                        gdj_span_of(run.first, gdj_find_next_line((Run){run.first, header_end})),
                        "this is not a complete declaration");
}

const Lexeme *gdj_block_abandon(Members *members, const Block *block, const Lexeme *at) {
    // A prefix with nothing after it is blamed itself.
    const Lexeme *first = at == block->run.end ? at - 1 : at;
    uint32_t indent = first->indent > block->indent ? first->indent : block->indent;
    const Lexeme *end = gdj_find_outdent((Run){first, block->run.end}, indent);
    if (!has_error_in(members, gdj_span_of(first, gdj_find_next_line((Run){first, end}))))
        report_abandoned(members, (Run){first, end});
    return end;
}

bool gdj_has_flaw(Run run) {
    for (const Lexeme *at = run.first; at < run.end; at = gdj_is(at, "{") ? gdj_after(at) : at + 1) {
        if (at->is_flawed && !gdj_is(at, "{"))
            return true;
    }
    return false;
}

static void copy_lexeme(const Members *members, const Lexeme *lexeme) {
    char *copy = members->buffer + (lexeme->span.start - members->shift);
    bool is_quoted = lexeme->kind == TOKEN_QUOTED_WORD;
    // Only the shape of a name matters, and the grammars know fewer letters than the compilers.
    for (uint32_t i = lexeme->span.start; i < lexeme->span.end; i++) {
        char c = members->reader->unit->text.data[i];
        *copy++ = is_quoted || c & 0x80 ? 'x' : c;
    }
}

static void copy_signature(const Members *members, Run run, int depth) {
    for (const Lexeme *at = run.first; at < run.end;) {
        const Lexeme *annotation_end = gdj_skip_annotation(at);
        if (annotation_end > at) {
            at = annotation_end;
        } else if (depth > 0 && gdj_is(at, "=")) {
            at = gdj_find((Run){at, run.end}, ",");
        } else {
            copy_lexeme(members, at);
            if (at->extent > 1 && !gdj_is(at, "{") && depth < DEEPEST_DECLARATION)
                copy_signature(members, gdj_inside(at), depth + 1);
            at = gdj_after(at);
            copy_lexeme(members, at - 1);
        }
    }
}

TSNode gdj_signature_parse(Members *members, const char *before, Run signature, const char *after) {
    ts_tree_delete(members->tree);
    members->tree = NULL;
    members->signature = signature;
    if (signature.first == signature.end || gdj_has_flaw(signature))
        return (TSNode){0};

    // Spaces stand in for all that is left out, line breaks too, so offsets only shift.
    Span span = gdj_span_of(signature.first, signature.end);
    size_t start = strlen(before), end = start + span.end - span.start, length = end + strlen(after);
    members->shift = span.start - (uint32_t)start;
    members->buffer = gdj_realloc(members->buffer, length);
    memcpy(members->buffer, before, start);
    memset(members->buffer + start, ' ', end - start);
    memcpy(members->buffer + end, after, length - end);
    copy_signature(members, signature, 0);

    members->tree = gdj_reader_parse(members->reader, (Str){members->buffer, length});
    if (!members->tree || ts_node_has_error(ts_tree_root_node(members->tree)))
        return (TSNode){0};
    return ts_tree_root_node(members->tree);
}

static const Lexeme *lexeme_at_tree_offset(const Members *members, uint32_t offset) {
    bool is_before = offset < members->signature.first->span.start - members->shift;
    return is_before ? members->signature.first : gdj_lexeme_at(members->signature, offset + members->shift);
}

Run gdj_node_run(const Members *members, TSNode node) {
    Span span = gdj_node_span(node);
    return (Run){lexeme_at_tree_offset(members, span.start), lexeme_at_tree_offset(members, span.end)};
}

bool gdj_children_next(Children *children) {
    if (ts_node_is_null(children->node))
        return false;
    bool is_first = !children->has_started;
    children->has_started = true;
    if (is_first)
        children->cursor = ts_tree_cursor_new(children->node);
    TSTreeCursor *cursor = &children->cursor;
    if (is_first ? ts_tree_cursor_goto_first_child(cursor) : ts_tree_cursor_goto_next_sibling(cursor)) {
        children->node = ts_tree_cursor_current_node(cursor);
        return true;
    }
    ts_tree_cursor_delete(cursor);
    return false;
}
