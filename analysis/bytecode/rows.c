#include "analysis/bytecode/rows.h"

#include "analysis/bytecode/enum_values.h"
#include "analysis/bytecode/signature.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

static void add_item(StrBuilder *cell, char separator, Str item) {
    if (cell->length && item.length)
        gdj_append_char(cell, separator);
    gdj_append(cell, item);
}

static void add_flag(StrBuilder *flags, const char *word, bool is_present) {
    add_item(flags, ',', gdj_str(is_present ? word : ""));
}

static Str joined(Arena *arena, const StrVec *items) {
    StrBuilder cell = {.arena = arena};
    VEC_EACH (item, *items)
        add_item(&cell, ';', *item);
    return gdj_built(&cell);
}

static Str quoted(Arena *arena, Str text) {
    StrBuilder literal = {.arena = arena};
    gdj_append_char(&literal, '"');
    for (size_t i = 0; i < text.length; i++) {
        uint8_t byte = (uint8_t)text.data[i];
        if (byte < ' ' || byte == ';')
            gdj_append_format(&literal, "\\u%04X", byte);
        else
            gdj_append_format(&literal, "%s%c", byte == '"' || byte == '\\' ? "\\" : "", byte);
    }
    gdj_append_char(&literal, '"');
    return gdj_built(&literal);
}

// With the fewest digits that give the number back.
static Str real_literal(Arena *arena, Element value) {
    if (!isfinite(value.real))
        return gdj_str(isnan(value.real) ? "NaN" : value.real < 0 ? "-Infinity" : "Infinity");
    for (int digits = value.tag == 'F' ? 6 : 15;; digits++) {
        Str text = gdj_str_format(arena, "%.*g", digits, value.real);
        if (digits == 17 ||
            (value.tag == 'F' ? strtof(text.data, NULL) : strtod(text.data, NULL)) == value.real)
            return strpbrk(text.data, ".e") ? text : gdj_str_concat(arena, text, STR(".0"));
    }
}

// Empty for what the table cannot spell.
static Str literal(Arena *arena, Element value) {
    switch (value.tag) {
    case 'Z':
        return value.integer ? STR("true") : STR("false");
    case 'B':
    case 'S':
    case 'I':
    case 'J':
        return gdj_str_format(arena, "%" PRId64, value.integer);
    case 'F':
    case 'D':
        return real_literal(arena, value);
    case 's':
        return quoted(arena, value.text);
    default:
        return value.tag == 'e' ? value.text : STR("");
    }
}

// `kotlin.IntArray` and `kotlin.Array<T>` give `kotlin.Int...` and `T...`; any other type stays.
static Str as_vararg(Arena *arena, Str type) {
    Str prefix = STR("kotlin.Array<"), suffix = STR("Array");
    if (gdj_str_starts_with(type, prefix))
        return gdj_str_concat(arena, gdj_str_before_last(gdj_str_from(type, prefix.length), '>'), STR("..."));
    bool is_primitive_array = gdj_str_starts_with(type, STR("kotlin.")) && gdj_str_ends_with(type, suffix);
    return is_primitive_array
               ? gdj_str_concat(arena, gdj_str_slice(type, 0, type.length - suffix.length), STR("..."))
               : type;
}

static Str annotation_parameters(Arena *arena, const ClassFile *file) {
    StrBuilder cell = {.arena = arena};
    VEC_EACH (method, file->methods) {
        Str type = as_vararg(arena, gdj_member_signature(arena, method).result.text),
            value = literal(arena, method->value);
        if (method->access & ACC_ABSTRACT)
            add_item(&cell, ';',
                     gdj_str_format(arena, "%.*s:%.*s%s%.*s", STR_ARG(method->name), STR_ARG(type),
                                    value.length ? "=" : "", STR_ARG(value)));
    }
    return gdj_built(&cell);
}

Str gdj_entries_cell(Arena *arena, const ClassFile *file) {
    StrBuilder cell = {.arena = arena};
    Elements entries = gdj_enum_entries(arena, file);
    VEC_EACH (entry, entries) {
        add_item(&cell, ',', entry->name);
        add_item(&cell, '=', literal(arena, *entry));
    }
    return gdj_built(&cell);
}

static const char *kind_of(const ClassFile *file, const KotlinMetadata *metadata) {
    if (file->access & ACC_INTERFACE)
        return file->access & ACC_ANNOTATION ? "annotation" : "interface";
    if ((file->access & ACC_ENUM) && !file->is_local)
        return "enum";
    if (metadata && metadata->is_companion)
        return "companion";
    bool is_object =
        metadata ? metadata->is_object : gdj_member_named(&file->fields, STR("MODULE$"), STR("")) != NULL;
    return is_object ? "object" : "class";
}

// Compilers add these, and they declare nothing that a script could use.
static bool is_implied(Str supertype) {
    return gdj_str_is_one_of(supertype, "kotlin.Any scala.reflect.Enum") ||
           gdj_str_starts_with(supertype, STR("kotlin.jvm.internal.markers."));
}

