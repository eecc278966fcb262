// Follows the scripts that scenes use from edit to edit, so that a name typed letter by letter, through
// states that do not parse, is still known for what it was.
#ifndef GDJ_RENAME_MEMORY_H
#define GDJ_RENAME_MEMORY_H

typedef struct RenameMemory RenameMemory;

RenameMemory *gdj_rename_memory_new(void);
// Accepts NULL.
void gdj_rename_memory_free(RenameMemory *memory);
#endif
