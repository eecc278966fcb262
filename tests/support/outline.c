#include "tests/support/outline.h"

#include "analysis/syntax/parser.h"

#include <assert.h>

typedef struct {
    StrBuilder out;
    Str text;
} Printer;

static void print(Printer *printer, const char *text) {
    gdj_append(&printer->out, gdj_str(text));
}

static void print_name(Printer *printer, const char *before, Str name) {
    if (name.length)
        gdj_append_format(&printer->out, "%s%.*s", before, STR_ARG(name));
}

static void print_span(Printer *printer, const char *before, Span span) {
    if (gdj_span_is_empty(span))
        return;
    assert(span.start < span.end && span.end <= printer->text.length);
    print(printer, before);
    bool follows_space = false;
    for (uint32_t i = span.start; i < span.end; i++) {
        bool is_space = (unsigned char)printer->text.data[i] <= ' ';
        if (!is_space || !follows_space)
            gdj_append_char(&printer->out, is_space ? ' ' : printer->text.data[i]);
        follows_space = is_space;
    }
}

static void print_annotations_and_modifiers(Printer *printer, const Decl *decl) {
    static const char *const modifiers[] = {"public",   "protected",     "private",   "internal",  "abstract",
                                            "final",    "open",          "sealed",    "override",  "static",
                                            "inner",    "data",          "value",     "companion", "const",
                                            "lateinit", "lazy",          "inline",    "suspend",   "vararg",
                                            "val",      "var",           "delegated", "primary",   "opaque",
                                            "package",  "parameterless", "implicit",  "local",     "damaged"};
    VEC_EACH (use, decl->annotations) {
        gdj_append_format(&printer->out, "@%.*s%s%.*s", STR_ARG(gdj_use_site(use)),
                          gdj_use_site(use).length ? ":" : "", STR_ARG(gdj_annotation_name(use)));
        print_span(printer, "", use->arguments);
        print(printer, " ");
    }
    for (size_t i = 0; i < COUNT_OF(modifiers); i++) {
        if (gdj_decl_has(decl, 1u << i))
            gdj_append_format(&printer->out, "%s ", modifiers[i]);
    }
}

static void print_type_parameters(Printer *printer, const Decl *decl) {
    VEC_EACH (parameter, decl->extras->type_parameters) {
        print_name(printer, parameter == decl->extras->type_parameters.items ? "<" : ", ", parameter->name);
        print_span(printer, ": ", parameter->bound);
    }
    if (decl->extras->type_parameters.count)
        print(printer, ">");
}

static void print_supertypes(Printer *printer, const Decl *decl) {
    VEC_EACH (supertype, decl->extras->supertypes) {
        print_span(printer, supertype == decl->extras->supertypes.items ? " : " : ", ", supertype->type);
        print_span(printer, "", supertype->arguments);
        if (supertype->is_delegated)
            print(printer, " by ...");
    }
}

static void print_header(Printer *printer, const Decl *decl, const char *kind);

static void print_parameters(Printer *printer, const Decl *decl) {
    bool is_callable = decl->kind == DECL_FUNCTION || decl->kind == DECL_CONSTRUCTOR;
    if (!decl->parameters.count && (!is_callable || gdj_decl_has(decl, MOD_PARAMETERLESS)))
        return;
    print(printer, "(");
    for (uint32_t i = 0; i < decl->parameters.count; i++) {
        print(printer, i ? ", " : "");
        print_header(printer, decl->parameters.items[i], "");
    }
    print(printer, ")");
}

static void print_header(Printer *printer, const Decl *decl, const char *kind) {
    print_annotations_and_modifiers(printer, decl);
    print(printer, kind);
    print_span(printer, " ", decl->extras->receiver);
    print_name(printer, !gdj_span_is_empty(decl->extras->receiver) ? "." : *kind ? " " : "", decl->name);
    for (uint32_t i = 0; i < decl->extras->array_dimensions; i++)
        print(printer, "[]");
    print_type_parameters(printer, decl);
    print_parameters(printer, decl);
    print_span(printer, ": ", decl->type);
    print_supertypes(printer, decl);
    print_span(printer, " = ", gdj_value_of(decl));
    if (!gdj_span_is_empty(gdj_body_of(decl)))
        print(printer, " {...}");
}

static void print_declaration(Printer *printer, const Decl *decl, const char *kind, int depth) {
    static const char *const kinds[] = {"class", "interface", "enum",     "annotation", "object",
                                        "alias", "entry",     "property", "function",   "constructor",
                                        "init",  "parameter", "accessor"};
    gdj_append_format(&printer->out, "%*s", 2 * depth, "");
    print_header(printer, decl, kind ? kind : kinds[decl->kind]);
    print(printer, "\n");
    if (decl->extras->getter)
        print_declaration(printer, decl->extras->getter, "get", depth + 1);
    if (decl->extras->setter)
        print_declaration(printer, decl->extras->setter, "set", depth + 1);
    VEC_EACH (member, decl->extras->members)
        print_declaration(printer, *member, NULL, depth + 1);
}

static void print_import(Printer *printer, const Import *import) {
    print(printer, import->is_static ? "import static" : "import");
    print_name(printer, " ", gdj_import_path(import));
    print(printer, import->is_wildcard ? ".*" : "");
    print_name(printer, " as ", gdj_import_alias(import));
    print(printer, "\n");
}

const char *outline_declarations(Arena *arena, const SourceUnit *unit) {
    Printer printer = {{.arena = arena}, unit->text};
    Str package = {0};
    VEC_EACH (name, unit->packages) {
        package = *name;
        if (package.length)
            gdj_append_format(&printer.out, "package %.*s\n", STR_ARG(package));
    }
    VEC_EACH (import, unit->imports)
        print_import(&printer, import);
    VEC_EACH (decl, unit->declarations) {
        if (!gdj_str_equal(package, (*decl)->extras->package))
            gdj_append_format(&printer.out, "in package %.*s\n", STR_ARG((*decl)->extras->package));
        package = (*decl)->extras->package;
        print_declaration(&printer, *decl, NULL, 0);
    }
    return gdj_built(&printer.out).data;
}

const char *outline_errors(Arena *arena, const SourceUnit *unit) {
    Printer printer = {{.arena = arena}, unit->text};
    LineIndex lines = gdj_lines_index(arena, unit->text);
    VEC_EACH (error, unit->errors) {
        uint32_t line = gdj_lines_find(&lines, error->span.start);
        gdj_append_format(&printer.out, "error %u:%u `", line + 1, error->span.start - lines.items[line] + 1);
        print_span(&printer, "", error->span);
        gdj_append_format(&printer.out, "`: %s\n", error->message);
    }
    return gdj_built(&printer.out).data;
}

const SourceUnit *parse_checked(Arena *arena, Language language, const char *text) {
    Parser *parser = gdj_parser_new();
    const SourceUnit *unit = gdj_parse(arena, parser, language, gdj_str(text));
    gdj_parser_free(parser);
    for (uint32_t i = 0; i < unit->all.count; i++) {
        const Decl *decl = unit->all.items[i];
        assert(decl->index == i && (!decl->parent || decl->parent->index < i));
        assert(decl->span.start <= decl->span.end && decl->span.end <= unit->text.length);
    }
    return unit;
}

const char *outline(Language language, const char *text) {
    static Arena *arena;
    gdj_arena_free(arena);
    arena = gdj_arena_new();
    const SourceUnit *unit = parse_checked(arena, language, text);
    return gdj_str_format(arena, "%s%s", outline_declarations(arena, unit), outline_errors(arena, unit)).data;
}
