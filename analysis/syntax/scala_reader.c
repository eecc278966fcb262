// Reads Scala's declarations. members.h explains the method.
#include "analysis/syntax/scala_imports.h"
#include "analysis/syntax/scala_layout.h"

// clang-format off
enum { FUNCTION_DECLARATION, VAL_DEFINITION, TYPE_DEFINITION, TYPE_PARAMETERS, PARAMETERS, PARAMETER,
       REPEATED_PARAMETER_TYPE, IDENTIFIERS };
static const char *const symbols[] = {
    "function_declaration", "val_definition", "type_definition", "type_parameters", "parameters", "parameter",
    "repeated_parameter_type", "identifiers", NULL};
// clang-format on
enum { NAME, TYPE, RETURN_TYPE, PATTERN };
static const char *const fields[] = {"name", "type", "return_type", "pattern", NULL};

// A definition's header: what follows `keyword`, up to `end`.
typedef struct {
    Prefix prefix;
    const Lexeme *keyword, *end;
} Header;

// `extension` is the header of the extension that the block belongs to, or NULL.
static void read_block(Members *members, Block block, const Header *extension);

// The node for `signature`, which lacks its keyword, if it makes one `symbol`. Otherwise a null node.
static TSNode parse_as(Members *members, int symbol, Run signature) {
    static const char *const keywords[] = {
        [FUNCTION_DECLARATION] = "def ", [VAL_DEFINITION] = "val ", [TYPE_DEFINITION] = "type "};
    TSNode root =
        gdj_signature_parse(members, keywords[symbol], signature, symbol == VAL_DEFINITION ? " = 0" : "");
    if (ts_node_is_null(root) || ts_node_child_count(root) != 1)
        return (TSNode){0};
    TSNode node = ts_node_child(root, 0);
    return gdj_node_is(members, node, symbol) ? node : (TSNode){0};
}

// [+T[_] >: Lower <: Upper : Context, ...]
static void read_type_parameters(Members *members, Decl *decl, const Lexeme *bracket) {
    for (Run rest = gdj_inside(bracket); rest.first < rest.end;) {
        const Lexeme *name = rest.first, *end = gdj_find(rest, ",");
        while (gdj_skip_annotation(name) > name)
            name = gdj_skip_annotation(name);
        name += gdj_is(name, "+") || gdj_is(name, "-");
        const Lexeme *bound = gdj_find((Run){name, end}, "<:");
        const Lexeme *bound_end = gdj_find((Run){bound, gdj_find((Run){bound, end}, ":")}, "<%");
        VEC_PUSH(members->reader->arena, decl->extras->type_parameters,
                 (TypeParameterDecl){name->text, gdj_span_of(bound + 1, bound_end)});
        rest.first = end + 1;
    }
}

static void read_parameter(Members *members, Decl *owner, Run run, TSNode node, uint32_t modifiers) {
    Prefix prefix = gdj_prefix_at(LANGUAGE_SCALA, run.first);
    Decl *parameter = gdj_declare_parameter(members, owner, prefix, run.end);
    parameter->modifiers |= modifiers | (gdj_is(prefix.run.end, "val") ? MOD_VAL : 0) |
                            (gdj_is(prefix.run.end, "var") ? MOD_VAR : 0);
    TSNode type = node; // `(using Context)` has no name.
    parameter->name_span = parameter->span;
    if (gdj_node_is(members, node, PARAMETER)) {
        gdj_set_name(parameter, gdj_node_run(members, gdj_node_field(members, node, NAME)).first);
        type = gdj_node_field(members, node, TYPE);
    }
    if (gdj_node_is(members, type, REPEATED_PARAMETER_TYPE)) {
        parameter->modifiers |= MOD_VARARG;
        type = ts_node_child(type, 0);
    }
    Run written = gdj_node_run(members, type);
    parameter->type = gdj_span_of(written.first - gdj_is_by_name_arrow(written.first - 1), written.end);
    parameter->code = gdj_span_of(gdj_find(run, "=") + 1, run.end);
}

