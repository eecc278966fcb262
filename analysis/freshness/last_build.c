#include "analysis/freshness/last_build.h"

#include "analysis/project/classpath.h"
#include "analysis/project/native.h"
#include "analysis/project/replacement.h"

#include <time.h>
#include <uv.h>

// Gradle copies the JAR in place. One that has not grown for this long is taken to be damaged.
enum { PATIENCE_MILLISECONDS = 2000, RETRY_MILLISECONDS = 50 };

BuildPlaces gdj_build_places(Arena *arena, const Module *module) {
    gdj_settle_time_zone(); // It sets the environment, which another thread must not.
    Str own = gdj_str_copy(arena, gdj_build_directory(arena, module));
    BuildPlaces places = {gdj_str_copy(arena, module->godot_root), gdj_record_folder(arena, own),
                          .is_library = module->is_library};
    VEC_PUSH(arena, places.build_directories, own);
    VEC_EACH_VALUE (dependency, module->dependencies)
        VEC_PUSH(arena, places.build_directories,
                 gdj_str_copy(arena, gdj_build_directory(arena, dependency)));
    return places;
}

Str gdj_bootstrap_path(Arena *arena, Str jar) {
    return gdj_path_join(arena, gdj_path_parent(jar), STR("godot-bootstrap.jar"));
}

FileStamp gdj_bootstrap_stamp(Arena *arena, Str jar) {
    return gdj_file_stamp(arena, gdj_bootstrap_path(arena, jar));
}

BuildIdentity gdj_build_identity(Arena *arena, JarStamp jar, uint64_t content) {
    FileStamp bootstrap = content ? gdj_bootstrap_stamp(arena, jar.path) : (FileStamp){0};
    return (BuildIdentity){content ? gdj_hash_number(content, bootstrap.size) | 1 : 0, jar.file.modified,
                           bootstrap.modified > jar.file.modified ? bootstrap.modified : jar.file.modified};
}

static void identify(LastBuild *build, const BuildPlaces *places, JarStamp stamp, uint64_t content) {
    BuildIdentity identity = gdj_build_identity(build->arena, stamp, places->is_library ? 0 : content);
    build->identity = identity;
    build->record = identity.id
                        ? gdj_read_record(build->arena, places->record_folder, identity.id, identity.packed)
                        : NULL;
}

static bool may_be_half_written(const BuiltJar *jar) {
    return jar->state == JAR_UNREADABLE &&
           (int64_t)time(NULL) * 1000 - jar->stamp.file.modified / 1000000 < PATIENCE_MILLISECONDS;
}

static void read_jar(LastBuild *build, const BuildPlaces *places, bool is_live) {
    int retries = PATIENCE_MILLISECONDS / RETRY_MILLISECONDS;
    for (;; uv_sleep(RETRY_MILLISECONDS)) {
        gdj_built_jar_free(build->jar);
        BuiltJar *jar = build->jar = gdj_built_jar_new(places->godot_root);
        identify(build, places, jar->stamp, jar->content);
        // Where a record vouches for a script, its members are never asked for.
        gdj_list_built_scripts(jar, is_live || !build->record);
        if (jar->state == JAR_UNREADABLE)
            identify(build, places, jar->stamp, 0);
        if (retries-- == 0 || !(jar->was_rewritten || (!is_live && may_be_half_written(jar))))
            return;
    }
}

static uint64_t digest_of(const LastBuild *build) {
    uint64_t parts[] = {build->identity.id,
                        (uint64_t)build->identity.packed,
                        (uint64_t)build->identity.delivered,
                        build->record ? build->record->checksum : 0,
                        build->hashes.digest,
                        (uint64_t)build->times.packing.start};
    uint64_t digest = gdj_str_hash(0, (Str){(const char *)parts, sizeof parts});
    VEC_EACH (run, build->times.kotlin)
        digest = gdj_hash_number(digest, (uint64_t)run->start);
    return digest;
}

LastBuild *gdj_last_build_new(const BuildPlaces *places, KnownJar known, bool is_live) {
    Arena *arena = gdj_arena_new();
    LastBuild *build = NEW(arena, LastBuild);
    build->arena = arena;
    JarStamp stamp = gdj_jar_stamp(arena, places->godot_root);
    if (known.content && gdj_str_equal(stamp.path, known.stamp.path) &&
        gdj_is_untouched(known.stamp.file, stamp.file))
        identify(build, places, stamp, known.content);
    else
        read_jar(build, places, is_live);
    if (build->identity.id)
        build->hashes = gdj_read_source_hashes(arena, places->godot_root);
    if (build->record)
        VEC_EACH_VALUE (entry, build->record->entries[RECORDED_SOURCES])
            gdj_map_put(arena, &build->recorded_by_content, gdj_number_key(&entry->print.content), entry);
    else if (build->identity.id)
        build->times = gdj_build_times(arena, &places->build_directories, build->identity.packed);
    build->digest = digest_of(build);
    return build;
}

void gdj_last_build_free(LastBuild *build) {
    if (!build)
        return;
    gdj_built_jar_free(build->jar);
    gdj_arena_free(build->arena);
}

const char *gdj_text_state_predicate(TextState text) {
    static const char *const predicates[] = {[TEXT_BUILT] = "is unchanged",
                                             [TEXT_EDITED] = "has changed",
                                             [TEXT_ADDED] = "is new",
                                             [TEXT_NEWER] = "is newer than the JAR",
                                             [TEXT_UNSURE] = "was saved after the last build began"};
    return predicates[text];
}

TextState gdj_judge_as_godot(const SourceHashes *hashes, Arena *arena, Str path, Str saved, bool is_newer) {
    const Md5 *built = gdj_map_get(&hashes->by_path, path);
    if (built) {
        Md5 now = gdj_md5(gdj_str_concat(arena, gdj_mark_on_disk(arena, path, saved), saved));
        return memcmp(&now, built, sizeof now) == 0 ? TEXT_BUILT : TEXT_EDITED;
    }
    VEC_EACH (root, hashes->roots)
        if (gdj_path_is_within(path, *root))
            return TEXT_ADDED;
    return is_newer ? TEXT_NEWER : TEXT_BUILT;
}
