// The field numbers are those of the compiler's jvm_module.proto.
#include "analysis/bytecode/kotlin_module.h"

#include "analysis/bytecode/protobuf.h"

enum { MODULE_PACKAGE = 1, MODULE_JVM_PACKAGE = 3 };
enum { PACKAGE_NAME = 1, PACKAGE_CLASS = 2, PACKAGE_MOVED_CLASS = 5, PACKAGE_DESTINATIONS = 6 };

// The message follows a version and, since Kotlin 1.4, a word of flags.
static Str without_header(Str file) {
    Bytes bytes = {.rest = file};
    uint64_t length = gdj_bytes_number(&bytes, 4);
    Bytes version = {.rest = gdj_bytes_take(&bytes, 4 * length)};
    uint64_t major = gdj_bytes_number(&version, 4), minor = gdj_bytes_number(&version, 4);
    gdj_bytes_take(&bytes, major > 1 || minor >= 4 ? 4 : 0);
    return bytes.has_failed ? STR("") : bytes.rest;
}

static Str qualified(Arena *arena, Str package, Str name) {
    return package.length ? gdj_str_format(arena, "%.*s.%.*s", STR_ARG(package), STR_ARG(name)) : name;
}

static void add_package(Arena *arena, Facades *facades, Str message, const StrVec *jvm_packages) {
    enum { LONGEST_PACKAGE = 1024 };
    Str package = gdj_proto_bytes(message, PACKAGE_NAME);
    if (!package.data || package.length > LONGEST_PACKAGE)
        return;
    ProtoValue name;
    for (Str rest = message; gdj_proto_next(&rest, PACKAGE_CLASS, &name);)
        VEC_PUSH(arena, *facades, (Facade){package, qualified(arena, package, name.bytes)});
    // @JvmPackageName moves a class. The last destination holds for all that remain.
    Bytes destinations = {.rest = gdj_proto_bytes(message, PACKAGE_DESTINATIONS)};
    for (uint64_t index = 0; gdj_proto_next(&message, PACKAGE_MOVED_CLASS, &name);) {
        index = destinations.rest.length ? gdj_take_varint(&destinations) : index;
        if (index < jvm_packages->count && jvm_packages->items[index].length <= LONGEST_PACKAGE)
            VEC_PUSH(arena, *facades,
                     (Facade){package, qualified(arena, jvm_packages->items[index], name.bytes)});
    }
}

Facades gdj_read_kotlin_module(Arena *arena, Str bytes) {
    Str message = without_header(bytes);
    StrVec jvm_packages = {0};
    ProtoValue item;
    for (Str rest = message; gdj_proto_next(&rest, MODULE_JVM_PACKAGE, &item);)
        VEC_PUSH(arena, jvm_packages, item.bytes);
    Facades facades = {0};
    while (gdj_proto_next(&message, MODULE_PACKAGE, &item))
        add_package(arena, &facades, item.bytes, &jvm_packages);
    return facades;
}
