// Reads Java's declarations. members.h explains the method.
#include "analysis/syntax/members.h"

// clang-format off
enum { FIELD_DECLARATION, METHOD_DECLARATION, CONSTRUCTOR_DECLARATION, FORMAL_PARAMETER, SPREAD_PARAMETER,
       TYPE_PARAMETER, SUPERCLASS, SUPER_INTERFACES, EXTENDS_INTERFACES };
static const char *const symbols[] = {
    "field_declaration", "method_declaration", "constructor_declaration", "formal_parameter",
    "spread_parameter", "type_parameter", "superclass", "super_interfaces", "extends_interfaces", NULL};
// clang-format on
enum { NAME, TYPE, TYPE_PARAMETERS, PARAMETERS, DECLARATOR };
static const char *const fields[] = {"name", "type", "type_parameters", "parameters", "declarator", NULL};

static void read_members(Members *members, Block block);

// Returns what follows the brackets after `at`, and counts them.
static const Lexeme *skip_dimensions(const Lexeme *at, uint32_t *dimensions) {
    for (at++; gdj_is(at, "[") || gdj_skip_annotation(at) > at;) {
        *dimensions += gdj_is(at, "[");
        at = gdj_is(at, "[") ? gdj_after(at) : gdj_skip_annotation(at);
    }
    return at;
}

// Whether this line can only be the start of a declaration, whatever the line above it expects.
static bool must_start_member(const Lexeme *at) {
    bool is_outdented = at->indent <= at[-1].indent;
    return at->starts_line &&
           (gdj_is_one_of(at, "public protected private static abstract interface enum import package") ||
            (is_outdented && gdj_is(at - 1, ".") &&
             gdj_is_one_of(at, "@ final void boolean byte char short int long float double")));
}

static const Lexeme *signature_end(const Block *block, const Lexeme *first) {
    const Lexeme *at = first;
    for (int steps = 0; at < block->run.end && steps < LONGEST_SIGNATURE; steps++) {
        if (gdj_is(at, "{") || gdj_is(at, ";") || gdj_is(at, "=") || gdj_is(at, "default") ||
            (at > first && must_start_member(at)))
            break;
        at = gdj_after(at);
    }
    return at;
}

// The node for the one member that `signature` declares, or a null node.
static TSNode parse_member(Members *members, Run signature) {
    // The grammar takes a keyword for a name wherever the keyword makes no sense.
    bool is_statement = gdj_is_one_of(signature.first, "new return throw instanceof");
    if (is_statement || !gdj_is_one_of(signature.end, "{ ; = default"))
        return (TSNode){0};
    TSNode root =
        gdj_signature_parse(members, "class A{", signature, gdj_is(signature.end, "{") ? "{}}" : ";}");
    if (ts_node_is_null(root))
        return root;
    TSNode body = ts_node_child(ts_node_child(root, 0), 2);
    return ts_node_named_child_count(body) == 1 ? ts_node_named_child(body, 0) : (TSNode){0};
}

static void read_type_parameters(Members *members, Decl *decl, TSNode list) {
    EACH_CHILD (child, list) {
        if (!gdj_node_is(members, child.node, TYPE_PARAMETER))
            continue;
        TypeParameterDecl parameter = {.name = gdj_node_run(members, child.node).first->text};
        TSNode bounds = ts_node_named_child(child.node, 1);
        if (!ts_node_is_null(bounds))
            parameter.bound = gdj_signature_span(members, ts_node_named_child(bounds, 0));
        VEC_PUSH(members->reader->arena, decl->extras->type_parameters, parameter);
    }
}