// With `takes_receiver`, a list that is not implicit gives the owner's receiver instead.
static void read_parameters(Members *members, Decl *owner, TSNode list, bool takes_receiver) {
    Run rest = gdj_inside(gdj_node_run(members, list).first);
    bool is_implicit =
        gdj_is(rest.first, "implicit") || (gdj_is(rest.first, "using") && !gdj_is(rest.first + 1, ":"));
    rest.first += is_implicit;
    EACH_CHILD (child, list) {
        if (!ts_node_is_named(child.node) || rest.first >= rest.end)
            continue;
        // The grammar saw no annotations or defaults, so a parameter is wider than its node.
        const Lexeme *end = gdj_find(rest, ",");
        if (takes_receiver && !is_implicit)
            owner->extras->receiver = gdj_signature_span(members, gdj_node_field(members, child.node, TYPE));
        else
            read_parameter(members, owner, (Run){rest.first, end}, child.node,
                           is_implicit ? MOD_IMPLICIT : 0);
        rest.first = end + 1;
    }
}

// Returns whether there was a list of value parameters.
static bool read_parameter_lists(Members *members, Decl *owner, TSNode node, bool takes_receiver) {
    bool has_list = false;
    EACH_CHILD (child, node) {
        if (gdj_node_is(members, child.node, PARAMETERS)) {
            read_parameters(members, owner, child.node, takes_receiver);
            has_list = true;
        } else if (gdj_node_is(members, child.node, TYPE_PARAMETERS) && owner->kind != DECL_CONSTRUCTOR) {
            read_type_parameters(members, owner, gdj_node_run(members, child.node).first);
        }
    }
    return has_list;
}

// `signature` is a class's name, type parameters and constructor.
static void read_class_signature(Members *members, Decl *decl, Run signature, TSNode node) {
    const Lexeme *at = signature.first + 1;
    if (at < signature.end && gdj_is(at, "[")) {
        read_type_parameters(members, decl, at);
        at = gdj_after(at);
    }
    if (at == signature.end)
        return;
    Prefix prefix = {.run = {at, at}};
    while (gdj_skip_annotation(prefix.run.end) > prefix.run.end)
        prefix.run.end = gdj_skip_annotation(prefix.run.end);
    if (prefix.run.end < signature.end)
        prefix.modifiers = gdj_prefix_at(LANGUAGE_SCALA, prefix.run.end).modifiers;

    Span span = gdj_span_of(at, signature.end);
    Span lists = gdj_span_of(gdj_find((Run){prefix.run.end, signature.end}, "("), signature.end);
    Decl *constructor = gdj_declare_primary(members, decl, span, gdj_span_is_empty(lists) ? span : lists);
    gdj_prefix_apply(members->reader, prefix, constructor);
    read_parameter_lists(members, constructor, node, false);
}

// The end of a type such as `a.B[C]#D` or `(A => B)`, or `at` itself.
static const Lexeme *skip_simple_type(const Lexeme *at) {
    if (gdj_is(at, "(") || gdj_is(at, "{"))
        return gdj_after(at);
    if (!gdj_is_name(at) || gdj_is(at, "with"))
        return at;
    for (at++; gdj_is(at, "[") || (gdj_is_one_of(at, ". #") && gdj_is_name(at + 1));)
        at = gdj_is(at, "[") ? gdj_after(at) : at + 2;
    return at;
}

// extends A(x) with B, C derives D. Returns false unless that is all of `clause`.
static bool read_supertypes(Members *members, Decl *decl, Run clause) {
    bool is_derived = false;
    const Lexeme *at = clause.first;
    while (at < clause.end && gdj_is_one_of(at, "extends with , derives")) {
        is_derived |= gdj_is(at, "derives");
        const Lexeme *type = at + 1, *type_end = skip_simple_type(type);
        if (type_end == type || type_end > clause.end)
            return false;
        for (at = type_end; at < clause.end && (gdj_is(at, "(") || gdj_skip_annotation(at) > at);)
            at = gdj_is(at, "(") ? gdj_after(at) : gdj_skip_annotation(at);
        SupertypeUse use = {.type = gdj_span_of(type, type_end)};
        if (at > type_end && gdj_is(type_end, "("))
            use.arguments = gdj_span_of(type_end, gdj_after(type_end));
        if (decl->kind == DECL_ENUM_ENTRY && gdj_is(type - 1, "extends"))
            decl->code = use.arguments;
        else if (decl->kind != DECL_ENUM_ENTRY && !is_derived && !gdj_is(type, "{"))
            VEC_PUSH(members->reader->arena, decl->extras->supertypes, use);
    }
    return at == clause.end && !gdj_has_flaw(clause);
}

