#include "analysis/syntax/kotlin_tree.h"

#include <assert.h>
#include <ctype.h>
#include <uv.h>

const TSLanguage *tree_sitter_kotlin(void);

typedef struct {
    const char *name;
    KotlinKind kind;
    const char *message; // Error nodes only.
} Meaning;

// Stands for the message that names the bracket in question.
static const char never_closed[] = "";
static const char out_of_place[] = "this is not part of any declaration";
static const char closes_nothing[] = "this bracket closes nothing";

static const Meaning known_nodes[] = {
    {"accessor", .kind = KT_ACCESSOR},
    {"annotation", .kind = KT_ANNOTATION},
    {"annotation_call", .kind = KT_ANNOTATION_CALL},
    {"annotation_list", .kind = KT_ANNOTATION_LIST},
    {"arguments", .kind = KT_ARGUMENTS},
    {"backing_field", .kind = KT_BACKING_FIELD},
    {"block", .kind = KT_BLOCK},
    {"by", .kind = KT_BY},
    {"class_declaration", .kind = KT_CLASS},
    {"class_body", .kind = KT_CLASS_BODY},
    {"constraint", .kind = KT_CONSTRAINT},
    {"constraints", .kind = KT_CONSTRAINTS},
    {"secondary_constructor", .kind = KT_CONSTRUCTOR},
    {"context_parameters", .kind = KT_CONTEXT_PARAMETERS},
    {"context_receivers", .kind = KT_CONTEXT_RECEIVERS},
    {"delegate", .kind = KT_DELEGATE},
    {"enum_declaration", .kind = KT_ENUM},
    {"enum_body", .kind = KT_ENUM_BODY},
    {"enum_entry", .kind = KT_ENUM_ENTRY},
    {"expression", .kind = KT_EXPRESSION},
    {"flawed", .kind = KT_FLAWED},
    {"function_declaration", .kind = KT_FUNCTION},
    {"get", .kind = KT_GET},
    {"import_header", .kind = KT_IMPORT},
    {"initializer", .kind = KT_INITIALIZER},
    {"interface", .kind = KT_INTERFACE_KEYWORD},
    {"modifier", .kind = KT_MODIFIER},
    {"name", .kind = KT_NAME},
    {"object_declaration", .kind = KT_OBJECT},
    {"package_header", .kind = KT_PACKAGE},
    {"parameter", .kind = KT_PARAMETER},
    {"parameters", .kind = KT_PARAMETERS},
    {"path", .kind = KT_PATH},
    {"primary_constructor", .kind = KT_PRIMARY_CONSTRUCTOR},
    {"property_declaration", .kind = KT_PROPERTY},
    {"receiver", .kind = KT_RECEIVER},
    {"set", .kind = KT_SET},
    {"supertype", .kind = KT_SUPERTYPE},
    {"type", .kind = KT_TYPE},
    {"type_alias", .kind = KT_TYPE_ALIAS},
    {"type_parameter", .kind = KT_TYPE_PARAMETER},
    {"type_parameters", .kind = KT_TYPE_PARAMETERS},
    {"use_site", .kind = KT_USE_SITE},
    {"val", .kind = KT_VAL},
    {"var", .kind = KT_VAR},
    {"wildcard", .kind = KT_WILDCARD},
    {"missing_angle", KT_OTHER, "expected `>`"},
    {"missing_closer", KT_OTHER, never_closed},
    {"missing_comma", KT_OTHER, "expected `,`"},
    {"missing_declaration", KT_OTHER, "expected a declaration"},
    {"missing_expression", KT_OTHER, "expected an expression"},
    {"missing_name", KT_OTHER, "expected a name"},
    {"missing_parameters", KT_OTHER, "expected a parameter list"},
    {"missing_semicolon", KT_OTHER, "expected `;` between an enum's entries and its members"},
    {"missing_type", KT_OTHER, "expected a type"},
    {"unclosed_bracket", KT_OTHER, never_closed},
    {"unclosed_comment", KT_OTHER, "this comment is never closed"},
    {"unclosed_string", KT_OTHER, "this string is never closed"},
    {"unexpected", KT_OTHER, out_of_place},
    {"unfinished", KT_OTHER, "expected more after this"},
    {"unknown_modifier", KT_OTHER, "this is not a modifier"},
    {"unmatched_bracket", KT_OTHER, closes_nothing},
};
static const Meaning other_node = {.kind = KT_OTHER};
static const Meaning parser_error = {.kind = KT_OTHER, .message = "this could not be parsed"};

static const Meaning *meanings[256]; // By symbol.
static uv_once_t meanings_once = UV_ONCE_INIT;