static void read_parameter(Members *members, Decl *owner, const Lexeme *first, TSNode node) {
    bool is_vararg = gdj_node_is(members, node, SPREAD_PARAMETER);
    if (!is_vararg && !gdj_node_is(members, node, FORMAL_PARAMETER))
        return;
    Prefix prefix = gdj_prefix_at(LANGUAGE_JAVA, first);
    const Lexeme *end = gdj_node_run(members, node).end;
    const Lexeme *name =
        is_vararg ? end - 1 : gdj_node_run(members, gdj_node_field(members, node, NAME)).first;
    if (gdj_is(name, "this"))
        return; // A receiver parameter only carries annotations.
    Decl *parameter = gdj_declare_parameter(members, owner, prefix, end);
    TSNode type = is_vararg ? ts_node_named_child(node, ts_node_named_child_count(node) - 2)
                            : gdj_node_field(members, node, TYPE);
    parameter->type = gdj_signature_span(members, type);
    parameter->modifiers |= (is_vararg ? MOD_VARARG : 0) | (gdj_decl_has(owner, MOD_PRIMARY) ? MOD_VAL : 0);
    gdj_set_name(parameter, name);
    skip_dimensions(name, &parameter->extras->array_dimensions);
}

static void read_parameters(Members *members, Decl *owner, TSNode list) {
    // The grammar saw no annotations, so a parameter starts before its node.
    const Lexeme *previous_end = NULL;
    EACH_CHILD (child, list) {
        if (previous_end)
            read_parameter(members, owner, previous_end, child.node);
        previous_end = gdj_node_run(members, child.node).end;
    }
}

static void read_supertypes(Members *members, Decl *decl, TSNode node) {
    EACH_CHILD (clause, node) {
        bool is_list = gdj_node_is(members, clause.node, SUPER_INTERFACES) ||
                       gdj_node_is(members, clause.node, EXTENDS_INTERFACES);
        if (!is_list && !gdj_node_is(members, clause.node, SUPERCLASS))
            continue;
        EACH_CHILD (type, is_list ? ts_node_named_child(clause.node, 0) : clause.node) {
            if (ts_node_is_named(type.node))
                VEC_PUSH(members->reader->arena, decl->extras->supertypes,
                         (SupertypeUse){.type = gdj_signature_span(members, type.node)});
        }
    }
}

static void read_class_signature(Members *members, Decl *decl, TSNode node) {
    read_type_parameters(members, decl, gdj_node_field(members, node, TYPE_PARAMETERS));
    read_supertypes(members, decl, node);
    TSNode components = gdj_node_field(members, node, PARAMETERS);
    if (!ts_node_is_null(components)) {
        Span span = gdj_signature_span(members, components);
        read_parameters(members, gdj_declare_primary(members, decl, span, span), components);
    }
}

static bool starts_record(const Lexeme *at) {
    return gdj_is(at, "record") && gdj_is_name(at + 1) && (gdj_is(at + 2, "(") || gdj_is(at + 2, "<"));
}

static bool starts_class(const Lexeme *at) {
    return gdj_is(at, "class") || gdj_is(at, "interface") || gdj_is(at, "enum") || starts_record(at) ||
           (gdj_is(at, "@") && gdj_is(at + 1, "interface"));
}

static DeclKind class_kind(const Lexeme *first) {
    return gdj_is(first, "@")           ? DECL_ANNOTATION
           : gdj_is(first, "interface") ? DECL_INTERFACE
           : gdj_is(first, "enum")      ? DECL_ENUM
                                        : DECL_CLASS;
}

// A broken header still gives a class, since its members are not to blame.
static const Lexeme *read_class(Members *members, const Block *block, Prefix prefix) {
    DeclKind kind = class_kind(prefix.run.end);
    const Lexeme *keyword = prefix.run.end + (kind == DECL_ANNOTATION), *body = signature_end(block, keyword);
    TSNode node = gdj_is(body, "{") ? parse_member(members, (Run){keyword, body}) : (TSNode){0};
    bool is_damaged = !gdj_is_name(keyword + 1) || ts_node_is_null(node);
    const Lexeme *end = is_damaged ? gdj_block_abandon(members, block, keyword) : body;
    body = gdj_find((Run){keyword, end}, "{");
    bool has_body = gdj_is(body, "{");
    end = has_body ? gdj_after(body) : end;

    Decl *decl = gdj_block_declare(members, block, kind, prefix, end);
    decl->modifiers |= (is_damaged ? MOD_DAMAGED : 0) | (starts_record(keyword) ? MOD_DATA : 0);
    decl->name_span = keyword->span;
    if (keyword + 1 < end && gdj_is_name(keyword + 1) && !gdj_is_one_of(keyword + 1, "extends implements"))
        gdj_set_name(decl, keyword + 1);
    if (!is_damaged)
        read_class_signature(members, decl, node);
    if (has_body)
        read_members(members, gdj_block_nested(members, block, keyword, gdj_inside(body), decl));
    return end;
}

