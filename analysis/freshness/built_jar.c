#include "analysis/freshness/built_jar.h"

#include "analysis/base/parallel.h"
#include "analysis/freshness/jar_reader.h"
#include "analysis/project/disk.h"

#include <stdatomic.h>
#include <stdlib.h>

#define SERVICE_FILE "META-INF/services/godot.registration.ClassRegistrar"

enum { LARGEST_JAR_BYTES = 1024 * 1024 * 1024 };

static const char *const jar_places[] = {"jvm/main.jar", "jvm/debug/usercode.jar"};

StrVec gdj_built_paths(Arena *arena, Str godot_root) {
    StrVec paths = {0};
    for (size_t i = 0; i < COUNT_OF(jar_places); i++)
        VEC_PUSH(arena, paths, gdj_path_join(arena, godot_root, gdj_str(jar_places[i])));
    VEC_PUSH(arena, paths, gdj_path_join(arena, godot_root, STR(SOURCE_HASHES_PLACE)));
    return paths;
}

JarStamp gdj_jar_stamp(Arena *arena, Str godot_root) {
    JarStamp newest = {.path = STR("")};
    for (size_t i = 0; i < COUNT_OF(jar_places); i++) {
        Str path = gdj_path_join(arena, godot_root, gdj_str(jar_places[i]));
        FileStamp file = gdj_file_stamp(arena, path);
        if (file.exists && (newest.path.length == 0 || file.modified > newest.modified))
            newest = (JarStamp){path, file.modified, file.size};
    }
    return newest;
}

// -- One registrar

// For `emptyList()`, `listOf("A")` or `listOf("A", "B")`. Returns whether it is one of those.
static bool read_strings(Arena *arena, const Term *list, StrVec *strings) {
    if (list->kind != TERM_CALL || !gdj_str_is_one_of(list->member.name, "emptyList listOf"))
        return false;
    const Term *holder = gdj_term_item(list, 0)->kind == TERM_ARRAY ? gdj_term_item(list, 0) : list;
    for (uint32_t i = 0; i < holder->items.count; i++) {
        if (gdj_term_item(holder, i)->kind != TERM_STRING)
            return false;
        VEC_PUSH(arena, *strings, gdj_str_copy(arena, gdj_term_item(holder, i)->text));
    }
    return true;
}

static void read_header(Arena *arena, const Term *call, BuiltScript *script) {
    enum { NAME, FILE_NAME, SUPERTYPES, BASE, IS_ABSTRACT, CLASS, BLOCK, COUNT };
    const Term *file_name = gdj_term_item(call, FILE_NAME), *base = gdj_term_item(call, BASE),
               *is_abstract = gdj_term_item(call, IS_ABSTRACT);
    StrVec supertypes = {0};
    if (call->items.count != COUNT ||
        !gdj_str_equal(gdj_term_item(call, NAME)->text, script->api.registered_name) ||
        file_name->kind != TERM_STRING || base->kind != TERM_STRING || is_abstract->kind != TERM_NUMBER ||
        !read_strings(arena, gdj_term_item(call, SUPERTYPES), &supertypes))
        return;
    script->known |= BUILT_HEADER;
    script->file_name = gdj_str_copy(arena, file_name->text);
    script->supertypes = supertypes;
    script->api.engine_class = gdj_str_copy(arena, base->text);
    script->api.is_abstract = is_abstract->number != 0;
    script->api.is_from_dependency = script->file_name.length == 0;
}

// The one class that `register` mentions. Empty if there are more, or none.
static Str registered_class(const Trace *trace) {
    Str found = STR("");
    VEC_EACH (call, trace->calls)
        VEC_EACH (argument, (*call)->items) {
            if ((*argument)->kind != TERM_CLASS)
                continue;
            if (found.length)
                return STR("");
            found = (*argument)->text;
        }
    return found;
}

