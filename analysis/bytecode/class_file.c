#include "analysis/bytecode/class_file.h"

#include "analysis/base/utf8.h"
#include "analysis/bytecode/bytes.h"

enum {
    POOL_TEXT = 1,
    POOL_INT = 3,
    POOL_FLOAT,
    POOL_LONG,
    POOL_DOUBLE,
    POOL_CLASS,
    POOL_STRING,
    POOL_FIELD,
    POOL_METHOD,
    POOL_INTERFACE_METHOD,
    POOL_NAME_AND_TYPE,
    POOL_DYNAMIC_CALL = 18,
};

typedef struct {
    Arena *arena;
    ClassFile *file;
    Bytes bytes;
} Reader;

static uint32_t take_short(Reader *reader) {
    return gdj_bytes_number(&reader->bytes, 2);
}

// Counts down a list whose length the file gives, and ends it at the first failure.
static bool has_more(const Reader *reader, uint32_t *count) {
    return !reader->bytes.has_failed && (*count)-- > 0;
}

static uint32_t three_byte_unit(const char *bytes) {
    return (bytes[0] & 0xFU) << 12 | (bytes[1] & 0x3FU) << 6 | (bytes[2] & 0x3FU);
}

// The JVM writes NUL in two bytes, and each half of a surrogate pair on its own.
static Str standard_text(Arena *arena, Str text) {
    if (!memchr(text.data, 0xC0, text.length) && !memchr(text.data, 0xED, text.length))
        return text;
    StrBuilder standard = {.arena = arena};
    for (size_t length; text.length; text = gdj_str_from(text, length)) {
        bool is_pair = text.length >= 6 && text.data[0] == '\xED' && text.data[3] == '\xED' &&
                       (text.data[1] & 0xF0) == 0xA0 && (text.data[4] & 0xF0) == 0xB0;
        bool is_nul = gdj_str_starts_with(text, STR("\xC0\x80"));
        length = is_pair ? 6 : is_nul ? 2 : 1;
        if (is_pair)
            gdj_append_code_point(&standard, 0x10000 + ((three_byte_unit(text.data) & 0x3FF) << 10) +
                                                 (three_byte_unit(text.data + 3) & 0x3FF));
        else
            gdj_append(&standard, is_nul ? STR("\0") : gdj_str_slice(text, 0, 1));
    }
    return gdj_built(&standard);
}

static void read_pool(Reader *reader) {
    if (!gdj_str_starts_with(gdj_bytes_take(&reader->bytes, 8), STR("\xCA\xFE\xBA\xBE")))
        gdj_bytes_fail(&reader->bytes);
    static const uint8_t sizes[] = {0, 0, 0, 4, 4, 8, 8, 2, 2, 4, 4, 4, 4, 0, 0, 3, 2, 4, 4, 2, 2};
    uint32_t count = take_short(reader);
    PoolEntry *pool = reader->file->pool.items = NEW_ARRAY(reader->arena, PoolEntry, count + 1);
    reader->file->pool.count = count;
    for (uint32_t i = 1; i < count && !reader->bytes.has_failed; i++) {
        uint8_t tag = pool[i].tag = (uint8_t)gdj_bytes_number(&reader->bytes, 1);
        if (tag == POOL_TEXT)
            pool[i].bytes = standard_text(reader->arena, gdj_bytes_take(&reader->bytes, take_short(reader)));
        else if (tag < COUNT_OF(sizes) && sizes[tag])
            pool[i].bytes = gdj_bytes_take(&reader->bytes, sizes[tag]);
        else
            gdj_bytes_fail(&reader->bytes);
        i += tag == POOL_LONG || tag == POOL_DOUBLE;
    }
}

static PoolEntry entry_at(const ClassFile *file, uint64_t index) {
    return index < file->pool.count ? file->pool.items[index] : (PoolEntry){0};
}

// What the first or second index in `entry` leads to; nothing unless that has `tag`.
static PoolEntry follow(const ClassFile *file, PoolEntry entry, size_t position, uint8_t tag) {
    PoolEntry target = {0};
    if (entry.bytes.length >= 2 * position + 2)
        target = entry_at(file, gdj_big_endian(gdj_str_slice(entry.bytes, 2 * position, 2 * position + 2)));
    return target.tag == tag ? target : (PoolEntry){0};
}

