#include "analysis/bytecode/signature.h"

#include "analysis/bytecode/bytes.h"

#include <ctype.h>

Str gdj_dotted_name(Arena *arena, Str binary_name) {
    Str dotted = gdj_str_copy(arena, binary_name);
    char *name = (char *)dotted.data;
    for (size_t i = 0; i < dotted.length; i++)
        if (name[i] == '/' || (name[i] == '$' && i > 0 && name[i - 1] != '.' && i + 1 < dotted.length))
            name[i] = '.';
    return dotted;
}

void gdj_append_type_name(StrBuilder *text, Str dotted_name) {
    for (bool is_first = true; dotted_name.length; is_first = false) {
        Str part = gdj_str_cut(&dotted_name, '.');
        bool is_plain = part.length && !isdigit((uint8_t)part.data[0]) &&
                        !(is_first && gdj_str_is_one_of(part, "in out suspend _"));
        for (size_t i = 0; is_plain && i < part.length; i++)
            is_plain = isalnum((uint8_t)part.data[i]) || part.data[i] == '_';
        gdj_append(text, is_first ? STR("") : STR("."));
        gdj_append(text, is_plain ? STR("") : STR("`"));
        gdj_append(text, part);
        gdj_append(text, is_plain ? STR("") : STR("`"));
    }
}

static const struct {
    char code;
    const char *name, *box;
} primitives[] = {{'I', "Int", "Integer"}, {'J', "Long", "Long"},       {'D', "Double", "Double"},
                  {'F', "Float", "Float"}, {'Z', "Boolean", "Boolean"}, {'V', "Unit", NULL},
                  {'B', "Byte", "Byte"},   {'S', "Short", "Short"},     {'C', "Char", "Character"}};

static bool is_at(const Bytes *bytes, const char *characters) {
    return bytes->rest.length && bytes->rest.data[0] && strchr(characters, bytes->rest.data[0]);
}

static bool accept(Bytes *bytes, const char *characters) {
    return is_at(bytes, characters) && gdj_bytes_take(bytes, 1).length;
}

static Str take_until(Bytes *bytes, const char *stops) {
    Str start = bytes->rest;
    while (!is_at(bytes, stops) && !bytes->has_failed)
        gdj_bytes_take(bytes, 1);
    return gdj_str_slice(start, 0, start.length - bytes->rest.length);
}

static bool append_primitive(StrBuilder *text, Bytes *bytes) {
    for (size_t i = 0; i < COUNT_OF(primitives); i++) {
        if (accept(bytes, (char[]){primitives[i].code, '\0'})) {
            gdj_append(text, STR("kotlin."));
            gdj_append(text, gdj_str(primitives[i].name));
            return true;
        }
    }
    return false;
}

static void append_class_name(StrBuilder *text, Str name) {
    Str simple_name =
        gdj_str_starts_with(name, STR("java/lang/")) ? gdj_str_from(name, strlen("java/lang/")) : STR("");
    for (size_t i = 0; simple_name.length && i < COUNT_OF(primitives); i++) {
        if (primitives[i].box && gdj_str_is(simple_name, primitives[i].box)) {
            gdj_append_format(text, "kotlin.%s?", primitives[i].name);
            return;
        }
    }
    gdj_append_type_name(text, gdj_str_is(simple_name, "Object")   ? STR("kotlin.Any")
                               : gdj_str_is(simple_name, "String") ? STR("kotlin.String")
                                                                   : gdj_dotted_name(text->arena, name));
}

static void append_type(StrBuilder *text, Bytes *bytes, int depth);

// A wildcard is written as its bound.
static void append_arguments(StrBuilder *text, Bytes *bytes, int depth) {
    for (char separator = '<'; !accept(bytes, ">") && !bytes->has_failed; separator = ',') {
        gdj_append_char(text, separator);
        accept(bytes, "+-");
        if (accept(bytes, "*"))
            gdj_append_char(text, '*');
        else
            append_type(text, bytes, depth + 1);
    }
    gdj_append_char(text, '>');
}

// Of `Outer<A>.Inner<B>`, only the last arguments are the type's own.
static void append_class(StrBuilder *text, Bytes *bytes, int depth) {
    append_class_name(text, take_until(bytes, "<.;"));
    while (!accept(bytes, ";") && !bytes->has_failed) {
        size_t name_end = text->length;
        if (accept(bytes, "<"))
            append_arguments(text, bytes, depth);
        if (accept(bytes, ".")) {
            text->length = name_end;
            gdj_append_char(text, '.');
            gdj_append_type_name(text, take_until(bytes, "<.;"));
        } else if (!is_at(bytes, ";")) {
            gdj_bytes_fail(bytes);
        }
    }
}