// Returns false if the header is broken.
static bool read_class_header(Members *members, Decl *decl, Header header) {
    const Lexeme *name = header.keyword + 1;
    decl->name_span = header.keyword->span;
    if (name == header.end || gdj_is_one_of(name, "extends ( [ :"))
        return false;
    gdj_set_name(decl, name);
    Run signature = {name,
                     gdj_find((Run){name + 1, gdj_find((Run){name, header.end}, "extends")}, "derives")};
    // Without its modifiers a constructor has the form of a def, of which the grammar knows more.
    TSNode node = parse_as(members, FUNCTION_DECLARATION, signature);
    if (ts_node_is_null(node) || gdj_find(signature, ":") < signature.end)
        return false;
    read_class_signature(members, decl, signature, node);
    return read_supertypes(members, decl, (Run){signature.end, header.end}) && !gdj_is(header.end, "=");
}

typedef struct {
    Run members;
    const Lexeme *end;
} Body;

static Body indented_body(const Block *block, Header header, const Lexeme *first) {
    const Lexeme *end = gdj_find_outdent((Run){first - 1, block->run.end}, header.prefix.run.first->indent);
    return (Body){{first, end}, end};
}

static Body body_of(Members *members, const Block *block, Header header) {
    if (gdj_is(header.end, "{"))
        return (Body){gdj_inside(header.end), gdj_after(header.end)};
    if (!gdj_is(header.end, ":"))
        return (Body){{header.end, header.end}, header.end};
    Body body = indented_body(block, header, header.end + 1);
    if (body.members.first == body.end && !gdj_is(body.end, "end"))
        gdj_report_once(members->reader, header.end->span, "expected indented members");
    return body;
}

// A broken header may lack its colon, but the members under it are not to blame.
static Body body_of_damaged(Members *members, const Block *block, Header header) {
    Block up_to_body = *block;
    up_to_body.run.end = header.end;
    gdj_block_abandon(members, &up_to_body, header.keyword);
    if (gdj_is(header.end, "{") || gdj_is(header.end, ":"))
        return body_of(members, block, header);
    return indented_body(block, header, gdj_find_next_line((Run){header.end - 1, block->run.end}));
}

static Str nested_package(Members *members, Str outer, Str name) {
    return outer.length ? gdj_str_format(members->reader->names, "%.*s.%.*s", STR_ARG(outer), STR_ARG(name))
                        : name;
}

static const Lexeme *read_class(Members *members, const Block *block, Header header) {
    DeclKind kind = gdj_is(header.keyword, "class")   ? DECL_CLASS
                    : gdj_is(header.keyword, "trait") ? DECL_INTERFACE
                    : gdj_is(header.keyword, "enum")  ? DECL_ENUM
                                                      : DECL_OBJECT;
    Decl *decl = gdj_block_declare(members, block, kind, header.prefix, header.end);
    bool is_sound = read_class_header(members, decl, header);
    decl->modifiers |= is_sound ? 0 : MOD_DAMAGED;
    if (gdj_decl_has(decl, MOD_PACKAGE)) {
        decl->extras->package = nested_package(members, block->package, decl->name);
        decl->name = STR("package");
    }
    Body body = is_sound ? body_of(members, block, header) : body_of_damaged(members, block, header);
    decl->span.end = body.end[-1].span.end;
    body.members.first = gdj_scala_skip_self_type(body.members);
    read_block(members, gdj_block_nested(members, block, header.keyword, body.members, decl), NULL);
    return body.end;
}

// case A, B | case A(x: Int) extends E(x)
static const Lexeme *read_enum_cases(Members *members, const Block *block, Header header) {
    const Lexeme *end = header.end, *list_end = gdj_find((Run){header.keyword, end}, "extends");
    for (const Lexeme *first = header.keyword; header.keyword < end; header.keyword = header.end) {
        header.end = gdj_find((Run){header.keyword + 1, list_end}, ",");
        header.end = header.end == list_end ? end : header.end;
        Decl *entry = gdj_block_declare(members, block, DECL_ENUM_ENTRY, header.prefix, header.end);
        if (!read_class_header(members, entry, header)) {
            entry->modifiers |= MOD_DAMAGED;
            return gdj_block_abandon(members, block, first);
        }
    }
    return end;
}

static const Lexeme *read_package(Members *members, Block *block, Header header) {
    Run name = {header.keyword + 1, header.end};
    if (name.first == name.end || gdj_skip_dotted_name(name.first) != name.end)
        return gdj_block_abandon(members, block, header.keyword);
    if (members->reader->unit->packages.count > MOST_ORIGINS)
        return block->run.end; // The file will be refused, and each name would repeat all those before it.
    Str package = nested_package(members, block->package,
                                 gdj_reader_name(members->reader, gdj_span_of(name.first, name.end)));
    VEC_PUSH(members->reader->arena, members->reader->unit->packages, package);
    Body body = body_of(members, block, header);
    if (body.end == header.end) {
        block->package = package;
    } else {
        Block inner = gdj_block_nested(members, block, header.keyword, body.members, NULL);
        inner.package = package;
        read_block(members, inner, NULL);
    }
    return body.end;
}

