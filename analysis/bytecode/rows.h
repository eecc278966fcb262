// Describes a class file in the rows of the library table, so that one reader serves the table and JARs.
#ifndef GDJ_ROWS_H
#define GDJ_ROWS_H
#include "analysis/bytecode/kotlin_metadata.h"
#include "analysis/jvm/library.h"

typedef VEC(LibraryRow) LibraryRows;

// All results live in `arena`. `metadata` is NULL for a class that is not Kotlin's.
// Its name is left empty, and its flags are those that the file alone shows.
LibraryRow gdj_class_row(Arena *arena, const ClassFile *file, const KotlinMetadata *metadata);
// The value of an enum's row.
Str gdj_entries_cell(Arena *arena, const ClassFile *file);
// The public and protected members, as Java sees them and, in a class, as Kotlin does. A companion's
// constants are in `outer`, which may be NULL.
LibraryRows gdj_member_rows(Arena *arena, const ClassFile *file, const KotlinMetadata *metadata,
                            const ClassFile *outer);
// What a Kotlin file declares at the top level. These belong to the package.
LibraryRows gdj_top_level_rows(Arena *arena, const KotlinMetadata *metadata);
// Adds a line for each row, with its ending.
void gdj_add_row_lines(Arena *arena, StrVec *lines, Str owner, const LibraryRows *rows);
// Sorts the lines and joins them, each once.
Str gdj_join_row_lines(Arena *arena, StrVec *lines);
#endif
