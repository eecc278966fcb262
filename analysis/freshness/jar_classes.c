// The classes that a registrar refers to: member references and enums.
#include "analysis/bytecode/enum_values.h"
#include "analysis/freshness/jar_reader.h"

int64_t gdj_locate_class(JarReader *reader, Arena *scratch, Str name) {
    return zip_name_locate(reader->zip, gdj_str_concat(scratch, name, STR(".class")).data, 0);
}

const ClassFile *gdj_read_jar_class(JarReader *reader, Arena *arena, int64_t index, Str name) {
    const ClassFile *file =
        index < 0 ? NULL : gdj_read_class_file(arena, gdj_jar_entry(reader->zip, arena, (uint64_t)index));
    return file && gdj_str_equal(file->name, name) ? file : NULL;
}

Str gdj_qualified_name(Arena *arena, Str binary_name) {
    Str name = gdj_str_copy(arena, binary_name);
    for (char *separator = (char *)name.data; (separator = strpbrk(separator, "/$"));)
        *separator = '.';
    return name;
}

// Kotlin's constant pool starts with the class and its superclass. Its first two strings are those that the
// constructor passes on: the member's name and its signature.
static Callee callee_in(Arena *scratch, Str head, Str class_name) {
    enum { OWN_CLASS = 2 };
    ClassFile file = gdj_read_pool_head(scratch, head);
    Str classes[2] = {{0}}, strings[2] = {{0}};
    for (uint32_t i = OWN_CLASS, class_count = 0, string_count = 0; i < file.pool.count && string_count < 2;
         i++) {
        Element constant = gdj_pool_constant(&file, i);
        if (constant.tag == 's')
            strings[string_count++] = constant.text;
        else if (constant.tag == 'c' && class_count < 2)
            classes[class_count++] = constant.text;
    }
    Str superclass = gdj_str_after_last(classes[1], '/');
    bool is_mutable = gdj_str_is(superclass, "MutablePropertyReference1Impl");
    bool is_reference =
        is_mutable || gdj_str_is_one_of(superclass, "PropertyReference1Impl "
                                                    "FunctionReferenceImpl AdaptedFunctionReference");
    if (!is_reference || !gdj_str_equal(classes[0], class_name) || !gdj_str_contains(strings[1], STR("(")))
        return (Callee){0};
    return (Callee){gdj_str_copy(scratch, strings[0]), is_mutable};
}

// A game has thousands of these, so no more is inflated than nearly all of them need.
Callee gdj_read_callee(JarReader *reader, Arena *scratch, const Term *reference) {
    enum { USUAL_HEAD_BYTES = 512 };
    Str name = reference->member.owner;
    int64_t index = name.length ? gdj_locate_class(reader, scratch, name) : -1;
    if (index < 0)
        return (Callee){0};
    char head[USUAL_HEAD_BYTES];
    Callee callee =
        callee_in(scratch, gdj_jar_entry_head(reader->zip, (uint64_t)index, head, sizeof head), name);
    return callee.name.length
               ? callee
               : callee_in(scratch, gdj_jar_entry(reader->zip, scratch, (uint64_t)index), name);
}

typedef enum { BY_ORDINAL, BY_UNKNOWN, BY_OWN_VALUE } Numbering;

// `*budget` counts the interfaces that may still be read.
static Numbering numbering_of(JarReader *reader, Arena *scratch, const ClassFile *file, int *budget) {
    Numbering numbering = BY_ORDINAL;
    VEC_EACH (name, file->interfaces) {
        if (gdj_str_is(*name, "godot/core/GodotEnum"))
            return BY_OWN_VALUE;
        if (gdj_str_starts_with(*name, STR("java/")) || gdj_str_starts_with(*name, STR("kotlin/")))
            continue;
        int64_t index = (*budget)-- > 0 ? gdj_locate_class(reader, scratch, *name) : -1;
        const ClassFile *interface = gdj_read_jar_class(reader, scratch, index, *name);
        Numbering inherited = interface ? numbering_of(reader, scratch, interface, budget) : BY_UNKNOWN;
        numbering = inherited > numbering ? inherited : numbering;
    }
    return numbering;
}

static void read_entries(JarReader *reader, Arena *scratch, const ClassFile *file, BuiltEnum *result) {
    enum { MOST_INTERFACES = 32 };
    Numbering numbering = numbering_of(reader, scratch, file, &(int){MOST_INTERFACES});
    ApiType *type = &result->type;
    VEC_EACH (found, gdj_enum_entries(scratch, file)) {
        ApiEntry entry = {gdj_str_copy(reader->arena, found->name),
                          numbering == BY_OWN_VALUE ? found->integer : type->entries.count,
                          numbering == BY_OWN_VALUE ? found->tag != 0 : numbering == BY_ORDINAL};
        VEC_PUSH(reader->arena, type->entries, entry);
    }
    type->entries_digest = gdj_api_entries_digest(type->entries);
    result->hint_text = gdj_enum_hint_text(reader->arena, type->entries, numbering == BY_OWN_VALUE);
    if (result->hint_text.data)
        result->list_hint_text = gdj_str_concat(reader->arena, STR(ENUM_LIST_HINT), result->hint_text);
}

const BuiltEnum *gdj_read_built_enum(JarReader *reader, Arena *scratch, Str binary_name) {
    BuiltEnum *result = gdj_map_get(&reader->enums, binary_name);
    if (result)
        return result;
    result = NEW(reader->arena, BuiltEnum);
    gdj_map_put(reader->arena, &reader->enums, gdj_str_copy(reader->arena, binary_name), result);
    result->type.class_name = gdj_qualified_name(reader->arena, binary_name);
    const ClassFile *file =
        gdj_read_jar_class(reader, scratch, gdj_locate_class(reader, scratch, binary_name), binary_name);
    // Scala's enums extend another class, and keep their entries elsewhere.
    if (file && (file->access & ACC_ENUM) && !gdj_str_ends_with(file->source_file, STR(".scala")))
        read_entries(reader, scratch, file, result);
    return result;
}
