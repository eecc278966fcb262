#include "analysis/freshness/compiled.h"

#include "analysis/bytecode/jar.h"
#include "analysis/project/classpath.h"
#include "analysis/project/disk.h"

enum { DEEPEST_PACKAGE = 32 };

typedef struct {
    Str path, entry; // On disk, and in a JAR.
    int64_t modified;
} Output;
typedef VEC(Output) Outputs;

static void add_outputs(Arena *arena, Str root, Str folder, uint32_t depth, Outputs *outputs) {
    Listing listing;
    gdj_list_folder(arena, folder, &listing);
    VEC_EACH (entry, listing) {
        Str path = gdj_path_join(arena, folder, entry->name);
        if (entry->kind == DISK_FOLDER && depth < DEEPEST_PACKAGE)
            add_outputs(arena, root, path, depth + 1, outputs);
        else if (gdj_str_ends_with(path, STR(".class")))
            VEC_PUSH(arena, *outputs,
                     (Output){path, gdj_str_copy(arena, gdj_str_from(path, root.length + 1)),
                              gdj_file_stamp(arena, path).modified});
    }
}

static Outputs outputs_of(Arena *arena, const Module *module, Language language) {
    Outputs outputs = {0};
    Str root = gdj_class_folder(arena, gdj_build_directory(arena, module), language);
    add_outputs(arena, root, root, 0, &outputs);
    return outputs;
}

int64_t gdj_last_compiled(Arena *arena, const Module *module, Language language) {
    int64_t newest = 0;
    VEC_EACH (output, outputs_of(arena, module, language))
        newest = output->modified > newest ? output->modified : newest;
    return newest;
}

// One that is no newer than the JAR went into it.
static bool holds(zip_t *zip, const BuiltJar *jar, const Output *output) {
    int64_t index = zip_name_locate(zip, output->entry.data, 0);
    if (index < 0 || output->modified <= jar->stamp.modified)
        return index >= 0;
    Arena *scratch = gdj_arena_new();
    Str packed = gdj_jar_entry(zip, scratch, (uint64_t)index), compiled;
    bool is_same =
        packed.data && !gdj_read_file(scratch, output->path, &compiled) && gdj_str_equal(packed, compiled);
    gdj_arena_free(scratch);
    return is_same;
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

bool gdj_jar_has_compiled_classes(Arena *arena, const Module *module, const BuiltJar *jar) {
    zip_t *zip = gdj_open_jar(jar->stamp.path, &(const char *){0});
    if (!zip)
        return false;
    bool is_same = gdj_jar_content(zip) == jar->content;
    Map compiled = {0};
    for (int language = 0; is_same && language < SOURCE_LANGUAGE_COUNT; language++) {
        VEC_EACH (output, outputs_of(arena, module, (Language)language)) {
            is_same = is_same && holds(zip, jar, output);
            gdj_map_put(arena, &compiled, output->entry, output);
        }
    }
    is_same = is_same && !has_other_class(zip, &compiled);
    zip_discard(zip);
    return is_same;
}
