#include "analysis/freshness/built_jar.h"

#include "analysis/base/parallel.h"
#include "analysis/freshness/jar_reader.h"

#include <stdatomic.h>

#define SERVICE_FILE "META-INF/services/godot.registration.ClassRegistrar"

enum {
    LARGEST_JAR_BYTES = 1024 * 1024 * 1024,
    MOST_READERS = 4, // Each opens the JAR for itself, so more would gain nothing.
    REGISTRARS_PER_JOB = 4,
};

typedef struct {
    BuiltScript script;
    const char *registrar; // Its binary name, if its members are left for later.
} JarScript;

typedef struct JarContents {
    Arena *arena;
    Map by_name; // Of JarScripts.
    MemberPool *members;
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

static bool open_reader(const BuiltJar *jar, JarReader *reader, const char **fault) {
    *reader = (JarReader){.arena = gdj_arena_new(), .members = jar->contents->members};
    reader->zip = gdj_open_jar_file(jar->stamp.path, &reader->file, fault);
    return reader->zip;
}

static void close_reader(JarReader *reader) {
    if (reader->zip)
        zip_discard(reader->zip);
    reader->zip = NULL;
}

// A build overwrites the JAR in place, so what has been read only counts if this holds afterwards.
static bool has_stood_still(const BuiltJar *jar) {
    if (jar->contents->readers->zip)
        gdj_rest_jar_file(jar->contents->readers->file);
    Arena *scratch = gdj_arena_new();
    bool has = gdj_is_untouched(jar->stamp.file, gdj_file_stamp(scratch, jar->stamp.path));
    gdj_arena_free(scratch);
    return has;
}

static JarState give_up(BuiltJar *jar, Str fault) {
    close_reader(jar->contents->readers);
    jar->fault = fault;
    jar->content = 0;
    return JAR_UNREADABLE;
}

static JarState blame_build(BuiltJar *jar) {
    jar->was_rewritten = true;
    return give_up(jar, STR("it is being written"));
}

// One past the limit is not opened.
static JarState open_jar(BuiltJar *jar) {
    const char *failure;
    if (jar->stamp.file.size > LARGEST_JAR_BYTES) {
        jar->content = gdj_str_hash((uint64_t)jar->stamp.file.modified, jar->stamp.path) | 1;
        return JAR_UNLISTED;
    }
    bool is_open = open_reader(jar, jar->contents->readers, &failure);
    if (!has_stood_still(jar))
        return blame_build(jar);
    if (!is_open)
        return give_up(jar, gdj_str(failure));
    jar->content = gdj_jar_content(jar->contents->readers->zip);
    return JAR_UNLISTED;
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
    close_reader(jar->contents->readers);
    for (int i = 0; i < MOST_READERS; i++)
        gdj_arena_free(jar->contents->readers[i].arena);
    gdj_member_pool_free(jar->contents->members);
    gdj_arena_free(jar->contents->arena);
}

// -- The registrars

// A line of the JAR's list, while that is read.
typedef struct {
    Str registrar; // Its binary name.
    int64_t index; // Negative if the JAR lacks it.
    JarScript *script;
    StrVec supertypes;
    JarState state;
} Listed;

typedef struct {
    const BuiltJar *jar;
    VEC(Listed) entries;
    bool reads_members;
    atomic_uint readers, next;
    Arena *passing[MOST_READERS]; // For each reader's `supertypes`.
} Batch;

static void read_entry(JarReader *reader, Arena *passing, Listed *entry, bool reads_members) {
    Arena *scratch = gdj_arena_new();
    BuiltScript *script = &entry->script->script;
    const ClassFile *registrar = gdj_read_jar_class(reader, scratch, entry->index, entry->registrar);
    if (registrar)
        entry->supertypes = gdj_read_registrar(reader->arena, passing, scratch, registrar, script);
    entry->state = script->known ? JAR_LISTED : registrar || entry->index < 0 ? JAR_UNLISTED : JAR_UNREADABLE;
    bool has_members = (script->known & BUILT_HEADER) && !script->api.is_abstract;
    if (has_members && reads_members)
        gdj_read_registrations(reader, scratch, registrar, script);
    else if (has_members)
        entry->script->registrar = gdj_str_copy(reader->arena, entry->registrar).data;
    gdj_arena_free(scratch);
}

static void read_share(void *context) {
    Batch *batch = context;
    unsigned own = atomic_fetch_add(&batch->readers, 1);
    JarReader *reader = own < MOST_READERS ? &batch->jar->contents->readers[own] : NULL;
    if (!reader || (own && !open_reader(batch->jar, reader, &(const char *){0})))
        return;
    batch->passing[own] = gdj_arena_new();
    for (unsigned i; (i = atomic_fetch_add(&batch->next, 1)) < batch->entries.count;) {
        read_entry(reader, batch->passing[own], &batch->entries.items[i], batch->reads_members);
        if (batch->entries.items[i].state != JAR_LISTED) // The first such one decides.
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
    for (Listed entry = {0}; entry.index >= 0 && lines.length;) {
        Str line = gdj_str_cut(&lines, '\n'), name = gdj_str_trim(gdj_str_cut(&line, '#'));
        if (name.length == 0 || gdj_map_get(&listed, name))
            continue;
        entry = (Listed){gdj_str_copy(scratch, name), .script = NEW(contents->arena, JarScript)};
        entry.script->script.api.path = jar->stamp.path;
        for (char *dot = (char *)entry.registrar.data; (dot = strchr(dot, '.'));)
            *dot = '/';
        entry.index = gdj_locate_class(contents->readers, scratch, entry.registrar);
        gdj_map_put(scratch, &listed, name, entry.script);
        VEC_PUSH(scratch, batch->entries, entry);
    }
}

static JarState blame_entry(BuiltJar *jar, Str location) {
    if (!has_stood_still(jar))
        return blame_build(jar);
    return give_up(jar, gdj_jar_entry_fault(jar->contents->readers->zip, jar->contents->arena, location));
}

static void add_script(BuiltJar *jar, const Listed *entry) {
    Arena *arena = jar->contents->arena;
    BuiltScript *script = &entry->script->script;
    if (gdj_built_script(jar, script->api.qualified_name))
        return;
    gdj_map_put(arena, &jar->contents->by_name, script->api.qualified_name, script);
    VEC_PUSH(arena, jar->scripts, script);
    for (uint32_t i = 0; !script->api.is_abstract && i < entry->supertypes.count; i++) {
        MapEntry *heir = gdj_map_entry(arena, &jar->heirs, entry->supertypes.items[i]);
        *heir = (MapEntry){heir->value ? heir->key : gdj_str_copy(arena, heir->key), script};
    }
}

static JarState add_scripts(BuiltJar *jar, Arena *scratch, const Batch *batch) {
    if (!has_stood_still(jar))
        return blame_build(jar);
    VEC_EACH (entry, batch->entries)
        if (entry->state != JAR_LISTED)
            return entry->state == JAR_UNLISTED
                       ? JAR_UNLISTED
                       : blame_entry(jar, gdj_str_concat(scratch, entry->registrar, STR(".class")));
    VEC_RESERVE(jar->contents->arena, jar->scripts, batch->entries.count);
    VEC_EACH (entry, batch->entries)
        add_script(jar, entry);
    return JAR_LISTED;
}

static JarState list_scripts(BuiltJar *jar, Arena *scratch, bool reads_members) {
    zip_t *zip = jar->contents->readers->zip;
    int64_t index = zip_name_locate(zip, SERVICE_FILE, 0);
    if (index < 0)
        return JAR_UNLISTED;
    Str lines = gdj_jar_entry(zip, scratch, (uint64_t)index);
    if (!lines.data)
        return blame_entry(jar, STR(SERVICE_FILE));
    Batch batch = {jar, .reads_members = reads_members};
    add_entries(jar, scratch, lines, &batch);
    // Without members, opening the JAR again costs more than another core saves.
    gdj_run_on_cores(reads_members ? batch.entries.count / REGISTRARS_PER_JOB : 0, read_share, &batch);
    JarState state = add_scripts(jar, scratch, &batch);
    for (int i = 0; i < MOST_READERS; i++)
        gdj_arena_free(batch.passing[i]);
    return state;
}

void gdj_list_built_scripts(BuiltJar *jar, bool reads_members) {
    if (!jar->contents->readers->zip)
        return;
    Arena *scratch = gdj_arena_new();
    jar->state = list_scripts(jar, scratch, reads_members);
    gdj_arena_free(scratch);
    if (reads_members || jar->scripts.count == 0)
        close_reader(jar->contents->readers);
}

BuiltScript *gdj_built_script(const BuiltJar *jar, Str qualified_name) {
    return gdj_map_get(&jar->contents->by_name, qualified_name);
}

void gdj_read_built_members(BuiltJar *jar, BuiltScript *script) {
    JarScript *entry = (JarScript *)script;
    if (!entry->registrar)
        return;
    Arena *scratch = gdj_arena_new();
    JarReader *reader = jar->contents->readers;
    Str name = gdj_str(entry->registrar);
    entry->registrar = NULL;
    const ClassFile *registrar =
        gdj_read_jar_class(reader, scratch, gdj_locate_class(reader, scratch, name), name);
    BuiltScript completed = *script;
    if (registrar)
        gdj_read_registrations(reader, scratch, registrar, &completed);
    if (has_stood_still(jar))
        *script = completed;
    gdj_arena_free(scratch);
}

// Empty unless the entry is a registrar, or a class inside one.
static Str registered_name_in(Str location) {
    Str file = gdj_str_after_last(location, '/'), class = gdj_str_cut(&file, '.');
    return gdj_str_starts_with(location, STR("godot/")) ? gdj_name_registered_by(gdj_str_cut(&class, '$'))
                                                        : STR("");
}

Map gdj_registrar_checksums(Arena *arena, BuiltJar *jar) {
    gdj_list_built_scripts(jar, false);
    Map checksums = {0}, by_registered_name = {0};
    VEC_EACH_VALUE (script, jar->scripts) {
        uint64_t *checksum = NEW(arena, uint64_t);
        gdj_map_put(arena, &checksums, script->api.qualified_name, checksum);
        gdj_map_put(arena, &by_registered_name, script->api.registered_name, checksum);
    }
    zip_t *zip = jar->contents->readers->zip;
    zip_stat_t facts;
    for (uint64_t i = 0; zip && zip_stat_index(zip, i, 0, &facts) == 0; i++) {
        Str location = gdj_str(facts.name);
        uint64_t *checksum = gdj_map_get(&by_registered_name, registered_name_in(location));
        if (checksum)
            *checksum += gdj_str_hash(facts.crc, location);
    }
    return checksums;
}
