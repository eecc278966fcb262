// Class files: alone, as a build's classes, and as the registrars in its JAR.
#include "tests/fuzz/fuzz.h"

#include "analysis/bytecode/enum_values.h"
#include "analysis/bytecode/kotlin_module.h"
#include "analysis/bytecode/rows.h"
#include "analysis/bytecode/trace.h"
#include "analysis/freshness/built_jar.h"
#include "tests/support/built_game.h"

static JarEntries built_entries;

static void seed_classes(Trial trial, StrVec *seeds) {
    built_entries = gdj_game_entries(trial.game, ".");
    VEC_EACH (entry, built_entries)
        if (gdj_str_ends_with(entry->location, STR(".class")))
            VEC_PUSH(trial.arena, *seeds, entry->bytes);
}

static void describe_class(Arena *arena, const ClassFile *file) {
    const KotlinMetadata *metadata = gdj_kotlin_metadata(arena, file);
    gdj_class_row(arena, file, metadata);
    gdj_entries_cell(arena, file);
    LibraryRows rows = metadata && metadata->is_facade ? gdj_top_level_rows(arena, metadata)
                                                       : gdj_member_rows(arena, file, metadata, file);
    StrVec lines = {0};
    gdj_add_row_lines(arena, &lines, file->name, &rows);
    gdj_join_row_lines(arena, &lines);
}

static void run_class(Trial trial, Str input) {
    gdj_read_pool_head(trial.arena, input);
    gdj_read_kotlin_module(trial.arena, input);
    const ClassFile *file = gdj_read_class_file(trial.arena, input);
    if (!file)
        return;
    describe_class(trial.arena, file);
    gdj_enum_entries(trial.arena, file);
    VEC_EACH (method, file->methods)
        gdj_trace(trial.arena, file, method);
}

// A class with the function `fun <T> heal(amount: List<T>): Int` and the property `lives`.
static void seed_metadata(Trial trial, StrVec *seeds) {
    VEC_PUSH(trial.arena, *seeds,
             STR("\0\x08\n\x02\x10\x08\n\x02\x18\x02\x08\x06J\x1a\x10\x02\x1a\x02\x30\0\"\x04\x08\0\x10\x03"
                 "\x32\x0c\x10\x04\x1a\x08\x30\x01\x12\x04\x12\x02\x38\0"
                 "R\x0d\x10\x05\x1a\x02\x30\0\xc2\xa2\x06\x04\n\0\x1a\0"));
}

// The input is the annotation's `d1`.
static void run_metadata(Trial trial, Str input) {
    static const char *const strings[] = {"",
                                          "Ljava/util/List;",
                                          "heal",
                                          "T",
                                          "amount",
                                          "lives",
                                          "getLives",
                                          "()I",
                                          "kotlin/Function1",
                                          "kotlin/ExtensionFunctionType",
                                          "kotlin/coroutines/Continuation"};
    Arena *arena = trial.arena;
    Element data = {.tag = '[', .name = STR("d1")}, table = {.tag = '[', .name = STR("d2")};
    VEC_PUSH(arena, data.items, (Element){.tag = 's', .text = input});
    for (size_t i = 0; i < COUNT_OF(strings); i++)
        VEC_PUSH(arena, table.items, (Element){.tag = 's', .text = gdj_str(strings[i])});
    Element arguments[] = {
        data, table, {.tag = 'I', .name = STR("k"), .integer = 1 + (input.length % 2 == 0)}};
    ClassFile file = {.access = ACC_PUBLIC, .name = STR("demo/Kit"), .superclass = STR("java/lang/Object")};
    VEC_PUSH(
        arena, file.annotations,
        (Element){.tag = '@', .text = STR("kotlin/Metadata"), .items = {arguments, COUNT_OF(arguments), 0}});
    VEC_PUSH(arena, file.methods,
             (ClassFileMember){ACC_PUBLIC, STR("heal"), .descriptor = STR("(Ljava/util/List;)I")});
    VEC_PUSH(arena, file.methods, (ClassFileMember){ACC_PUBLIC, STR("getLives"), .descriptor = STR("()I")});
    VEC_PUSH(arena, file.fields, (ClassFileMember){ACC_PRIVATE, STR("lives"), .descriptor = STR("I")});
    describe_class(arena, &file);
}

// The input replaces the entry of its name in the game's JAR.
static void run_registrar(Trial trial, Str input) {
    const ClassFile *file = gdj_read_class_file(trial.arena, input);
    if (!file)
        return;
    Str location = gdj_str_concat(trial.arena, file->name, STR(".class"));
    JarEntries entries = {0};
    VEC_EACH (entry, built_entries)
        VEC_PUSH(
            trial.arena, entries,
            (JarEntry){entry->location, gdj_str_equal(entry->location, location) ? input : entry->bytes});
    gdj_write_jar(trial.game, "jvm/main.jar", entries);
    BuiltJar *jar = gdj_built_jar_new(trial.game->root);
    gdj_list_built_scripts(jar, true);
    gdj_built_jar_free(jar);
}

static void seed_built_class(Trial trial, StrVec *seeds) {
    seed_classes(trial, seeds);
    ClassWriter *class = gdj_start_class(trial.arena, STR("demo/Kit"), "godot/api/Node", ACC_PUBLIC);
    gdj_add_interface(class, "java/lang/Runnable");
    gdj_add_field(class, ACC_PUBLIC, STR("lives"), STR("I"));
    gdj_end_method(class, ACC_PUBLIC, "<init>", "()V");
    gdj_end_method(class, ACC_PUBLIC, "getTarget", "()Lgodot/api/Node;");
    gdj_end_method(class, ACC_PUBLIC, "_process", "(D)V");
    VEC_PUSH(trial.arena, *seeds, gdj_class_bytes(class));
}

// The input is the only class of the last build, and goes through the rules in place of the sources.
static void run_built_class(Trial trial, Str input) {
    const ClassFile *file = gdj_read_class_file(trial.arena, input);
    Str name = file ? gdj_str_copy(trial.arena, file->name) : STR("");
    enum { LONGEST_NAME = 100 };
    if (name.length == 0 || name.length > LONGEST_NAME || memchr(name.data, '.', name.length) ||
        strlen(name.data) != name.length)
        return;
    Str path = gdj_sandbox_write(
        trial.game, gdj_str_format(trial.arena, "build/classes/kotlin/main/%s.class", name.data).data, input);
    Workspace *workspace = gdj_open_game(
        trial, (WorkspaceOptions){.reads_classes = true, .has_mode = true, .mode = MODE_AUTOMATIC});
    gdj_exhaust_workspace(trial, workspace);
    while (path.length > trial.game->root.length && remove(gdj_str_copy(trial.arena, path).data) == 0)
        path = gdj_str_before_last(path, '/');
}

const FuzzTarget gdj_bytecode_targets[] = {
    {"class", seed_classes, run_class, NULL},
    {"metadata", seed_metadata, run_metadata, NULL},
    {"registrar", seed_classes, run_registrar, NULL},
    {"built-class", seed_built_class, run_built_class, NULL},
    {0},
};
