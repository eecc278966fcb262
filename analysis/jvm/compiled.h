// Classes from JARs and class folders. Each gets a file of its own, whose unit declares the class and nothing
// else, so that the layers above treat it like one from source. Its spans only order and group its members.
#ifndef GDJ_COMPILED_H
#define GDJ_COMPILED_H
#include "analysis/bytecode/archive.h"
#include "analysis/bytecode/rows.h"
#include "analysis/jvm/view.h"
#include "analysis/project/classpath.h"

typedef struct Library {
    Archive archive;
    LibraryContent content;
    Str artifact;
    void *owner;    // Of its classes' files.
    Map top_levels; // For each package that was looked in, a Map from names to LibraryRows.
} Library;

typedef struct CompiledClass {
    const ClassFile *file;
    const KotlinMetadata *metadata;
    LibraryRow row;
    bool has_member_rows;
} CompiledClass;

// What the spans of compiled classes point into.
Str gdj_blank_text(void);
// Of two libraries with the same class, the first wins. The program closes it.
Library *gdj_program_add_library(Program *program, Str path);
// Use gdj_class, which asks the table and the sources first.
Class *gdj_compiled_class(Program *program, Symbol *symbol);
// Whether `library` is to be opened for `symbol`.
bool gdj_may_hold(Program *program, const Library *library, const Symbol *symbol);
// NULL if it has none.
Class *gdj_compiled_companion(Program *program, const Class *class);
// The symbol under which the class in `entry` is found.
Symbol *gdj_entry_symbol(Program *program, Library *library, const ArchiveEntry *entry);
// Whether a library has a class below the top-level package `symbol`.
bool gdj_has_compiled_package(Program *program, const Symbol *symbol);
// Makes the class's members its symbol's library rows.
void gdj_load_member_rows(Program *program, Class *class);
// False if the source file that the class names is in none of the three languages.
bool gdj_language_of_class_file(const ClassFile *file, Language *language);

// `annotations` are those of `class` or of one of its members. The result lives in `arena`.
JvmAnnotations gdj_compiled_annotations(Program *program, Arena *arena, const Class *class,
                                        const Elements *annotations);
bool gdj_has_written_annotation(const ClassFileMember *member);
bool gdj_has_annotated_compiled_member(const ClassFile *file);
AnnotationTraits gdj_compiled_traits(const Class *class);
#endif