// An extension's header has the form of a def that is called `extension`.
static TSNode parse_extension(Members *members, const Header *header) {
    return parse_as(members, FUNCTION_DECLARATION, (Run){header->keyword, header->end});
}

static const Lexeme *read_statement(Members *members, Block *block, const Lexeme *at,
                                    const Header *extension);

static const Lexeme *read_extension(Members *members, Block *block, Header header) {
    if (ts_node_is_null(parse_extension(members, &header)) || header.end == block->run.end)
        return gdj_block_abandon(members, block, header.keyword);
    if (!header.end->starts_line && !gdj_is_one_of(header.end, "{ :"))
        return read_statement(members, block, header.end, &header);
    Body body = gdj_is_one_of(header.end, "{ :") ? body_of(members, block, header)
                                                 : indented_body(block, header, header.end);
    read_block(members, gdj_block_nested(members, block, header.keyword, body.members, block->owner),
               &header);
    return body.end;
}

// What follows a member's header.
typedef struct {
    Span span;
    const Lexeme *end;
    bool is_damaged;
} Value;

static Value read_value(Members *members, const Block *block, Header header) {
    const Lexeme *sign = header.end;
    if (gdj_is(sign, "{")) // Scala 2's `def run() { }`.
        return (Value){gdj_span_of(sign, gdj_after(sign)), gdj_after(sign), false};
    if (!gdj_is(sign, "="))
        return (Value){.end = sign};
    const Lexeme *end = gdj_scala_statement_end(block, header.prefix.run.first, sign + 1);
    if (end == sign + 1)
        gdj_report_once(members->reader, sign->span,
                        gdj_is(header.keyword, "type") ? "expected a type" : "expected a value");
    // A function's value is its body, in which errors are expected.
    bool has_flaw = !gdj_is(header.keyword, "def") && gdj_has_flaw((Run){sign, end});
    return (Value){gdj_span_of(sign + 1, end), end, end == sign + 1 || has_flaw};
}

static Decl *declare_member(Members *members, const Block *block, DeclKind kind, Header header, Value value) {
    Decl *decl = gdj_block_declare(members, block, kind, header.prefix, value.end);
    decl->modifiers |= value.is_damaged ? MOD_DAMAGED : 0;

    return decl;
}

static void read_function(Members *members, Decl *decl, TSNode node, const Header *extension) {
    if (extension) {
        // The extension's own parameters come first, and parsing them again costs this signature's tree.
        Run signature = members->signature;
        read_parameter_lists(members, decl, parse_extension(members, extension), true);
        node = parse_as(members, FUNCTION_DECLARATION, signature);
    }
    if (!read_parameter_lists(members, decl, node, false))
        decl->modifiers |= MOD_PARAMETERLESS;
    if (!ts_node_is_null(node))
        decl->type = gdj_signature_span(members, gdj_node_field(members, node, RETURN_TYPE));
}

// In a pattern, a name in lower case binds, unless it is part of a path, a type or an operator.
static bool is_bound_name(const Lexeme *at, bool is_in_type) {
    char initial = at->text.data[0];
    return at->kind == TOKEN_WORD && !is_in_type && !(initial >= 'A' && initial <= 'Z') &&
           !gdj_is_one_of(at, "_ true false null") && !gdj_is(at - 1, ".") && !gdj_is_one_of(at + 1, ". (");
}

static void read_properties(Members *members, const Block *block, Header header, TSNode node, Value value) {
    header.prefix.modifiers |= gdj_is(header.keyword, "val") ? MOD_VAL : MOD_VAR;
    const Lexeme *first = header.keyword + 1, *colon = gdj_find((Run){first, header.end}, ":");
    bool is_pattern =
        colon > first + 1 && !gdj_node_is(members, gdj_node_field(members, node, PATTERN), IDENTIFIERS);
    bool is_in_type = false;
    for (const Lexeme *at = first; at < colon; at = gdj_is(at, "[") ? gdj_after(at) : at + 1) {
        is_in_type = gdj_is(at, ":") || (is_in_type && !gdj_is(at, ","));
        if (is_pattern ? !is_bound_name(at, is_in_type) : gdj_is(at, ",") || gdj_is(at, "_"))
            continue;
        Decl *property = declare_member(members, block, DECL_PROPERTY, header, value);
        gdj_set_name(property, at);
        if (!is_pattern) {
            property->type = gdj_span_of(colon + 1, header.end);
            property->code = value.span;
        }
    }
}

