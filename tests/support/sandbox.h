// A temporary folder for a test to fill with files. Any failure ends the test.
#ifndef GDJ_SANDBOX_H
#define GDJ_SANDBOX_H
#include "analysis/base/str.h"

typedef struct {
    Arena *arena; // Freed with the sandbox; the test may use it too.
    Str root;     // Absolute, and without symbolic links.
} Sandbox;

Sandbox *gdj_sandbox_new(void);
// Removes the folder and all that is in it.
void gdj_sandbox_free(Sandbox *sandbox);

// The absolute form of a path in the sandbox. Its `data` is also a C string.
Str gdj_sandbox_path(Sandbox *sandbox, const char *relative);
// Makes a folder and those above it.
void gdj_sandbox_make_folder(Sandbox *sandbox, const char *relative);
// Creates or replaces a file, making its folders, and returns its absolute path.
Str gdj_sandbox_write(Sandbox *sandbox, const char *relative, Str text);
// Writes several files. Each starts at a line `//@ file PATH`.
void gdj_sandbox_write_all(Sandbox *sandbox, Str files);
// Makes a symbolic link, with `target` as written.
void gdj_sandbox_link(Sandbox *sandbox, const char *relative, const char *target);
// Renames a file or a folder in one step, making the folders above its new place.
void gdj_sandbox_move(Sandbox *sandbox, const char *from, const char *to);
// Removes a file, which must be there.
void gdj_sandbox_remove(Sandbox *sandbox, const char *relative);
// A file's text, without any byte order mark. Its `data` is also a C string.
Str gdj_sandbox_read(Sandbox *sandbox, const char *relative);
#endif
