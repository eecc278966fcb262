#include "analysis/bytecode/jar.h"

#include "analysis/bytecode/jar_file.h"
#include "analysis/project/disk.h"

zip_t *gdj_open_jar(Str path, const char **fault) {
    return gdj_open_jar_file(path, &(JarFile *){0}, fault);
}

Str gdj_jar_entry(zip_t *jar, Arena *arena, uint64_t index) {
    zip_stat_t facts;
    if (zip_stat_index(jar, index, 0, &facts) < 0 || facts.size > LARGEST_FILE_BYTES)
        return (Str){0};
    zip_file_t *file = zip_fopen_index(jar, index, 0);
    if (!file)
        return (Str){0};
    char *data = gdj_arena_alloc(arena, facts.size + 1);
    // Only a read that reaches the end makes libzip compare the checksum.
    bool is_whole = zip_fread(file, data, facts.size) == (int64_t)facts.size &&
                    zip_fread(file, data + facts.size, 1) == 0;
    zip_fclose(file);
    return is_whole ? (Str){data, facts.size} : (Str){0};
}

bool gdj_is_entry_oversized(zip_t *jar, Str location) {
    zip_stat_t facts;
    return zip_stat(jar, location.data, ZIP_FL_ENC_RAW, &facts) == 0 && facts.size > LARGEST_FILE_BYTES;
}

Str gdj_jar_entry_fault(zip_t *jar, Arena *arena, Str location) {
    if (gdj_is_entry_oversized(jar, location))
        return gdj_str_format(arena, "its entry `%s` unpacks to more than %d MiB", location.data,
                              LARGEST_FILE_BYTES / (1024 * 1024));
    return gdj_str_format(arena, "its entry `%s` is truncated or corrupt", location.data);
}

Str gdj_jar_entry_head(zip_t *jar, uint64_t index, char *buffer, size_t capacity) {
    zip_file_t *file = zip_fopen_index(jar, index, 0);
    if (!file)
        return STR("");
    int64_t length = zip_fread(file, buffer, capacity);
    zip_fclose(file);
    return (Str){buffer, length < 0 ? 0 : (size_t)length};
}

uint64_t gdj_jar_content(zip_t *jar) {
    uint64_t sum = 0;
    zip_stat_t facts;
    for (int64_t i = 0, count = zip_get_num_entries(jar, 0); i < count; i++)
        if (zip_stat_index(jar, (uint64_t)i, ZIP_FL_ENC_RAW, &facts) == 0)
            sum += gdj_str_hash(facts.size << 32 | facts.crc, gdj_str(facts.name));
    return sum ? sum : 1;
}
