// Replaces a text file so that a reader, or a crash, finds either the old text or the new.
#ifndef GDJ_REPLACEMENT_H
#define GDJ_REPLACEMENT_H
#include "analysis/base/str.h"

// The byte order mark, or nothing, that comes before `text` in the file that it was read from.
Str gdj_mark_on_disk(Arena *arena, Str path, Str text);
// Follows symbolic links, and keeps the file's mark and permissions. It leaves alone a file that no longer
// holds `original`. Returns NULL, or why it failed as a lower-case clause in static storage.
const char *gdj_replace_file(Arena *arena, Str path, Str original, Str text);
// The same in steps, so that many files can be written before any is replaced. Staging puts the new text
// beside the file, and leaves nothing if it fails. Committing or discarding removes it from there.
typedef struct {
    Str path, temporary;
} StagedFile;
const char *gdj_stage_file(Arena *arena, Str path, Str original, Str text, StagedFile *staged);
const char *gdj_commit_file(const StagedFile *staged);
void gdj_discard_file(const StagedFile *staged);

// Why the file could not be replaced or removed just now, or NULL.
const char *gdj_check_replaceable(Arena *arena, Str path, Str original);
// Those that are missing. A failure shows when a file is made there.
void gdj_make_folders(Arena *arena, Str folder);
// For a file of our own, which need not exist, nor need its folders. A power cut may leave it damaged.
const char *gdj_write_file(Arena *arena, Str path, Str text);
#endif
