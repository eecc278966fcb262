// The entries of a JAR, by way of libzip. Close one with zip_discard.
#ifndef GDJ_JAR_H
#define GDJ_JAR_H
#include "analysis/base/str.h"

#include <zip.h>

// NULL, with `*fault` set to a lower-case clause in static storage, if it cannot be read.
zip_t *gdj_open_jar(Str path, const char **fault);

// Empty with a NULL `data` if the entry is damaged, or larger than any real class.
Str gdj_jar_entry(zip_t *jar, Arena *arena, uint64_t index);
// Why that is, as a lower-case clause. `location` ends in a NUL.
Str gdj_jar_entry_fault(zip_t *jar, Arena *arena, Str location);
// Whether its size is the reason.
bool gdj_is_entry_oversized(zip_t *jar, Str location);
// Inflates only as much as `buffer` holds, which leaves the checksum untested.
Str gdj_jar_entry_head(zip_t *jar, uint64_t index, char *buffer, size_t capacity);
// A hash of the entries' names and checksums, whatever their order and dates. Never 0.
uint64_t gdj_jar_content(zip_t *jar);
#endif