LibraryRow gdj_class_row(Arena *arena, const ClassFile *file, const KotlinMetadata *metadata) {
    Signature signature = gdj_class_signature(arena, file);
    LibraryRow row = {.kind = gdj_str(kind_of(file, metadata)),
                      .type_parameters = joined(arena, &signature.variables)};
    StrBuilder flags = {.arena = arena}, supertypes = {.arena = arena};
    add_flag(&flags, "abstract", (file->access & ACC_ABSTRACT) && gdj_str_is(row.kind, "class"));
    add_flag(&flags, "base", gdj_annotation_named(&file->annotations, "godot/annotation/GodotBaseType"));
    add_flag(&flags, "value", metadata && metadata->underlying_type.length);
    add_flag(&flags, "internal",
             (metadata && metadata->visibility != KOTLIN_PUBLIC) || !(file->source_access & ACC_PUBLIC));
    VEC_EACH (supertype, signature.parameters)
        if (!is_implied(supertype->text))
            add_item(&supertypes, ';', supertype->text);
    row.flags = gdj_built(&flags);
    row.type = gdj_built(&supertypes);
    row.parameters = file->access & ACC_ANNOTATION ? annotation_parameters(arena, file) : STR("");
    row.value = gdj_str_is(row.kind, "enum") ? gdj_entries_cell(arena, file)
                : metadata                   ? metadata->underlying_type
                                             : STR("");
    return row;
}

// `viewer` is the flag of the one language that sees the row, if not all do.
static Str member_flags(Arena *arena, uint32_t access, const char *modifier, const char *viewer) {
    StrBuilder flags = {.arena = arena};
    add_flag(&flags, "static", access & ACC_STATIC);
    add_flag(&flags, "protected", access & ACC_PROTECTED);
    add_item(&flags, ',', gdj_str(modifier));
    add_item(&flags, ',', gdj_str(viewer));
    return gdj_built(&flags);
}

static LibraryRow jvm_row(Arena *arena, const ClassFileMember *member, const char *viewer) {
    Signature signature = gdj_member_signature(arena, member);
    bool is_method = member->descriptor.data[0] == '(', is_constructor = gdj_str_is(member->name, "<init>");
    Str value = is_method || !(member->access & ACC_FINAL) ? STR("") : literal(arena, member->value);
    StrBuilder parameters = {.arena = arena};
    VEC_EACH (parameter, signature.parameters) {
        bool is_vararg = (member->access & ACC_VARARGS) && parameter == &VEC_LAST(signature.parameters);
        add_item(&parameters, ';', is_vararg ? as_vararg(arena, parameter->text) : parameter->text);
    }
    return (LibraryRow){.name = member->name,
                        .kind = gdj_str(is_constructor               ? "constructor"
                                        : is_method                  ? "fun"
                                        : member->access & ACC_FINAL ? "val"
                                                                     : "var"),
                        .flags = member_flags(arena, member->access, value.length ? "const" : "",
                                              is_constructor ? "" : viewer),
                        .type_parameters = joined(arena, &signature.variables),
                        .parameters = gdj_built(&parameters),
                        .type = is_constructor ? STR("") : signature.result.text,
                        .value = value};
}

static LibraryRow kotlin_row(Arena *arena, const KotlinMember *member, Str flags, const ClassFile *outer) {
    const ClassFileMember *field =
        member->field || !outer ? member->field : gdj_member_named(&outer->fields, member->name, STR(""));
    StrBuilder parameters = {.arena = arena};
    VEC_EACH (parameter, member->parameters) {
        add_item(&parameters, ';', parameter->type);
        gdj_append_format(&parameters, "%s%s", parameter->is_vararg ? "..." : "",
                          parameter->has_default ? "=" : "");
    }
    return (LibraryRow){.name = member->name,
                        .kind = gdj_str(member->kind == KOTLIN_ALIAS      ? "typealias"
                                        : member->kind == KOTLIN_FUNCTION ? "fun"
                                        : member->is_mutable              ? "var"
                                                                          : "val"),
                        .flags = flags,
                        .type_parameters = joined(arena, &member->variables),
                        .receiver = member->receiver,
                        .parameters = gdj_built(&parameters),
                        .type = member->type,
                        .value = member->is_const && field ? literal(arena, field->value) : STR("")};
}

// The member of the class file that Java calls in the same way; NULL if there is none.
static const ClassFileMember *java_twin(const KotlinMember *member) {
    const ClassFileMember *twin = member->kind == KOTLIN_FUNCTION ? member->method : member->field;
    bool is_same = twin && (twin->access & (ACC_PUBLIC | ACC_PROTECTED)) && !(twin->access & ACC_SYNTHETIC) &&
                   gdj_str_equal(twin->name, member->name) && !member->receiver.length &&
                   !member->is_suspend && !member->is_lateinit;
    return is_same ? twin : NULL;
}

// The compiler resolves names as if it were not there.
static bool is_hidden(const KotlinMember *member) {
    return gdj_str_is(
        gdj_deprecation_level(member->kind == KOTLIN_PROPERTY ? member->annotation_holder : member->method),
        "HIDDEN");
}

