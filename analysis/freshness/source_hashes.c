// The file is `{"res://A.kt": "<md5>"}`, or that object under `sources` with a list of `roots` beside it.
#include "analysis/freshness/source_hashes.h"

#include "analysis/project/disk.h"

#include <cjson/cJSON.h>
#include <ctype.h>
#include <stdlib.h>

// Empty unless it is a `res://` path.
static Str path_on_disk(Arena *arena, Str godot_root, const char *written) {
    Str scheme = STR("res://"), path = gdj_str(written ? written : "");
    return gdj_str_starts_with(path, scheme)
               ? gdj_path_join(arena, godot_root, gdj_str_from(path, scheme.length))
               : STR("");
}

// NULL unless it is 32 hexadecimal digits.
static const Md5 *hash_of(Arena *arena, const char *digits) {
    Md5 *hash = NEW(arena, Md5);
    if (!digits || strlen(digits) != 2 * sizeof hash->bytes)
        return NULL;
    for (size_t i = 0; i < sizeof hash->bytes; i++) {
        char pair[] = {digits[2 * i], digits[2 * i + 1], '\0'};
        if (!isxdigit((unsigned char)pair[0]) || !isxdigit((unsigned char)pair[1]))
            return NULL;
        hash->bytes[i] = (uint8_t)strtol(pair, NULL, 16);
    }
    return hash;
}

static SourceHashes read_document(Arena *arena, Str godot_root, const cJSON *document, uint64_t digest) {
    const cJSON *sources = cJSON_GetObjectItemCaseSensitive(document, "sources"), *item;
    sources = sources ? sources : document;
    if (!cJSON_IsObject(sources))
        return (SourceHashes){0};
    SourceHashes hashes = {.digest = digest};
    cJSON_ArrayForEach(item, sources) {
        Str path = path_on_disk(arena, godot_root, item->string);
        const Md5 *hash = hash_of(arena, cJSON_GetStringValue(item));
        if (!path.length || !hash)
            return (SourceHashes){0};
        gdj_map_put(arena, &hashes.by_path, path, hash);
        VEC_PUSH(arena, hashes.paths, path);
    }
    const cJSON *roots = cJSON_GetObjectItemCaseSensitive(document, "roots");
    cJSON_ArrayForEach(item, roots) {
        Str path = path_on_disk(arena, godot_root, cJSON_GetStringValue(item));
        if (!path.length)
            return (SourceHashes){0};
        VEC_PUSH(arena, hashes.roots, path);
    }
    return hashes;
}

Str gdj_source_hashes_path(Arena *arena, Str godot_root) {
    return gdj_path_join(arena, godot_root, STR("jvm/editor/source-hashes.json"));
}

SourceHashes gdj_read_source_hashes(Arena *arena, Str godot_root) {
    Str text;
    if (gdj_read_file(arena, gdj_source_hashes_path(arena, godot_root), &text))
        return (SourceHashes){0};
    cJSON *document = cJSON_ParseWithLength(text.data, text.length);
    SourceHashes hashes = read_document(arena, godot_root, document, gdj_str_hash(0, text) | 1);
    cJSON_Delete(document);
    return hashes;
}
