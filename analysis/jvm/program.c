// The program's lifetime and its symbols. index.c puts files' declarations into them.
#include "analysis/jvm/program.h"

#include "analysis/jvm/compiled.h"

// Java's name, then Kotlin's. A class with two Kotlin forms lists the one that Java source means last.
static const char *const mapped_classes[][2] = {
    {"java.lang.Object", "kotlin.Any"},
    {"java.lang.String", "kotlin.String"},
    {"java.lang.Boolean", "kotlin.Boolean"},
    {"java.lang.Character", "kotlin.Char"},
    {"java.lang.Byte", "kotlin.Byte"},
    {"java.lang.Short", "kotlin.Short"},
    {"java.lang.Integer", "kotlin.Int"},
    {"java.lang.Long", "kotlin.Long"},
    {"java.lang.Float", "kotlin.Float"},
    {"java.lang.Double", "kotlin.Double"},
    {"java.lang.Number", "kotlin.Number"},
    {"java.lang.Enum", "kotlin.Enum"},
    {"java.lang.Comparable", "kotlin.Comparable"},
    {"java.lang.CharSequence", "kotlin.CharSequence"},
    {"java.lang.Cloneable", "kotlin.Cloneable"},
    {"java.lang.Throwable", "kotlin.Throwable"},
    {"java.lang.annotation.Annotation", "kotlin.Annotation"},
    {"java.lang.Iterable", "kotlin.collections.Iterable"},
    {"java.lang.Iterable", "kotlin.collections.MutableIterable"},
    {"java.util.Iterator", "kotlin.collections.Iterator"},
    {"java.util.Iterator", "kotlin.collections.MutableIterator"},
    {"java.util.ListIterator", "kotlin.collections.ListIterator"},
    {"java.util.ListIterator", "kotlin.collections.MutableListIterator"},
    {"java.util.Collection", "kotlin.collections.Collection"},
    {"java.util.Collection", "kotlin.collections.MutableCollection"},
    {"java.util.List", "kotlin.collections.List"},
    {"java.util.List", "kotlin.collections.MutableList"},
    {"java.util.Set", "kotlin.collections.Set"},
    {"java.util.Set", "kotlin.collections.MutableSet"},
    {"java.util.Map", "kotlin.collections.Map"},
    {"java.util.Map", "kotlin.collections.MutableMap"},
    {"java.util.Map.Entry", "kotlin.collections.Map.Entry"},
    {"java.util.Map.Entry", "kotlin.collections.MutableMap.MutableEntry"},
};

Program *gdj_program_new(Str module_name, bool tracks_dependencies) {
    static const char *const known_names[] = {
#define X(id, name) name,
        KNOWN_SYMBOLS(X)
#undef X
    };
    Arena *arena = gdj_arena_new();
    Program *program = NEW(arena, Program);
    *program = (Program){.arena = arena,
                         .scratch = gdj_arena_new(),
                         .module_name = gdj_str_copy(arena, module_name),
                         .tracks_dependencies = tracks_dependencies,
                         .header_changes = 1,
                         .root = NEW(arena, Symbol),
                         .written_supertypes = NEW(arena, Symbol)};
    for (int i = 0; i < KNOWN_COUNT; i++) {
        program->known[i] = gdj_symbol(program, gdj_str(known_names[i]));
        program->known[i]->known = (uint8_t)(i + 1);
    }
    for (size_t i = 0; i < COUNT_OF(mapped_classes); i++) {
        Symbol *jvm = gdj_symbol(program, gdj_str(mapped_classes[i][0]));
        jvm->kotlin_form = gdj_symbol(program, gdj_str(mapped_classes[i][1]));
        jvm->kotlin_form->jvm_form = jvm;
    }
    return program;
}

static void free_file(ProgramFile *file) {
    gdj_arena_free(file->headers.arena);
    gdj_arena_free(file->members.arena);
    gdj_arena_free(file->results.arena);
    gdj_arena_free(file->index_arena);
}

void gdj_program_free(Program *program) {
    VEC_EACH (file, program->files)
        free_file(*file);
    VEC_EACH (file, program->compiled_files)
        free_file(*file);
    VEC_EACH (library, program->libraries)
        gdj_archive_free(&(*library)->archive);
    gdj_arena_free(program->scratch);
    gdj_arena_free(program->arena);
}

void gdj_program_expect_files(Program *program, uint32_t count) {
    enum { MEMOS_PER_FILE = 3 };
    VEC_RESERVE(program->arena, program->files, count);
    VEC_RESERVE(program->arena, program->stale_files, count);
    if (program->tracks_dependencies)
        VEC_RESERVE(program->arena, program->memos, count * MEMOS_PER_FILE);
}

ProgramFile *gdj_program_new_file(Program *program, Str path, void *owner) {
    ProgramFile *file = NEW(program->arena, ProgramFile);
    file->path = path;
    file->owner = owner;
    Memo *memos[] = {&file->headers, &file->members, &file->results};
    for (size_t i = 0; i < COUNT_OF(memos); i++) {
        *memos[i] = (Memo){.file = file, .number = program->memos.count + 1};
        if (program->tracks_dependencies)
            VEC_PUSH(program->arena, program->memos, memos[i]);
    }
    return file;
}

ProgramFile *gdj_program_add_file(Program *program, Str path, void *owner) {
    ProgramFile *file = gdj_program_new_file(program, path, owner);
    VEC_PUSH(program->arena, program->files, file);
    return file;
}

void gdj_program_clear_scratch(Program *program) {
    gdj_arena_free(program->scratch);
    program->scratch = gdj_arena_new();
}

Symbol *gdj_child(Program *program, Symbol *parent, Str name) {
    MapEntry *entry = gdj_map_entry(program->arena, &parent->children, name);
    if (entry->value)
        return entry->value;
    Symbol *child = entry->value = NEW(program->arena, Symbol);
    size_t qualifier = parent->parent ? parent->full_name.length + 1 : 0;
    char *full_name = gdj_arena_alloc(program->arena, qualifier + name.length + 1);
    if (qualifier) {
        memcpy(full_name, parent->full_name.data, qualifier - 1);
        full_name[qualifier - 1] = '.';
    }
    if (name.length)
        memcpy(full_name + qualifier, name.data, name.length);
    child->parent = parent;
    child->full_name = (Str){full_name, qualifier + name.length};
    child->name = entry->key = (Str){full_name + qualifier, name.length};
    return child;
}

Symbol *gdj_symbol(Program *program, Str full_name) {
    // Each symbol holds its full name, so an endless path would cost its square.
    enum { MOST_SEGMENTS = 128 };
    Symbol *symbol = program->root;
    for (int segments = 0; full_name.length && segments < MOST_SEGMENTS; segments++)
        symbol = gdj_child(program, symbol, gdj_str_cut(&full_name, '.'));
    return symbol;
}

Str gdj_intern(Program *program, Str text) {
    return gdj_map_intern(program->arena, &program->strings, text);
}