// Leaves `known` at 0 unless it can tell which class this registers.
static void read_registrar(Arena *arena, const ClassFile *registrar, BuiltScript *script) {
    const ClassFileMember *method =
        gdj_member_named(&registrar->methods, STR("register"), STR("()L" REGISTRATION "KtClass;"));
    Str name = gdj_str_after_last(registrar->name, '/'), suffix = STR("Registrar");
    if (!method || !gdj_str_ends_with(name, suffix))
        return;
    Arena *scratch = gdj_arena_new();
    Trace trace = gdj_trace(scratch, registrar, method);
    Str class = trace.is_complete && trace.guesses.count == 0 ? registered_class(&trace) : STR("");
    if (class.length) {
        script->known = BUILT_NAMES;
        script->api.qualified_name = gdj_qualified_name(arena, class);
        script->api.registered_name =
            gdj_str_copy(arena, gdj_str_slice(name, 0, name.length - suffix.length));
        if (gdj_str_is(VEC_LAST(trace.calls)->member.name, "register"))
            read_header(arena, VEC_LAST(trace.calls), script);
    }
    gdj_arena_free(scratch);
}

// -- The list

static JarState blame_entry(BuiltJar *jar, Str location) {
    jar->fault =
        gdj_str_format(jar->reader->arena, "its entry `%.*s` is truncated or corrupt", STR_ARG(location));
    return JAR_UNREADABLE;
}

static JarState add_script(BuiltJar *jar, Str dotted_name) {
    JarReader *reader = jar->reader;
    Str name = gdj_str_copy(reader->registrars, dotted_name);
    for (char *dot = (char *)name.data; (dot = strchr(dot, '.'));)
        *dot = '/';
    int64_t index = gdj_locate_class(reader, reader->registrars, name);
    if (index < 0)
        return JAR_UNLISTED;
    const ClassFile *registrar = gdj_read_jar_class(reader, reader->registrars, index, name);
    if (!registrar)
        return blame_entry(jar, gdj_str_concat(reader->registrars, name, STR(".class")));
    JarScript *entry = NEW(reader->arena, JarScript);
    BuiltScript *script = &entry->script;
    script->api.path = jar->stamp.path;
    read_registrar(reader->arena, registrar, script);
    if (!script->known)
        return JAR_UNLISTED;
    // Packaging merges the lists of several JARs, so a line may come twice.
    if (gdj_map_get(&reader->by_name, script->api.qualified_name))
        return JAR_LISTED;
    entry->registrar = (script->known & BUILT_HEADER) && !script->api.is_abstract ? registrar : NULL;
    reader->unread_count += entry->registrar != NULL;
    gdj_map_put(reader->arena, &reader->by_name, script->api.qualified_name, entry);
    VEC_PUSH(reader->arena, jar->scripts, script);
    return JAR_LISTED;
}

static JarState list_scripts(BuiltJar *jar) {
    JarReader *reader = jar->reader;
    int64_t index = zip_name_locate(reader->zip, SERVICE_FILE, 0);
    if (index < 0)
        return JAR_UNLISTED;
    Str rest = gdj_jar_entry(reader->zip, reader->registrars, (uint64_t)index);
    JarState state = rest.data ? JAR_LISTED : blame_entry(jar, STR(SERVICE_FILE));
    while (state == JAR_LISTED && rest.length) {
        Str line = gdj_str_cut(&rest, '\n'), name = gdj_str_trim(gdj_str_cut(&line, '#'));
        state = name.length ? add_script(jar, name) : state;
    }
    return state;
}

// A build overwrites the JAR in place, so it is read at once and whole. One past the limit gives no bytes.
static const char *take_snapshot(JarReader *reader, Str path) {
    int file;
    uint64_t size;
    const char *failure = gdj_open_file(reader->arena, path, &file, &size);
    if (failure)
        return failure;
    if (size <= LARGEST_JAR_BYTES) {
        reader->bytes.data = gdj_realloc(NULL, size);
        failure = gdj_read_chunk(file, (char *)reader->bytes.data, size, &reader->bytes.length);
    }
    gdj_close_file(file);
    return failure;
}

