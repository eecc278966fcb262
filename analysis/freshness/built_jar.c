#include "analysis/freshness/built_jar.h"

#include "analysis/base/parallel.h"
#include "analysis/freshness/jar_reader.h"

#include <stdatomic.h>
#include <stdlib.h>

#define SERVICE_FILE "META-INF/services/godot.registration.ClassRegistrar"

enum {
    LARGEST_JAR_BYTES = 1024 * 1024 * 1024,
    MOST_READERS = 4, // Each opens the JAR for itself, so more would gain nothing.
    REGISTRARS_PER_JOB = 4,
};

typedef struct {
    BuiltScript script;
    Str registrar; // Its binary name.
    JarState state;
    bool has_unread_members;
} JarScript;

typedef struct JarContents {
    Arena *arena;
    Map by_name; // Of JarScripts.
    MemberPool *members;
    Str bytes;                       // On the heap, for as long as the first reader has its archive.
    JarReader readers[MOST_READERS]; // Only the first outlasts the listing, but for their arenas.
} JarContents;

static const char *const jar_places[] = {"jvm/main.jar", "jvm/debug/usercode.jar"};

StrVec gdj_jar_paths(Arena *arena, Str godot_root) {
    StrVec paths = {0};
    for (size_t i = 0; i < COUNT_OF(jar_places); i++)
        VEC_PUSH(arena, paths, gdj_path_join(arena, godot_root, gdj_str(jar_places[i])));
    return paths;
}

JarStamp gdj_jar_stamp(Arena *arena, Str godot_root) {
    JarStamp newest = {.path = STR("")};
    VEC_EACH (path, gdj_jar_paths(arena, godot_root)) {
        FileStamp file = gdj_file_stamp(arena, *path);
        if (file.exists && (!newest.file.exists || file.modified > newest.file.modified))
            newest = (JarStamp){*path, file};
    }
    return newest;
}

// -- Opening and closing

// A build overwrites the JAR in place, so it is read at once and whole. One past the limit gives no bytes.
static const char *read_bytes(JarContents *contents, Str path) {
    int file;
    uint64_t size;
    const char *failure = gdj_open_file(path, &file, &size);
    if (failure)
        return failure;
    if (size <= LARGEST_JAR_BYTES) {
        contents->bytes.data = gdj_malloc(size);
        failure = gdj_read_chunk(file, (char *)contents->bytes.data, size, &contents->bytes.length);
    }
    gdj_close_file(file);
    return failure;
}

static bool open_reader(JarContents *contents, JarReader *reader, const char **fault) {
    *reader = (JarReader){gdj_open_jar_bytes(contents->bytes, fault), gdj_arena_new(),
                          .members = contents->members};
    return reader->zip;
}

static void close_reader(JarReader *reader) {
    if (reader->zip)
        zip_discard(reader->zip);
    reader->zip = NULL;
}

static void release_bytes(JarContents *contents) {
    close_reader(contents->readers);
    free((char *)contents->bytes.data);
    contents->bytes = (Str){0};
}

static JarState open_jar(BuiltJar *jar) {
    JarContents *contents = jar->contents;
    const char *failure = read_bytes(contents, jar->stamp.path);
    if (!failure && !contents->bytes.data) {
        jar->content = gdj_str_hash((uint64_t)jar->stamp.file.modified, jar->stamp.path) | 1;
    } else if (failure || !open_reader(contents, contents->readers, &failure)) {
        jar->fault = gdj_str(failure);
        release_bytes(contents);
    } else {
        jar->content = gdj_jar_content(contents->readers->zip);
    }
    return jar->content ? JAR_UNLISTED : JAR_UNREADABLE;
}

BuiltJar *gdj_built_jar_new(Str godot_root) {
    Arena *arena = gdj_arena_new();
    BuiltJar *jar = NEW(arena, BuiltJar);
    *jar = (BuiltJar){
        .stamp = gdj_jar_stamp(arena, godot_root), .fault = STR(""), .contents = NEW(arena, JarContents)};
    *jar->contents = (JarContents){arena, .members = gdj_member_pool_new()};
    jar->state = jar->stamp.file.exists ? open_jar(jar) : JAR_ABSENT;
    return jar;
}

void gdj_built_jar_free(BuiltJar *jar) {
    if (!jar)
        return;
    release_bytes(jar->contents);
    for (int i = 0; i < MOST_READERS; i++)
        gdj_arena_free(jar->contents->readers[i].arena);
    gdj_member_pool_free(jar->contents->members);
    gdj_arena_free(jar->contents->arena);
}

// -- The registrars

typedef struct {
    JarContents *contents;
    VEC(JarScript *) entries;
    bool reads_members;
    atomic_uint readers, next;
} Batch;