static const Lexeme *read_member(Members *members, const Block *block, Header header,
                                 const Header *extension) {
    int symbol = gdj_is(header.keyword, "def")    ? FUNCTION_DECLARATION
                 : gdj_is(header.keyword, "type") ? TYPE_DEFINITION
                                                  : VAL_DEFINITION;
    Run signature = {header.keyword + 1, header.end};
    TSNode node = parse_as(members, symbol, signature);
    bool is_bare =
        symbol == VAL_DEFINITION && !gdj_is(header.end, "=") && gdj_find(signature, ":") == signature.end;
    if (ts_node_is_null(node) || is_bare)
        return gdj_block_abandon(members, block, header.keyword);

    Value value = read_value(members, block, header);
    if (symbol == VAL_DEFINITION) {
        read_properties(members, block, header, node, value);
        return value.end;
    }
    DeclKind kind = symbol == TYPE_DEFINITION         ? DECL_TYPE_ALIAS
                    : gdj_is(signature.first, "this") ? DECL_CONSTRUCTOR
                                                      : DECL_FUNCTION;
    Decl *decl = declare_member(members, block, kind, header, value);
    decl->name_span = gdj_signature_span(members, gdj_node_field(members, node, NAME));
    if (kind != DECL_CONSTRUCTOR)
        decl->name = gdj_reader_name(members->reader, decl->name_span);
    if (kind == DECL_TYPE_ALIAS) {
        read_parameter_lists(members, decl, node, false);
        decl->type = value.span;
    } else {
        read_function(members, decl, node, extension);
        decl->code = value.span;
    }
    return value.end;
}

// Givens, exports, end markers and the expressions of a class's initialiser declare nothing that we keep.
static const Lexeme *skip_statement(Members *members, const Block *block, Prefix prefix) {
    const Lexeme *first = prefix.run.first, *keyword = prefix.run.end;
    if (gdj_is(first, "end") && !first[1].starts_line && first + 1 < block->run.end)
        return first + 2;
    bool is_expression =
        block->owner && (keyword == first || gdj_is_one_of(first, "inline open infix opaque"));
    if (!is_expression && !gdj_is_one_of(keyword, "given export"))
        return gdj_block_abandon(members, block, keyword);
    return gdj_scala_statement_end(block, first, keyword > first ? keyword + 1 : first);
}

static const Lexeme *read_statement(Members *members, Block *block, const Lexeme *at,
                                    const Header *extension) {
    if (gdj_is(at, ";"))
        return at + 1;
    Header header = {.prefix = gdj_prefix_in(LANGUAGE_SCALA, block->run, at)};
    if (header.prefix.unfinished)
        return gdj_block_abandon(members, block, header.prefix.unfinished);
    header.keyword = header.prefix.run.end;
    if (gdj_is(header.keyword, "import"))
        return gdj_scala_read_import(members, block, header.keyword);
    if (gdj_is(header.keyword, "package") && gdj_is(header.keyword + 1, "object") &&
        !header.keyword[1].starts_line) {
        header.prefix.modifiers |= MOD_PACKAGE;
        header.keyword++;
    }
    header.end = gdj_scala_header_end(block, header.keyword);
    if (gdj_is_one_of(header.keyword, "def val var type"))
        return read_member(members, block, header, extension);
    if (gdj_scala_starts_class(header.keyword))
        return read_class(members, block, header);
    if (gdj_is(header.keyword, "case") && block->owner && block->owner->kind == DECL_ENUM)
        return read_enum_cases(members, block, header);
    if (gdj_is(header.keyword, "package") && !block->owner)
        return read_package(members, block, header);
    if (gdj_scala_starts_extension(header.keyword) && !extension)
        return read_extension(members, block, header);
    return skip_statement(members, block, header.prefix);
}

static void read_block(Members *members, Block block, const Header *extension) {
    for (const Lexeme *at = block.run.first; at < block.run.end && !gdj_has_given_up(members->reader);)
        at = read_statement(members, &block, at, extension);
}

void gdj_read_scala(Reader *reader) {
    Members members = gdj_members_begin(reader, symbols, fields);
    read_block(&members, (Block){.run = members.file}, NULL);
    gdj_members_end(&members);
    gdj_read_scala_locals(reader);
}