static JarState open_jar(BuiltJar *jar) {
    JarReader *reader = jar->reader;
    const char *failure = take_snapshot(reader, jar->stamp.path);
    if (!failure && !reader->bytes.data) {
        jar->content = gdj_str_hash((uint64_t)jar->stamp.modified, jar->stamp.path) | 1;
        return JAR_UNLISTED;
    }
    reader->zip = failure ? NULL : gdj_open_jar_bytes(reader->bytes, &failure);
    if (!reader->zip) {
        jar->fault = gdj_str(failure);
        return JAR_UNREADABLE;
    }
    reader->registrars = gdj_arena_new();
    JarState state = list_scripts(jar);
    jar->content = state == JAR_UNREADABLE ? 0 : gdj_jar_content(reader->zip);
    return state;
}

static void release_bytes(JarReader *reader) {
    if (reader->zip)
        zip_discard(reader->zip);
    free((char *)reader->bytes.data);
    gdj_arena_free(reader->registrars);
    reader->zip = NULL;
    reader->bytes = (Str){0};
    reader->registrars = NULL;
}

BuiltJar *gdj_built_jar_new(Str godot_root) {
    Arena *arena = gdj_arena_new();
    BuiltJar *jar = NEW(arena, BuiltJar);
    *jar = (BuiltJar){
        .stamp = gdj_jar_stamp(arena, godot_root), .fault = STR(""), .reader = NEW(arena, JarReader)};
    jar->reader->arena = arena;
    jar->state = jar->stamp.path.length ? open_jar(jar) : JAR_ABSENT;
    if (jar->state != JAR_LISTED) {
        jar->scripts = (BuiltScripts){0};
        jar->reader->by_name = (Map){0};
    }
    if (jar->state != JAR_LISTED || jar->reader->unread_count == 0)
        release_bytes(jar->reader);
    return jar;
}

void gdj_built_jar_free(BuiltJar *jar) {
    if (!jar)
        return;
    release_bytes(jar->reader);
    for (int i = 0; i < MOST_HELPERS; i++)
        gdj_arena_free(jar->reader->helper_arenas[i]);
    gdj_arena_free(jar->reader->arena);
}

BuiltScript *gdj_built_script(const BuiltJar *jar, Str qualified_name) {
    return gdj_map_get(&jar->reader->by_name, qualified_name);
}

// Returns whether there was anything to read.
static bool read_members(JarReader *reader, BuiltScript *script) {
    JarScript *entry = (JarScript *)script;
    const ClassFile *registrar = entry->registrar;
    if (registrar)
        gdj_read_registrations(reader, registrar, script);
    entry->registrar = NULL;
    return registrar != NULL;
}

void gdj_read_built_members(BuiltJar *jar, BuiltScript *script) {
    if (read_members(jar->reader, script) && --jar->reader->unread_count == 0)
        release_bytes(jar->reader);
}

typedef struct {
    BuiltJar *jar;
    atomic_uint thread_count, next;
} Batch;

static void read_share_with(JarReader *reader, Batch *batch) {
    for (unsigned i; (i = atomic_fetch_add(&batch->next, 1)) < batch->jar->scripts.count;)
        read_members(reader, batch->jar->scripts.items[i]);
}

// libzip lets only one thread use an archive.
static void read_share(void *context) {
    Batch *batch = context;
    JarReader *first = batch->jar->reader;
    unsigned thread = atomic_fetch_add(&batch->thread_count, 1);
    if (thread == 0) {
        read_share_with(first, batch);
        return;
    }
    JarReader helper = {.zip = thread <= MOST_HELPERS ? gdj_open_jar_bytes(first->bytes, &(const char *){0})
                                                      : NULL};
    if (!helper.zip)
        return;
    helper.arena = first->helper_arenas[thread - 1] = gdj_arena_new();
    read_share_with(&helper, batch);
    zip_discard(helper.zip);
}

void gdj_read_all_built_members(BuiltJar *jar) {
    if (!jar->reader->zip)
        return;
    gdj_run_on_cores(jar->reader->unread_count / 2, read_share, &(Batch){.jar = jar});
    release_bytes(jar->reader);
}