Element gdj_pool_constant(const ClassFile *file, uint32_t index) {
    PoolEntry entry = entry_at(file, index);
    union {
        uint64_t long_bits;
        double wide;
    } wide = {entry.tag == POOL_TEXT ? 0 : gdj_big_endian(entry.bytes)};
    union {
        uint32_t int_bits;
        float narrow;
    } narrow = {(uint32_t)wide.long_bits};
    switch (entry.tag) {
    case POOL_INT:
        return (Element){.tag = 'I', .integer = (int32_t)narrow.int_bits};
    case POOL_LONG:
        return (Element){.tag = 'J', .integer = (int64_t)wide.long_bits};
    case POOL_FLOAT:
        return (Element){.tag = 'F', .real = narrow.narrow};
    case POOL_DOUBLE:
        return (Element){.tag = 'D', .real = wide.wide};
    case POOL_STRING:
    case POOL_CLASS:
        return (Element){.tag = entry.tag == POOL_CLASS ? 'c' : 's',
                         .text = follow(file, entry, 0, POOL_TEXT).bytes};
    default:
        return (Element){0};
    }
}

MemberReference gdj_pool_member(const ClassFile *file, uint32_t index) {
    PoolEntry entry = entry_at(file, index);
    bool has_owner = entry.tag >= POOL_FIELD && entry.tag <= POOL_INTERFACE_METHOD;
    if (!has_owner && entry.tag != POOL_DYNAMIC_CALL)
        return (MemberReference){0};
    PoolEntry owner = has_owner ? follow(file, entry, 0, POOL_CLASS) : (PoolEntry){0};
    PoolEntry member = follow(file, entry, 1, POOL_NAME_AND_TYPE);
    return (MemberReference){follow(file, owner, 0, POOL_TEXT).bytes,
                             follow(file, member, 0, POOL_TEXT).bytes,
                             follow(file, member, 1, POOL_TEXT).bytes};
}

// Index zero stands for no entry.
static PoolEntry take_entry(Reader *reader, uint8_t tag) {
    uint32_t index = take_short(reader);
    PoolEntry entry = entry_at(reader->file, index);
    if (index && entry.tag != tag)
        gdj_bytes_fail(&reader->bytes);
    return entry.tag == tag ? entry : (PoolEntry){.bytes = STR("")};
}

static Str take_text(Reader *reader) {
    return take_entry(reader, POOL_TEXT).bytes;
}

static Str take_class_name(Reader *reader) {
    return follow(reader->file, take_entry(reader, POOL_CLASS), 0, POOL_TEXT).bytes;
}

static Element take_element(Reader *reader, char tag, int depth);

static Element take_tagged_element(Reader *reader, int depth) {
    return take_element(reader, (char)gdj_bytes_number(&reader->bytes, 1), depth);
}

static void take_items(Reader *reader, Element *holder, int depth) {
    for (uint32_t count = take_short(reader); has_more(reader, &count);) {
        Str name = holder->tag == '@' ? take_text(reader) : STR("");
        Element item = take_tagged_element(reader, depth + 1);
        item.name = name;
        VEC_PUSH(reader->arena, holder->items, item);
    }
}

static Element take_element(Reader *reader, char tag, int depth) {
    enum { DEEPEST_NESTING = 32 };
    Element element = {.tag = tag};
    if (depth > DEEPEST_NESTING || !tag || !strchr("BCDFIJSZsec[@", tag)) {
        gdj_bytes_fail(&reader->bytes);
    } else if (tag == '@') {
        Str type = take_text(reader);
        element.text = type.length > 2 ? gdj_str_slice(type, 1, type.length - 1) : type;
        take_items(reader, &element, depth);
    } else if (tag == '[') {
        take_items(reader, &element, depth);
    } else if (tag >= 'a') {
        gdj_bytes_take(&reader->bytes, tag == 'e' ? 2 : 0);
        element.text = take_text(reader);
    } else {
        element = gdj_pool_constant(reader->file, take_short(reader));
        element.tag = tag;
    }
    return element;
}

// The attributes that classes and members share.
static void read_common(Reader *reader, Str name, Str *signature, Elements *annotations) {
    if (gdj_str_is(name, "Signature"))
        *signature = take_text(reader);
    if (!gdj_str_is(name, "RuntimeVisibleAnnotations") && !gdj_str_is(name, "RuntimeInvisibleAnnotations"))
        return;
    for (uint32_t count = take_short(reader); has_more(reader, &count);) {
        Element annotation = take_element(reader, '@', 0);
        VEC_PUSH(reader->arena, *annotations, annotation);
    }
}