static bool starts_member(Members *members, const Block *block, const Lexeme *at) {
    Prefix prefix = gdj_prefix_at(LANGUAGE_JAVA, at);
    if (prefix.run.end > at || starts_class(at))
        return true;
    const Lexeme *end = signature_end(block, at);
    return !ts_node_is_null(parse_member(members, (Run){at, end}));
}

// Whether this comma starts another declarator, unlike those of `new HashMap<K, V>()`.
static bool separates_declarators(const Lexeme *at) {
    enum { MOST_TYPE_ARGUMENTS = 64 };
    uint32_t dimensions = 0;
    for (int i = 0; i < MOST_TYPE_ARGUMENTS; i++) {
        if (!gdj_is(at, ",") || !gdj_is_name(at + 1))
            return gdj_is(at, "=") || gdj_is(at, ";");
        at = skip_dimensions(at + 1, &dimensions);
    }
    return true;
}

// A value that lacks its semicolon ends before the next member.
static const Lexeme *value_end(Members *members, const Block *block, const Lexeme *at, uint32_t indent) {
    for (; at < block->run.end && !gdj_is(at, ";"); at = gdj_after(at)) {
        if (gdj_is(at, ",") && separates_declarators(at))
            break;
        bool is_outdented = at->starts_line && (at->indent <= indent || at->indent <= block->indent);
        if (must_start_member(at) || (is_outdented && starts_member(members, block, at)))
            break;
    }
    return at;
}

// Reads what follows `=` or `default`.
static const Lexeme *read_value(Members *members, const Block *block, Decl *decl, const Lexeme *sign) {
    const Lexeme *end = value_end(members, block, sign + 1, sign->indent);
    decl->code = gdj_span_of(sign + 1, end);
    if (end == sign + 1)
        gdj_report_once(members->reader, sign->span, "expected a value");
    if (end == sign + 1 || gdj_has_flaw((Run){sign, end}))
        decl->modifiers |= MOD_DAMAGED;
    return end;
}

static const Lexeme *end_with_semicolon(Members *members, Decl *decl, const Lexeme *at) {
    if (gdj_is(at, ";")) {
        at++;
    } else {
        if (!gdj_decl_has(decl, MOD_DAMAGED))
            gdj_report_unfinished(members, at - 1, "expected `;`");
        decl->modifiers |= MOD_DAMAGED;
    }
    decl->span.end = at[-1].span.end;
    return at;
}

static const Lexeme *read_fields(Members *members, const Block *block, Prefix prefix, TSNode node) {
    Span type = gdj_signature_span(members, gdj_node_field(members, node, TYPE));
    for (const Lexeme *at = gdj_node_run(members, gdj_node_field(members, node, DECLARATOR)).first;; at++) {
        Decl *field = gdj_block_declare(members, block, DECL_PROPERTY, prefix, at + 1);
        field->type = type;
        gdj_set_name(field, at);
        at = skip_dimensions(at, &field->extras->array_dimensions);
        if (gdj_is(at, "="))
            at = read_value(members, block, field, at);
        field->span.end = at[-1].span.end;
        if (!gdj_is(at, ",") || !gdj_is_name(at + 1))
            return end_with_semicolon(members, field, at);
    }
}

// Takes away the name, which must be its class's.
static void check_constructor(Members *members, Decl *decl) {
    if (!gdj_str_equal(decl->name, decl->parent->name) && !gdj_decl_has(decl->parent, MOD_DAMAGED)) {
        gdj_report_once(members->reader, decl->name_span, "expected a return type, or the name of the class");
        decl->modifiers |= MOD_DAMAGED;
    }
    decl->name = (Str){0};
}

