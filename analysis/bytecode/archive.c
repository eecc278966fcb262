#include "analysis/bytecode/archive.h"

#include "analysis/bytecode/jar.h"
#include "analysis/bytecode/kotlin_module.h"
#include "analysis/bytecode/signature.h"
#include "analysis/project/disk.h"

static void add_fault(Archive *archive, Str path, Str fault) {
    if (gdj_map_get(&archive->blamed, path))
        return;
    VEC_PUSH(archive->arena, archive->faulty_paths, gdj_str_copy(archive->arena, path));
    gdj_map_put(archive->arena, &archive->blamed, VEC_LAST(archive->faulty_paths), archive);
    VEC_PUSH(archive->arena, archive->faults, gdj_str_copy(archive->arena, fault));
}

static Str without_extension(Str location) {
    return gdj_str_before_last(location, '.');
}

static void add_entry(Archive *archive, Str location, uint64_t index) {
    // META-INF holds the forms of a class for other versions of Java.
    if (gdj_str_ends_with(location, STR(".class")) && !gdj_str_starts_with(location, STR("META-INF/")))
        VEC_PUSH(
            archive->arena, archive->entries,
            (ArchiveEntry){gdj_dotted_name(archive->arena, without_extension(location)), location, index});
    else if (gdj_str_ends_with(location, STR(".kotlin_module")))
        VEC_PUSH(archive->arena, archive->kotlin_modules,
                 (ArchiveEntry){.location = location, .index = index});
}

// Links are not followed, so no folder is seen twice.
static void list_folder(Archive *archive, Str prefix, int depth) {
    enum { DEEPEST_PACKAGE = 64 };
    Arena *arena = archive->arena;
    Str folder = gdj_path_join(arena, archive->path, prefix);
    Listing listing;
    const char *failure = gdj_list_folder(arena, folder, &listing);
    if (failure)
        add_fault(archive, folder, gdj_str(failure));
    VEC_EACH (entry, listing) {
        Str location = gdj_str_concat(arena, prefix, entry->name);
        if (entry->kind != DISK_FOLDER)
            add_entry(archive, location, 0);
        else if (depth < DEEPEST_PACKAGE)
            list_folder(archive, gdj_str_concat(arena, location, STR("/")), depth + 1);
    }
}

static void list_jar(Archive *archive) {
    const char *fault;
    archive->zip = gdj_open_jar(archive->path, &fault);
    if (!archive->zip) {
        add_fault(archive, archive->path, gdj_str(fault));
        return;
    }
    for (int64_t i = 0, count = zip_get_num_entries(archive->zip, 0); i < count; i++) {
        const char *location = zip_get_name(archive->zip, (uint64_t)i, ZIP_FL_ENC_RAW);
        if (location)
            add_entry(archive, gdj_str(location), (uint64_t)i);
    }
}

const ArchiveEntries *gdj_archive_entries(Archive *archive) {
    if (archive->is_open)
        return &archive->entries;
    archive->is_open = true;
    DiskKind kind = gdj_disk_kind(archive->arena, archive->path);
    if (kind == DISK_FOLDER)
        list_folder(archive, STR(""), 0);
    else if (kind == DISK_FILE)
        list_jar(archive);
    else if (kind != DISK_NOTHING)
        add_fault(archive, archive->path, STR("it cannot be opened"));
    archive->is_missing = kind == DISK_NOTHING;
    VEC_EACH (entry, archive->entries) {
        gdj_map_put(archive->arena, &archive->by_name, entry->name, entry);
        Str rest = entry->location, top = gdj_str_cut(&rest, '/');
        if (rest.length)
            gdj_map_put(archive->arena, &archive->top_packages, top, entry);
    }
    return &archive->entries;
}

const ArchiveEntry *gdj_archive_find(Archive *archive, Str dotted_name) {
    gdj_archive_entries(archive);
    return gdj_map_get(&archive->by_name, dotted_name);
}

Str gdj_archive_path_of(const Archive *archive, Arena *arena, const ArchiveEntry *entry) {
    return archive->zip ? archive->path : gdj_path_join(arena, archive->path, entry->location);
}

static void blame_entry(Archive *archive, Arena *arena, const ArchiveEntry *entry) {
    archive->is_past_limit |= archive->zip && gdj_is_entry_oversized(archive->zip, entry->location);
    add_fault(archive, gdj_archive_path_of(archive, arena, entry),
              archive->zip ? gdj_jar_entry_fault(archive->zip, arena, entry->location)
                           : STR("it is truncated or corrupt"));
}

// Empty, with a fault, if it cannot be read.
static Str bytes_of(Archive *archive, Arena *arena, const ArchiveEntry *entry) {
    Str path = gdj_archive_path_of(archive, arena, entry);
    Str bytes = archive->zip ? gdj_jar_entry(archive->zip, arena, entry->index) : STR("");
    const char *failure = archive->zip ? NULL : gdj_read_file(arena, path, &bytes);
    if (failure)
        add_fault(archive, path, gdj_str(failure));
    else if (bytes.length == 0)
        blame_entry(archive, arena, entry);
    return failure ? STR("") : bytes;
}

const ClassFile *gdj_archive_read(Archive *archive, Arena *arena, const ArchiveEntry *entry) {
    enum { MOST_KEPT_BYTES = 256 * 1024 * 1024 };
    if (gdj_arena_size(archive->arena) > MOST_KEPT_BYTES) {
        archive->is_past_limit = true;
        add_fault(archive, archive->path, STR("the classes needed from it take more than 256 MiB"));
        return NULL;
    }
    const ClassFile *file = gdj_read_class_file(arena, bytes_of(archive, arena, entry));
    if (!file)
        blame_entry(archive, arena, entry);
    // The JVM, too, passes over a class that is filed under another name.
    return file && gdj_str_equal(file->name, without_extension(entry->location)) ? file : NULL;
}

static void add_facade(Archive *archive, Map *listed, Facade facade) {
    const ArchiveEntry *entry = gdj_archive_find(archive, facade.class_name);
    if (!entry || gdj_map_get(listed, entry->name))
        return;
    gdj_map_put(archive->arena, listed, entry->name, entry);
    MapEntry *package = gdj_map_entry(archive->arena, &archive->facades, facade.package);
    ArchiveEntries *facades = package->value =
        package->value ? package->value : NEW(archive->arena, ArchiveEntries);
    VEC_PUSH(archive->arena, *facades, *entry);
}

static void list_facades(Archive *archive) {
    Arena *arena = archive->arena;
    const ArchiveEntries *classes = gdj_archive_entries(archive);
    Map listed = {0};
    VEC_EACH (module, archive->kotlin_modules) {
        Facades facades = gdj_read_kotlin_module(arena, bytes_of(archive, arena, module));
        VEC_EACH (facade, facades)
            add_facade(archive, &listed, *facade);
    }
    // A merged JAR keeps only one of the lists that share a name, so the usual suffix counts too.
    VEC_EACH (class, *classes)
        if (gdj_str_ends_with(class->name, STR("Kt")))
            add_facade(archive, &listed, (Facade){gdj_str_before_last(class->name, '.'), class->name});
}

const ArchiveEntries *gdj_archive_facades(Archive *archive, Str package) {
    if (!archive->has_facades)
        list_facades(archive);
    archive->has_facades = true;
    return gdj_map_get(&archive->facades, package);
}

void gdj_archive_free(Archive *archive) {
    if (archive->zip)
        zip_discard(archive->zip);
    gdj_arena_free(archive->arena);
}