static void add_kotlin_rows(Arena *arena, const KotlinMetadata *metadata, const ClassFile *outer,
                            LibraryRows *rows) {
    VEC_EACH (member, metadata->members) {
        if (member->visibility < KOTLIN_PROTECTED || member->kind == KOTLIN_CONSTRUCTOR ||
            (metadata->is_facade ? is_hidden(member) : member->kind == KOTLIN_ALIAS))
            continue;
        const ClassFileMember *twin = metadata->is_facade ? NULL : java_twin(member);
        uint32_t access = twin ? twin->access : member->visibility == KOTLIN_PROTECTED ? ACC_PROTECTED : 0;
        Str flags = member_flags(arena, access,
                                 member->is_const     ? "const"
                                 : member->is_suspend ? "suspend"
                                                      : "",
                                 twin ? "" : "kotlin");
        VEC_PUSH(arena, *rows, kotlin_row(arena, member, flags, outer));
    }
}

static bool has_default(const KotlinMember *function) {
    VEC_EACH (parameter, function->parameters)
        if (parameter->has_default)
            return true;
    return false;
}

// A row with defaults also stands for the shorter forms that @JvmOverloads makes.
static bool is_shared_with_kotlin(const KotlinMetadata *metadata, const ClassFileMember *member) {
    bool is_shorter_form = false;
    for (uint32_t i = 0; metadata && !metadata->is_facade && i < metadata->members.count; i++) {
        const KotlinMember *declared = &metadata->members.items[i];
        bool is_shared = declared->visibility >= KOTLIN_PROTECTED && java_twin(declared);
        if (member == declared->method || member == declared->setter || member == declared->field)
            return is_shared && java_twin(declared) == member;
        is_shorter_form |= is_shared && gdj_str_equal(declared->name, member->name) && has_default(declared);
    }
    return is_shorter_form;
}

// A field that holds an enum's entry or an object needs no row, since the class's own row tells of it.
static bool needs_row(const ClassFile *file, const KotlinMetadata *metadata, const ClassFileMember *member) {
    bool is_field = member->descriptor.data[0] != '(';
    if (!(member->access & (ACC_PUBLIC | ACC_PROTECTED)) ||
        (member->access & (ACC_SYNTHETIC | (is_field ? ACC_ENUM : ACC_BRIDGE))))
        return false;
    if (is_field && metadata &&
        (gdj_str_is(member->name, "INSTANCE") || gdj_str_equal(member->name, metadata->companion_name)))
        return false;
    if ((file->access & ACC_ENUM) && (member->access & ACC_STATIC) &&
        gdj_str_is_one_of(member->name, "values valueOf getEntries"))
        return false;
    return !gdj_str_is(member->name, "<clinit>") && !is_shared_with_kotlin(metadata, member);
}

LibraryRows gdj_member_rows(Arena *arena, const ClassFile *file, const KotlinMetadata *metadata,
                            const ClassFile *outer) {
    LibraryRows rows = {0};
    const ClassFileMembers *lists[] = {&file->fields, &file->methods};
    for (size_t i = 0; i < COUNT_OF(lists); i++)
        VEC_EACH (member, *lists[i])
            if (needs_row(file, metadata, member))
                VEC_PUSH(arena, rows, jvm_row(arena, member, metadata ? "java" : ""));
    if (metadata && !metadata->is_facade)
        add_kotlin_rows(arena, metadata, outer, &rows);
    return rows;
}

LibraryRows gdj_top_level_rows(Arena *arena, const KotlinMetadata *metadata) {
    LibraryRows rows = {0};
    if (metadata && metadata->is_facade)
        add_kotlin_rows(arena, metadata, NULL, &rows);
    return rows;
}

void gdj_add_row_lines(Arena *arena, StrVec *lines, Str owner, const LibraryRows *rows) {
    VEC_EACH (row, *rows) {
        Str cells[] = {owner,         row->name,       row->kind, row->flags, row->type_parameters,
                       row->receiver, row->parameters, row->type, row->value};
        StrBuilder line = {.arena = arena};
        bool is_spellable = true;
        for (size_t i = 0; i < COUNT_OF(cells); i++) {
            is_spellable &= !gdj_str_contains(cells[i], STR("\t")) && !gdj_str_contains(cells[i], STR("\n"));
            gdj_append(&line, cells[i].length ? cells[i] : STR("-"));
            gdj_append_char(&line, i + 1 < COUNT_OF(cells) ? '\t' : '\n');
        }
        if (is_spellable && row->name.length && !gdj_str_is(row->name, "-"))
            VEC_PUSH(arena, *lines, gdj_built(&line));
    }
}

Str gdj_join_row_lines(Arena *arena, StrVec *lines) {
    StrBuilder text = {.arena = arena};
    if (lines->count)
        qsort(lines->items, lines->count, sizeof(Str), gdj_str_order);
    VEC_EACH (line, *lines)
        if (line == lines->items || !gdj_str_equal(*line, line[-1]))
            gdj_append(&text, *line);
    return gdj_built(&text);
}