static void append_array(StrBuilder *text, Bytes *bytes, int depth) {
    if (append_primitive(text, bytes)) {
        gdj_append(text, STR("Array"));
        return;
    }
    gdj_append(text, STR("kotlin.Array<"));
    append_type(text, bytes, depth + 1);
    gdj_append_char(text, '>');
}

static void append_type(StrBuilder *text, Bytes *bytes, int depth) {
    enum { DEEPEST_NESTING = 32 };
    if (depth > DEEPEST_NESTING)
        gdj_bytes_fail(bytes);
    if (accept(bytes, "L")) {
        append_class(text, bytes, depth);
    } else if (accept(bytes, "[")) {
        append_array(text, bytes, depth);
    } else if (accept(bytes, "T")) {
        gdj_append_type_name(text, take_until(bytes, ";"));
        accept(bytes, ";");
    } else if (!append_primitive(text, bytes)) {
        gdj_bytes_fail(bytes);
    }
}

static SignatureType take_type(Arena *arena, Bytes *bytes) {
    StrBuilder text = {.arena = arena};
    bool is_reference = is_at(bytes, "LT[");
    append_type(&text, bytes, 0);
    return (SignatureType){bytes->has_failed ? UNREADABLE_TYPE : gdj_built(&text), is_reference};
}

// <T:Class:Interface>, where the class may be left out.
static void take_variables(Arena *arena, Bytes *bytes, StrVec *variables) {
    if (!accept(bytes, "<"))
        return;
    while (!accept(bytes, ">") && !bytes->has_failed) {
        StrBuilder variable = {.arena = arena};
        gdj_append_type_name(&variable, take_until(bytes, ":"));
        Str bound = {0};
        while (accept(bytes, ":")) {
            Str next = is_at(bytes, ":") ? STR("") : take_type(arena, bytes).text;
            bound = bound.length ? bound : next;
        }
        if (bound.length && !gdj_str_is(bound, "kotlin.Any"))
            gdj_append_format(&variable, ":%.*s", STR_ARG(bound));
        VEC_PUSH(arena, *variables, gdj_built(&variable));
    }
}

static void take_list(Arena *arena, Bytes *bytes, Signature *signature) {
    while (bytes->rest.length && !accept(bytes, ")")) {
        SignatureType type = take_type(arena, bytes);
        VEC_PUSH(arena, signature->parameters, type);
    }
}

Signature gdj_descriptor_signature(Arena *arena, Str descriptor) {
    Bytes bytes = {.rest = descriptor};
    Signature signature = {0};
    take_variables(arena, &bytes, &signature.variables);
    if (accept(&bytes, "("))
        take_list(arena, &bytes, &signature);
    signature.result = take_type(arena, &bytes);
    return signature;
}

Signature gdj_member_signature(Arena *arena, const ClassFileMember *member) {
    Signature erased = gdj_descriptor_signature(arena, member->descriptor);
    if (member->signature.length == 0)
        return erased;
    // A generic signature may leave out the parameters that the compiler adds.
    Signature generic = gdj_descriptor_signature(arena, member->signature);
    return generic.parameters.count == erased.parameters.count ? generic : erased;
}

static void add_raw_supertype(Arena *arena, Signature *signature, Str name) {
    StrBuilder text = {.arena = arena};
    append_class_name(&text, name);
    VEC_PUSH(arena, signature->parameters, (SignatureType){gdj_built(&text), true});
}

Signature gdj_class_signature(Arena *arena, const ClassFile *file) {
    Bytes bytes = {.rest = file->signature};
    Signature signature = {0};
    take_variables(arena, &bytes, &signature.variables);
    take_list(arena, &bytes, &signature);
    if (!bytes.has_failed && signature.parameters.count == file->interfaces.count + 1)
        return signature;
    signature.parameters.count = 0;
    add_raw_supertype(arena, &signature,
                      file->superclass.length ? file->superclass : STR("java/lang/Object"));
    VEC_EACH (interface, file->interfaces)
        add_raw_supertype(arena, &signature, *interface);
    return signature;
}
