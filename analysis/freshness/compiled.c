#include "analysis/freshness/compiled.h"

#include "analysis/bytecode/archive.h"
#include "analysis/bytecode/bytes.h"
#include "analysis/bytecode/jar.h"
#include "analysis/project/classpath.h"

enum { NANOSECONDS_PER_MILLISECOND = 1000000 };
// Moments further apart than these ten minutes are not taken for those of one build.
#define LONGEST_BUILD_NANOSECONDS INT64_C(600000000000)

// Close it with gdj_archive_free.
static Archive class_folder(Str build_directory, Language language) {
    Arena *arena = gdj_arena_new();
    return (Archive){arena, .path = gdj_class_folder(arena, build_directory, language)};
}

int64_t gdj_last_compiled(Str build_directory, Language language) {
    Archive folder = class_folder(build_directory, language);
    int64_t newest = 0;
    VEC_EACH (entry, *gdj_archive_entries(&folder)) {
        int64_t modified =
            gdj_file_stamp(folder.arena, gdj_archive_path_of(&folder, folder.arena, entry)).modified;
        newest = modified > newest ? modified : newest;
    }
    gdj_archive_free(&folder);
    return newest;
}

// One that is no newer than the JAR went into it.
static bool holds(zip_t *zip, int64_t packed_at, const Archive *folder, const ArchiveEntry *entry) {
    Arena *scratch = gdj_arena_new();
    Str path = gdj_archive_path_of(folder, scratch, entry), compiled;
    int64_t index = zip_name_locate(zip, entry->location.data, 0);
    bool does = index >= 0;
    if (does && gdj_file_stamp(scratch, path).modified > packed_at) {
        Str packed = gdj_jar_entry(zip, scratch, (uint64_t)index);
        does = packed.data && !gdj_read_file(scratch, path, &compiled) && gdj_str_equal(packed, compiled);
    }
    gdj_arena_free(scratch);
    return does;
}

static bool has_other_class(zip_t *zip, const Map *compiled) {
    for (int64_t i = 0; i < zip_get_num_entries(zip, 0); i++) {
        const char *spelled = zip_get_name(zip, (uint64_t)i, 0);
        Str name = gdj_str(spelled ? spelled : "");
        if (gdj_str_ends_with(name, STR(".class")) && !gdj_map_get(compiled, name) &&
            !gdj_str_starts_with(name, STR("godot/registrar/")) &&
            !gdj_str_starts_with(name, STR("godot/entry/")))
            return true;
    }
    return false;
}

// NULL unless it has that content.
static zip_t *open_jar_with(Str path, uint64_t content) {
    zip_t *zip = gdj_open_jar(path, &(const char *){0});
    if (!zip || gdj_jar_content(zip) == content)
        return zip;
    zip_discard(zip);
    return NULL;
}

bool gdj_jar_has_compiled_classes(Arena *arena, Str build_directory, Str jar, uint64_t content) {
    zip_t *zip = open_jar_with(jar, content);
    if (!zip)
        return false;
    int64_t packed_at = gdj_file_stamp(arena, jar).modified;
    bool is_same = true;
    Map compiled = {0};
    for (int language = 0; is_same && language < SOURCE_LANGUAGE_COUNT; language++) {
        Archive folder = class_folder(build_directory, (Language)language);
        VEC_EACH (entry, *gdj_archive_entries(&folder)) {
            is_same = is_same && holds(zip, packed_at, &folder, entry);
            gdj_map_put(arena, &compiled, gdj_str_copy(arena, entry->location), zip);
        }
        gdj_archive_free(&folder);
    }
    is_same = is_same && !has_other_class(zip, &compiled);
    zip_discard(zip);
    return is_same;
}

bool gdj_was_packed_again(Arena *arena, Str build_directory, Str jar, uint64_t content, int64_t moment) {
    bool is_nested = gdj_str_is(gdj_path_name(gdj_path_parent(jar)), "debug");
    Str original = gdj_str_format(arena, "%.*s/libs/%s%.*s", STR_ARG(build_directory),
                                  is_nested ? "debug/" : "", STR_ARG(gdj_path_name(jar)));
    zip_t *zip = gdj_file_stamp(arena, original).modified > moment ? open_jar_with(original, content) : NULL;
    if (zip)
        zip_discard(zip);
    return zip != NULL;
}

// Empty unless it can be part of one build.
static Period period_between(int64_t start, int64_t end) {
    return start > 0 && start < end && end - start <= LONGEST_BUILD_NANOSECONDS ? (Period){start, end}
                                                                                : (Period){0};
}

// At its end the compiler writes when it started: in milliseconds, as the first block of a Java object
// stream.
static Period kotlin_run(Arena *arena, Str build_directory) {
    Str heading = STR("\xAC\xED\x00\x05\x77");
    Str path = gdj_path_join(arena, build_directory, STR("kotlin/compileKotlin/cacheable/last-build.bin")),
        text;
    if (gdj_read_file(arena, path, &text) || !gdj_str_starts_with(text, heading))
        return (Period){0};
    Bytes bytes = {.rest = text};
    gdj_bytes_take(&bytes, heading.length + 1); // With the block's length.
    uint64_t start = gdj_big_endian(gdj_bytes_take(&bytes, sizeof start));
    return period_between(
        start < INT64_MAX / NANOSECONDS_PER_MILLISECOND ? (int64_t)start * NANOSECONDS_PER_MILLISECOND : 0,
        gdj_file_stamp(arena, path).modified);
}

BuildTimes gdj_build_times(Arena *arena, const StrVec *build_directories, int64_t packed) {
    Arena *scratch = gdj_arena_new();
    BuildTimes times = {0};
    int64_t compiled = 0;
    VEC_EACH (directory, *build_directories) {
        Period run = kotlin_run(scratch, *directory);
        if (run.start && run.end <= packed)
            VEC_PUSH(arena, times.kotlin, run);
        for (int language = 0; language < SOURCE_LANGUAGE_COUNT; language++) {
            int64_t modified = gdj_last_compiled(*directory, (Language)language);
            compiled = modified > compiled ? modified : compiled;
        }
    }
    times.packing = period_between(compiled, packed);
    gdj_arena_free(scratch);
    return times;
}

static bool is_during(Period period, int64_t moment) {
    return period.start < moment && moment <= period.end;
}

// Java and Scala are compiled after Kotlin. A build file that is saved after the compilers may well have
// been built by a later run, which had nothing to compile.
bool gdj_came_too_late(const BuildTimes *times, Str path, int64_t moment) {
    Language language = LANGUAGE_KOTLIN;
    bool is_source = gdj_language_of_path(path, &language);
    VEC_EACH (run, times->kotlin)
        if (language == LANGUAGE_KOTLIN && is_during(*run, moment))
            return true;
    return is_source && is_during(times->packing, moment);
}