static void read_member_attribute(Reader *reader, Str name, ClassFileMember *member) {
    read_common(reader, name, &member->signature, &member->annotations);
    if (gdj_str_is(name, "Code")) {
        gdj_bytes_take(&reader->bytes, 4);
        member->code = gdj_bytes_take(&reader->bytes, gdj_bytes_number(&reader->bytes, 4));
    } else if (gdj_str_is(name, "ConstantValue")) {
        member->value = gdj_pool_constant(reader->file, take_short(reader));
        if (member->value.tag == 'I' && gdj_str_is_one_of(member->descriptor, "B C S Z"))
            member->value.tag = member->descriptor.data[0];
    } else if (gdj_str_is(name, "AnnotationDefault")) {
        member->value = take_tagged_element(reader, 0);
    } else if (gdj_str_is(name, "MethodParameters")) {
        for (uint32_t count = gdj_bytes_number(&reader->bytes, 1); has_more(reader, &count);) {
            Str parameter = take_text(reader);
            take_short(reader);
            VEC_PUSH(reader->arena, member->parameter_names, parameter);
        }
    }
}

static void read_nesting(Reader *reader) {
    ClassFile *file = reader->file;
    Str inner = take_class_name(reader);
    Str outer = take_class_name(reader);
    Str simple_name = take_text(reader);
    uint32_t access = take_short(reader);
    if (gdj_str_equal(inner, file->name)) {
        file->source_access = access;
        file->is_local = outer.length == 0;
    } else if (gdj_str_equal(outer, file->name) && simple_name.length) {
        VEC_PUSH(reader->arena, file->nested_names, simple_name);
    }
}

static void read_class_attribute(Reader *reader, Str name) {
    read_common(reader, name, &reader->file->signature, &reader->file->annotations);
    if (gdj_str_is(name, "SourceFile"))
        reader->file->source_file = take_text(reader);
    if (gdj_str_is(name, "InnerClasses"))
        for (uint32_t count = take_short(reader); has_more(reader, &count);)
            read_nesting(reader);
}

// Without a `member`, they are the class's.
static void read_attributes(Reader *reader, ClassFileMember *member) {
    for (uint32_t count = take_short(reader); has_more(reader, &count);) {
        Str name = take_text(reader);
        Reader inside = *reader;
        inside.bytes.rest = gdj_bytes_take(&reader->bytes, gdj_bytes_number(&reader->bytes, 4));
        if (member)
            read_member_attribute(&inside, name, member);
        else
            read_class_attribute(&inside, name);
        if (inside.bytes.has_failed)
            gdj_bytes_fail(&reader->bytes);
    }
}

static void read_members(Reader *reader, ClassFileMembers *members) {
    for (uint32_t count = take_short(reader); has_more(reader, &count);) {
        ClassFileMember member = {.access = take_short(reader)};
        member.name = take_text(reader);
        member.descriptor = take_text(reader);
        if (!member.name.length || !member.descriptor.length)
            gdj_bytes_fail(&reader->bytes);
        read_attributes(reader, &member);
        VEC_PUSH(reader->arena, *members, member);
    }
}

const ClassFile *gdj_read_class_file(Arena *arena, Str bytes) {
    ClassFile *file = NEW(arena, ClassFile);
    Reader reader = {arena, file, {.rest = bytes}};
    read_pool(&reader);
    file->access = file->source_access = take_short(&reader);
    file->name = take_class_name(&reader);
    file->superclass = take_class_name(&reader);
    for (uint32_t count = take_short(&reader); has_more(&reader, &count);) {
        Str interface = take_class_name(&reader);
        VEC_PUSH(arena, file->interfaces, interface);
    }
    read_members(&reader, &file->fields);
    read_members(&reader, &file->methods);
    read_attributes(&reader, NULL);
    return reader.bytes.has_failed || reader.bytes.rest.length || !file->name.length ? NULL : file;
}

ClassFile gdj_read_pool_head(Arena *arena, Str bytes) {
    ClassFile file = {0};
    read_pool(&(Reader){arena, &file, {.rest = bytes}});
    return file;
}

const ClassFileMember *gdj_member_named(const ClassFileMembers *members, Str name, Str descriptor) {
    VEC_EACH (member, *members)
        if (gdj_str_equal(member->name, name) &&
            (!descriptor.length || gdj_str_equal(member->descriptor, descriptor)))
            return member;
    return NULL;
}

const Element *gdj_annotation_named(const Elements *annotations, const char *class_name) {
    VEC_EACH (annotation, *annotations)
        if (gdj_str_is(annotation->text, class_name))
            return annotation;
    return NULL;
}

Element gdj_argument_named(const Element *annotation, const char *name) {
    for (uint32_t i = 0; annotation && i < annotation->items.count; i++)
        if (gdj_str_is(annotation->items.items[i].name, name))
            return annotation->items.items[i];
    return (Element){0};
}