static void index_meanings(void) {
    const TSLanguage *language = tree_sitter_kotlin();
    assert(ts_language_symbol_count(language) <= COUNT_OF(meanings));
    for (TSSymbol symbol = 0, count = (TSSymbol)ts_language_symbol_count(language); symbol < count;
         symbol++) {
        meanings[symbol] = &other_node;
        for (size_t i = 0; i < COUNT_OF(known_nodes); i++)
            if (strcmp(known_nodes[i].name, ts_language_symbol_name(language, symbol)) == 0)
                meanings[symbol] = &known_nodes[i];
    }
}

static const Meaning *meaning_of(TSNode node) {
    uv_once(&meanings_once, index_meanings);
    TSSymbol symbol = ts_node_symbol(node);
    return symbol < COUNT_OF(meanings) ? meanings[symbol] : &parser_error;
}

static Span first_line(Str text, Span span) {
    uint32_t end = span.start + (span.start < text.length);
    while (end < span.end && text.data[end] != '\n' && text.data[end] != '\r')
        end++;
    return (Span){span.start, end};
}

void gdj_kotlin_fault(KotlinWalk *walk, Span span, const char *message) {
    walk->faults++;
    // `fun` alone lacks both a name and parameters, but one complaint at one spot is enough.
    const SourceUnit *unit = walk->reader->unit;
    bool is_repeat = unit->errors.count > 0 && VEC_LAST(unit->errors).span.end == span.end;
    if (walk->local_depth == 0 && !is_repeat && unit->errors.count <= MOST_ERRORS)
        gdj_reader_error(walk->reader, first_line(unit->text, span),
                         unit->errors.count == MOST_ERRORS ? "there are too many syntax errors to list"
                                                           : message);
}

static bool is_word_part(char c) {
    return isalnum((unsigned char)c) || c == '_' || (c & 0x80);
}

// A zero-width token comes straight after the last real one, which is the thing to underline.
static Span word_or_character_before(Str text, uint32_t end) {
    uint32_t start = end;
    while (start > 0 && is_word_part(text.data[start - 1]))
        start--;
    return (Span){start == end && end > 0 ? end - 1 : start, end};
}

static const char *unclosed_message(char bracket) {
    return bracket == '{'   ? "this `{` is never closed"
           : bracket == '(' ? "this `(` is never closed"
           : bracket == '[' ? "this `[` is never closed"
                            : NULL;
}

static void report(KotlinWalk *walk, KotlinNode node, const char *message) {
    Str text = walk->reader->unit->text;
    bool is_missing = gdj_span_is_empty(node.span);
    uint32_t start = is_missing ? node.parent_start : node.span.start;
    // When tree-sitter itself recovers, it may make up any node anywhere, even after the last byte.
    char first = start < text.length ? text.data[start] : ' ';
    if (message == never_closed && unclosed_message(first))
        gdj_kotlin_fault(walk, (Span){start, start + 1}, unclosed_message(first));
    else if (message == out_of_place && !is_missing && first && strchr(")]}", first))
        gdj_kotlin_fault(walk, (Span){start, start + 1}, closes_nothing);
    else
        gdj_kotlin_fault(walk, is_missing ? word_or_character_before(text, node.span.end) : node.span,
                         message == never_closed ? parser_error.message : message);
}

// The first node from the cursor on that is no error. A token of code takes in the flawed text before it.
static KotlinNode settle(KotlinWalk *walk, bool has_node, uint32_t parent_start) {
    uint32_t earliest = UINT32_MAX;
    for (; has_node; has_node = ts_tree_cursor_goto_next_sibling(&walk->cursor)) {
        TSNode current = ts_tree_cursor_current_node(&walk->cursor);
        const Meaning *meaning = meaning_of(current);
        Span span = {walk->offset + ts_node_start_byte(current), walk->offset + ts_node_end_byte(current)};
        KotlinNode node = {meaning->kind, span, parent_start};
        if (meaning->message) {
            report(walk, node, meaning->message);
        } else if (node.kind == KT_FLAWED) {
            earliest = span.start;
            gdj_kotlin_check(walk, node);
        } else {
            node.span.start = earliest < span.start ? earliest : span.start;
            return node;
        }
    }
    ts_tree_cursor_goto_parent(&walk->cursor);
    return (KotlinNode){.kind = KT_NONE};
}

KotlinNode gdj_kotlin_first_child(KotlinWalk *walk, KotlinNode parent) {
    if (!ts_tree_cursor_goto_first_child(&walk->cursor))
        return (KotlinNode){.kind = KT_NONE};
    return settle(walk, true, parent.span.start);
}

KotlinNode gdj_kotlin_next_sibling(KotlinWalk *walk, KotlinNode node) {
    return settle(walk, ts_tree_cursor_goto_next_sibling(&walk->cursor), node.parent_start);
}

void gdj_kotlin_check(KotlinWalk *walk, KotlinNode node) {
    EACH_CHILD (child, walk, node)
        gdj_kotlin_check(walk, child);
}
