// Usage: godot-table JAR...
// Prints godot.tsv from the JARs of Godot's libraries.
#include "analysis/bytecode/archive.h"
#include "analysis/bytecode/rows.h"
#include "analysis/bytecode/signature.h"
#include "analysis/project/disk.h"

#include <stdio.h>

typedef struct {
    Str name;
    const ClassFile *file;
    const KotlinMetadata *metadata;
} ApiClass;

typedef struct {
    Arena *arena;
    VEC(const ApiClass *) classes;
    Map by_binary_name;
    StrVec lines;
} Generator;

static bool descends_from(const Generator *generator, Str name, const char *ancestors, int depth) {
    enum { DEEPEST_INHERITANCE = 32 };
    const ApiClass *class =
        depth < DEEPEST_INHERITANCE ? gdj_map_get(&generator->by_binary_name, name) : NULL;
    bool descends = gdj_str_is_one_of(name, ancestors) ||
                    (class && descends_from(generator, class->file->superclass, ancestors, depth + 1));
    for (uint32_t i = 0; class && !descends && i < class->file->interfaces.count; i++)
        descends = descends_from(generator, class->file->interfaces.items[i], ancestors, depth + 1);
    return descends;
}

static void add_flag(Arena *arena, LibraryRow *row, const char *word, bool is_present) {
    if (is_present)
        row->flags =
            gdj_str_format(arena, "%.*s%s%s", STR_ARG(row->flags), row->flags.length ? "," : "", word);
}

static LibraryRow class_row(const Generator *generator, const ApiClass *class) {
    Arena *arena = generator->arena;
    const ClassFile *file = class->file;
    LibraryRow row = gdj_class_row(arena, file, class->metadata);
    row.name = gdj_str_after_last(class->name, '.');
    bool is_core_type = descends_from(generator, file->name, "godot/core/CoreType", 0);
    add_flag(arena, &row, "coreiface", is_core_type);
    // The build names two core types that lack the interface, and has no use for the bases of the rest.
    add_flag(arena, &row, "core",
             is_core_type ? !gdj_str_is_one_of(row.name, "CoreType NativeCoreType PackedArray")
                          : gdj_str_is_one_of(file->name, "godot/core/Projection godot/core/Rect2i"));
    add_flag(arena, &row, "bitfield", descends_from(generator, file->name, "godot/core/BitFieldBase", 0));
    if (file->access & ACC_ANNOTATION)
        VEC_EACH (carried, file->annotations)
            if (gdj_str_starts_with(carried->text, STR("godot/")))
                row.value = gdj_dotted_name(arena, carried->text);
    return row;
}

// Each engine method has a constant with its name, which would double the table.
static LibraryRows member_rows(const Generator *generator, const ApiClass *class) {
    if (class->metadata && class->metadata->visibility != KOTLIN_PUBLIC)
        return (LibraryRows){0};
    const ApiClass *outer =
        gdj_map_get(&generator->by_binary_name, gdj_str_before_last(class->file->name, '$'));
    LibraryRows all = gdj_member_rows(generator->arena, class->file, class->metadata,
                                      outer ? outer->file : NULL),
                kept = {0};
    VEC_EACH (row, all)
        if (!gdj_str_starts_with(class->name, STR("godot.api.")) ||
            !gdj_str_starts_with(row->type, STR("godot.core.MethodStringName")))
            VEC_PUSH(generator->arena, kept, *row);
    return kept;
}

static void add_class(Generator *generator, const ApiClass *class) {
    Arena *arena = generator->arena;
    const ClassFile *file = class->file;
    Str owner = gdj_str_before_last(class->name, '.');
    LibraryRow row = class_row(generator, class);
    LibraryRows members = member_rows(generator, class),
                top_level = gdj_top_level_rows(arena, class->metadata);
    if (!(file->source_access & (ACC_PUBLIC | ACC_PROTECTED)) || (file->access & ACC_SYNTHETIC) ||
        file->is_local || gdj_str_is_one_of(row.name, "MethodBindings DefaultImpls") ||
        (gdj_str_is(row.kind, "companion") && members.count == 0))
        return;
    gdj_add_row_lines(arena, &generator->lines, owner, &(LibraryRows){&row, 1, 1});
    gdj_add_row_lines(arena, &generator->lines, owner, &top_level);
    gdj_add_row_lines(arena, &generator->lines, class->name, &members);
}

static bool read_jar(Generator *generator, const char *path) {
    Arena *arena = generator->arena;
    Archive archive = {.arena = gdj_arena_new(), .path = gdj_path_absolute(arena, gdj_str(path))};
    VEC_EACH (entry, *gdj_archive_entries(&archive)) {
        const ClassFile *file =
            gdj_str_starts_with(entry->name, STR("godot.")) ? gdj_archive_read(&archive, arena, entry) : NULL;
        if (!file)
            continue;
        ApiClass *class = NEW(arena, ApiClass);
        *class = (ApiClass){gdj_str_copy(arena, entry->name), file, gdj_kotlin_metadata(arena, file)};
        VEC_PUSH(arena, generator->classes, class);
        gdj_map_put(arena, &generator->by_binary_name, file->name, class);
    }
    bool is_whole = !archive.is_missing && archive.faults.count == 0;
    if (!is_whole)
        fprintf(stderr, "godot-table: %s: %s\n", path,
                archive.is_missing ? "it does not exist" : archive.faults.items[0].data);
    gdj_archive_free(&archive);
    return is_whole;
}

int main(int count, char **words) {
    Generator generator = {.arena = gdj_arena_new()};
    bool has_succeeded = true;
    for (int i = 1; i < count; i++)
        has_succeeded &= read_jar(&generator, words[i]);
    if (has_succeeded && generator.classes.count == 0) {
        fputs("godot-table: give the JARs of Godot's libraries, as in `make api-table JARS='lib/*.jar'`\n",
              stderr);
        has_succeeded = false;
    }
    if (has_succeeded) {
        VEC_EACH (class, generator.classes)
            add_class(&generator, *class);
        has_succeeded = fputs(gdj_join_row_lines(generator.arena, &generator.lines).data, stdout) >= 0 &&
                        fflush(stdout) == 0;
    }
    gdj_arena_free(generator.arena);
    return !has_succeeded;
}
