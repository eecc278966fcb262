#include "analysis/syntax/members.h"

#include <assert.h>
#include <stdlib.h>

static void look_up_ids(const TSLanguage *grammar, const char *const *symbols, const char *const *fields,
                        GrammarIds *ids) {
    for (int i = 0; symbols[i]; i++) {
        ids->symbols[i] =
            ts_language_symbol_for_name(grammar, symbols[i], (uint32_t)strlen(symbols[i]), true);
        assert(ids->symbols[i]);
    }
    for (int i = 0; fields[i]; i++) {
        ids->fields[i] = ts_language_field_id_for_name(grammar, fields[i], (uint32_t)strlen(fields[i]));
        assert(ids->fields[i]);
    }
}

Members gdj_members_begin(Reader *reader, const char *const *symbols, const char *const *fields) {
    if (!reader->ids->symbols[0])
        look_up_ids(ts_parser_language(reader->parser), symbols, fields, reader->ids);
    return (Members){.reader = reader, .file = gdj_lexemes_read(reader)};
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
    DeclVec *siblings = block->owner ? &block->owner->extras->members : &members->reader->unit->declarations;
    VEC_PUSH(members->reader->arena, *siblings, decl);
    if (!block->owner)
        decl->extras->package = block->package;
    return decl;
}

Decl *gdj_declare_parameter(Members *members, Decl *owner, Prefix prefix, const Lexeme *end) {
    Decl *parameter = declare(members, DECL_PARAMETER, owner, prefix, end);
    gdj_reader_add_parameter(members->reader, owner, parameter);
    return parameter;
}

Decl *gdj_declare_primary(Members *members, Decl *owner, Span span, Span parameter_list) {
    Decl *constructor = gdj_reader_declare(members->reader, DECL_CONSTRUCTOR, owner, span);
    constructor->modifiers = MOD_PRIMARY;
    constructor->name_span = parameter_list;
    VEC_PUSH(members->reader->arena, owner->extras->members, constructor);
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
    Run header = {run.first,
                  gdj_find((Run){run.first + 1, gdj_find((Run){run.first + 1, run.end}, "{")}, "=")};
    Span line = gdj_span_of(run.first, gdj_find_next_line(header));
    if (has_error_in(members, line))
        return;
    const Lexeme *mistake = find_mistake(members, header), *last = header.end - 1;
    if (header.end - header.first > LONGEST_SIGNATURE && !mistake)
        gdj_report_once(members->reader, line,
                        "this declaration is unfinished, or has more than 2,048 tokens");
    else if (expectation_after(last) && (!mistake || mistake == last))
        gdj_report_unfinished(members, last, NULL);
    else if (mistake)
        gdj_report_once(members->reader, mistake->span, "this declaration goes wrong here");
    else
        gdj_report_once(members->reader, line, "this is not a complete declaration");
}

const Lexeme *gdj_block_abandon(Members *members, const Block *block, const Lexeme *at) {
    if (at >= block->run.end) {
        gdj_report_unfinished(members, at - 1, "expected a declaration after this");
        return block->run.end;
    }
    uint32_t indent = at->indent > block->indent ? at->indent : block->indent;
    const Lexeme *end = gdj_find_outdent((Run){at, block->run.end}, indent);
    report_abandoned(members, (Run){at, end});
    return end;
}

bool gdj_has_flaw(Run run) {
    for (const Lexeme *at = run.first; at < run.end; at = gdj_is(at, "{") ? gdj_after(at) : at + 1) {
        // The grammars would join a lone `@` to the next line.
        if ((at->is_flawed && !gdj_is(at, "{")) || (gdj_is(at, "@") && at[1].starts_line))
            return true;
    }
    return false;
}

static char *place_of(const Members *members, const Lexeme *lexeme) {
    return members->buffer + (lexeme->span.start - members->shift);
}

// Only a lexeme's shape matters, and the grammars know fewer letters and literals than the compilers.
static void copy_lexeme(const Members *members, const Lexeme *lexeme) {
    Str text = gdj_span_text(members->reader->unit->text, lexeme->span);
    char *copy = place_of(members, lexeme);
    // U+2000 to U+2FFF are operators to Scala.
    char non_ascii = text.data[0] == '\xE2' && members->reader->unit->language == LANGUAGE_SCALA ? '~' : 'x';
    bool is_any_name = lexeme->kind == TOKEN_QUOTED_WORD ||
                       (lexeme->kind == TOKEN_WORD && gdj_is(lexeme - 1, "(") && gdj_is(lexeme + 1, ":"));
    char filler = lexeme->kind == TOKEN_STRING ? '0' : is_any_name ? 'x' : 0;
    for (size_t i = 0; i < text.length; i++)
        copy[i] = filler ? filler : text.data[i] & 0x80 ? non_ascii : text.data[i];
}

// Scala's `{ def run(): Unit }` becomes a plain name, joined by `&` to any type that it refines.
static void copy_structural_type(const Members *members, const Lexeme *brace) {
    char *copy = place_of(members, brace);
    memset(copy, 'x', gdj_after(brace)[-1].span.end - brace->span.start);
    if ((gdj_is_name(brace - 1) && !gdj_is(brace - 1, "with")) || gdj_is_one_of(brace - 1, "] ) }"))
        copy[0] = '&';
}

// The end of the text here that the readers take from the lexemes instead, or `run.first`.
static const Lexeme *skip_left_out(const Members *members, Run run, int depth) {
    const Lexeme *at = run.first;
    if (gdj_is(at, "@") || members->reader->unit->language != LANGUAGE_SCALA)
        return gdj_skip_annotation(at);
    if (depth > 0 && gdj_is(at, "="))
        return gdj_find(run, ",");
    if (gdj_is_by_name_arrow(at) || (depth > 0 && (gdj_is(at, "val") || gdj_is(at, "var"))))
        return at + 1;
    return at == members->signature.first ? at : gdj_prefix_at(LANGUAGE_SCALA, at).run.end;
}

// Returns how many lexemes it copied.
static uint32_t copy_signature(const Members *members, Run run, int depth) {
    uint32_t count = 0;
    while (run.first < run.end) {
        const Lexeme *at = run.first;
        run.first = skip_left_out(members, run, depth);
        if (run.first > at)
            continue;
        run.first = gdj_after(at);
        count++;
        if (gdj_is(at, "{")) {
            copy_structural_type(members, at);
            continue;
        }
        copy_lexeme(members, at);
        if (at->extent > 1 && depth < DEEPEST_DECLARATION) {
            count += copy_signature(members, gdj_inside(at), depth + 1);
            copy_lexeme(members, run.first - 1);
        }
    }
    return count;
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
    uint32_t count = copy_signature(members, signature, 0);
    enum { QUICK_TO_FAIL = 128 };
    if (count > (members->wasted > LONGEST_SIGNATURE ? QUICK_TO_FAIL : LONGEST_SIGNATURE))
        return (TSNode){0};

    members->tree = gdj_reader_parse(members->reader, (Str){members->buffer, length});
    if (members->tree && !ts_node_has_error(ts_tree_root_node(members->tree)))
        return ts_tree_root_node(members->tree);
    members->wasted += count > QUICK_TO_FAIL ? count : 0;
    return (TSNode){0};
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