static const Lexeme *read_method(Members *members, const Block *block, Prefix prefix, TSNode node) {
    const Lexeme *end = members->signature.end;
    bool is_constructor = gdj_node_is(members, node, CONSTRUCTOR_DECLARATION);
    Decl *decl =
        gdj_block_declare(members, block, is_constructor ? DECL_CONSTRUCTOR : DECL_FUNCTION, prefix, end);
    gdj_set_name(decl, gdj_node_run(members, gdj_node_field(members, node, NAME)).first);
    if (is_constructor)
        check_constructor(members, decl);
    decl->type = gdj_signature_span(members, gdj_node_field(members, node, TYPE));

    TSNode type_parameters = gdj_node_field(members, node, TYPE_PARAMETERS);
    if (!ts_node_is_null(type_parameters)) {
        read_type_parameters(members, decl, type_parameters);
        const Lexeme *more_annotations = gdj_node_run(members, type_parameters).end;
        gdj_prefix_apply(members->reader, gdj_prefix_at(LANGUAGE_JAVA, more_annotations), decl);
    }
    TSNode parameters = gdj_node_field(members, node, PARAMETERS);
    read_parameters(members, decl, parameters);
    skip_dimensions(gdj_node_run(members, parameters).end - 1, &decl->extras->array_dimensions);

    if (!gdj_is(end, "{"))
        return end_with_semicolon(members, decl,
                                  gdj_is(end, ";") ? end : read_value(members, block, decl, end));
    decl->code = gdj_span_of(end, gdj_after(end));
    decl->has_body = true;
    decl->span.end = decl->code.end;
    return gdj_after(end);
}

static const Lexeme *read_field_or_method(Members *members, const Block *block, Prefix prefix) {
    const Lexeme *first = prefix.run.end, *end = signature_end(block, first);
    TSNode node = end < block->run.end ? parse_member(members, (Run){first, end}) : (TSNode){0};
    bool is_field = gdj_node_is(members, node, FIELD_DECLARATION) && !gdj_is(end, "default");
    bool is_method = gdj_node_is(members, node, METHOD_DECLARATION) && !gdj_is(end, "=");
    if (!is_field && !is_method && !gdj_node_is(members, node, CONSTRUCTOR_DECLARATION))
        return gdj_block_abandon(members, block, first);
    return is_field ? read_fields(members, block, prefix, node) : read_method(members, block, prefix, node);
}

static const Lexeme *skip_name_over_lines(const Lexeme *at) {
    if (!gdj_is_name(at) || must_start_member(at))
        return at;
    for (at++; gdj_is(at, ".") && gdj_is_name(at + 1) && !must_start_member(at + 1);)
        at += 2;
    return at;
}

static const Lexeme *read_package_or_import(Members *members, Block *block, const Lexeme *keyword) {
    SourceUnit *unit = members->reader->unit;
    bool is_static = gdj_is(keyword + 1, "static");
    bool is_module = gdj_is(keyword + 1, "module") && gdj_is_name(keyword + 2);
    const Lexeme *name = keyword + 1 + (is_static || is_module), *name_end = skip_name_over_lines(name);
    bool is_wildcard = gdj_is(name_end, ".") && gdj_is(name_end + 1, "*");
    const Lexeme *end = name_end + (is_wildcard ? 2 : 0);
    const Lexeme *line_end = gdj_find_next_line((Run){keyword, block->run.end});
    if (name_end == name || (!gdj_is(end, ";") && end != line_end)) {
        gdj_report_unfinished(members, line_end - 1, "expected a dotted name and `;`");
        return line_end;
    }
    // Without its semicolon it still counts, or every name that it brings would go missing.
    if (gdj_is(end, ";"))
        end++;
    else
        gdj_report_unfinished(members, end - 1, "expected `;`");

    Str path = gdj_reader_name(members->reader, gdj_span_of(name, name_end));
    if (gdj_is(keyword, "package") && !unit->packages.count) {
        block->package = path;
        VEC_PUSH(members->reader->arena, unit->packages, path);
    } else if (gdj_is(keyword, "import") && !is_module) {
        Import import = {
            .span = gdj_span_of(keyword, end), .is_wildcard = is_wildcard, .is_static = is_static};
        gdj_reader_import(members->reader, import, path, STR(""));
    }
    return end;
}