static void read_entry(JarReader *reader, JarScript *entry, bool reads_members) {
    Arena *scratch = gdj_arena_new();
    BuiltScript *script = &entry->script;
    int64_t index = gdj_locate_class(reader, scratch, entry->registrar);
    const ClassFile *registrar = gdj_read_jar_class(reader, scratch, index, entry->registrar);
    if (registrar && !script->known)
        gdj_read_registrar(reader->arena, scratch, registrar, script);
    entry->state = script->known ? JAR_LISTED : registrar || index < 0 ? JAR_UNLISTED : JAR_UNREADABLE;
    bool has_members = registrar && (script->known & BUILT_HEADER) && !script->api.is_abstract;
    if (has_members && reads_members)
        gdj_read_registrations(reader, scratch, registrar, script);
    entry->has_unread_members = has_members && !reads_members;
    gdj_arena_free(scratch);
}

static void read_share(void *context) {
    Batch *batch = context;
    unsigned own = atomic_fetch_add(&batch->readers, 1);
    JarReader *reader = own < MOST_READERS ? &batch->contents->readers[own] : NULL;
    if (!reader || (own && !open_reader(batch->contents, reader, &(const char *){0})))
        return;
    for (unsigned i; (i = atomic_fetch_add(&batch->next, 1)) < batch->entries.count;) {
        read_entry(reader, batch->entries.items[i], batch->reads_members);
        if (batch->entries.items[i]->state != JAR_LISTED) // The first such one decides.
            atomic_store(&batch->next, batch->entries.count);
    }
    if (own)
        close_reader(reader);
}

// Packaging merges the lists of several JARs, so a line may come twice. The list ends with the first
// registrar that is missing, so that it is no longer than the JAR.
static void add_entries(const BuiltJar *jar, Arena *scratch, Str lines, Batch *batch) {
    JarContents *contents = jar->contents;
    Map listed = {0};
    for (bool is_there = true; is_there && lines.length;) {
        Str line = gdj_str_cut(&lines, '\n'), name = gdj_str_trim(gdj_str_cut(&line, '#'));
        if (name.length == 0 || gdj_map_get(&listed, name))
            continue;
        JarScript *entry = NEW(contents->arena, JarScript);
        *entry =
            (JarScript){.script.api.path = jar->stamp.path, .registrar = gdj_str_copy(contents->arena, name)};
        for (char *dot = (char *)entry->registrar.data; (dot = strchr(dot, '.'));)
            *dot = '/';
        is_there = gdj_locate_class(contents->readers, scratch, entry->registrar) >= 0;
        gdj_map_put(scratch, &listed, name, entry);
        VEC_PUSH(scratch, batch->entries, entry);
    }
}

static JarState blame_entry(BuiltJar *jar, Str location) {
    jar->fault = gdj_jar_entry_fault(jar->contents->readers->zip, jar->contents->arena, location);
    jar->content = 0;
    return JAR_UNREADABLE;
}

static void add_script(BuiltJar *jar, JarScript *entry) {
    Arena *arena = jar->contents->arena;
    BuiltScript *script = &entry->script;
    if (gdj_built_script(jar, script->api.qualified_name))
        return;
    gdj_map_put(arena, &jar->contents->by_name, script->api.qualified_name, entry);
    VEC_PUSH(arena, jar->scripts, script);
    for (uint32_t i = 0; !script->api.is_abstract && i < script->supertypes.count; i++)
        gdj_map_put(arena, &jar->heirs, script->supertypes.items[i], script);
}

static JarState list_scripts(BuiltJar *jar, Arena *scratch, bool reads_members) {
    zip_t *zip = jar->contents->readers->zip;
    int64_t index = zip_name_locate(zip, SERVICE_FILE, 0);
    if (index < 0)
        return JAR_UNLISTED;
    Str lines = gdj_jar_entry(zip, scratch, (uint64_t)index);
    if (!lines.data)
        return blame_entry(jar, STR(SERVICE_FILE));
    Batch batch = {jar->contents, .reads_members = reads_members};
    add_entries(jar, scratch, lines, &batch);
    // Without members, opening the JAR again costs more than another core saves.
    gdj_run_on_cores(reads_members ? batch.entries.count / REGISTRARS_PER_JOB : 0, read_share, &batch);
    VEC_EACH_VALUE (entry, batch.entries)
        if (entry->state != JAR_LISTED)
            return entry->state == JAR_UNLISTED
                       ? JAR_UNLISTED
                       : blame_entry(jar, gdj_str_concat(scratch, entry->registrar, STR(".class")));
    VEC_EACH_VALUE (entry, batch.entries)
        add_script(jar, entry);
    return JAR_LISTED;
}

void gdj_list_built_scripts(BuiltJar *jar, bool reads_members) {
    if (!jar->contents->readers->zip)
        return;
    Arena *scratch = gdj_arena_new();
    jar->state = list_scripts(jar, scratch, reads_members);
    gdj_arena_free(scratch);
    if (reads_members || jar->scripts.count == 0)
        release_bytes(jar->contents);
}

BuiltScript *gdj_built_script(const BuiltJar *jar, Str qualified_name) {
    return gdj_map_get(&jar->contents->by_name, qualified_name);
}

void gdj_read_built_members(BuiltJar *jar, BuiltScript *script) {
    JarScript *entry = (JarScript *)script;
    if (entry->has_unread_members)
        read_entry(jar->contents->readers, entry, true);
}