// The brace of an initialiser block, a compact constructor or a module, none of which is kept. Otherwise
// NULL.
static const Lexeme *find_ignored_body(const Block *block, const Lexeme *at) {
    if (!block->owner && (gdj_is(at, "module") || (gdj_is(at, "open") && gdj_is(at + 1, "module"))))
        at = skip_name_over_lines(at + 1 + gdj_is(at, "open"));
    else if (block->owner && gdj_decl_has(block->owner, MOD_DATA) && gdj_is_name(at))
        at += gdj_str_equal(at->text, block->owner->name);
    return gdj_is(at, "{") ? at : NULL;
}

static const Lexeme *read_member(Members *members, Block *block, const Lexeme *at) {
    if (gdj_is(at, ";"))
        return at + 1;
    Prefix prefix = gdj_prefix_in(LANGUAGE_JAVA, block->run, at);
    const Lexeme *first = prefix.run.end, *ignored_body = find_ignored_body(block, first);
    if (prefix.unfinished)
        return gdj_block_abandon(members, block, prefix.unfinished);
    if (ignored_body)
        return gdj_after(ignored_body);
    if (starts_class(first))
        return read_class(members, block, prefix);
    if (block->owner)
        return read_field_or_method(members, block, prefix);
    if (gdj_is(first, "package") || gdj_is(first, "import"))
        return read_package_or_import(members, block, first);
    return gdj_block_abandon(members, block, first);
}

// Returns the end of the constant that follows `prefix`, or NULL if none does.
static const Lexeme *read_enum_constant(Members *members, const Block *block, Prefix prefix) {
    const Lexeme *name = prefix.run.end;
    if (!gdj_is_name(name) || prefix.modifiers || prefix.unfinished)
        return NULL;
    const Lexeme *body = gdj_is(name + 1, "(") ? gdj_after(name + 1) : name + 1;
    const Lexeme *end = gdj_is(body, "{") ? gdj_after(body) : body;
    bool is_ended = end == block->run.end || gdj_is(end, ",") || gdj_is(end, ";");
    if (gdj_has_flaw((Run){name, body}) || (!is_ended && !end->starts_line))
        return NULL;
    if (!is_ended && !end[-1].is_flawed)
        gdj_report_once(members->reader, end[-1].span, "expected `,` or `;`");

    Decl *constant = gdj_block_declare(members, block, DECL_ENUM_ENTRY, prefix, end);
    gdj_set_name(constant, name);
    constant->code = gdj_span_of(name + 1, body);
    if (end > body)
        read_members(members, gdj_block_nested(members, block, name, gdj_inside(body), constant));
    return end;
}

static const Lexeme *read_enum_constants(Members *members, const Block *block) {
    const Lexeme *at = block->run.first;
    while (at < block->run.end && !gdj_is(at, ";") && !gdj_has_given_up(members->reader)) {
        Prefix prefix = gdj_prefix_in(LANGUAGE_JAVA, block->run, at);
        const Lexeme *first = prefix.run.end;
        const Lexeme *end = gdj_is(at, ",") ? at + 1 : read_enum_constant(members, block, prefix);
        if (!end && starts_member(members, block, first)) {
            gdj_report_once(members->reader, at[-1].span, "expected `;` after the constants");
            break;
        }
        at = end ? end : gdj_block_abandon(members, block, first);
    }
    return at;
}

static void read_members(Members *members, Block block) {
    bool is_enum = block.owner && block.owner->kind == DECL_ENUM;
    const Lexeme *at = is_enum ? read_enum_constants(members, &block) : block.run.first;
    while (at < block.run.end && !gdj_has_given_up(members->reader))
        at = read_member(members, &block, at);
}

void gdj_read_java(Reader *reader) {
    Members members = gdj_members_begin(reader, symbols, fields);
    read_members(&members, (Block){.run = members.file});
    gdj_members_end(&members);
}
