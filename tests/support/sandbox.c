#include "tests/support/sandbox.h"

#include "analysis/project/disk.h"

#include <criterion/criterion.h>
#include <errno.h>
#include <ftw.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

Sandbox *gdj_sandbox_new(void) {
    Arena *arena = gdj_arena_new();
    const char *temporary = getenv("TMPDIR");
    Str folder = gdj_str_format(arena, "%s/gdjls-XXXXXX", temporary && *temporary ? temporary : "/tmp");
    cr_assert_not_null(mkdtemp((char *)folder.data), "cannot make %s", folder.data);
    Sandbox *sandbox = NEW(arena, Sandbox);
    *sandbox = (Sandbox){arena, gdj_path_real(arena, folder)};
    return sandbox;
}

static int remove_entry(const char *path, const struct stat *facts, int kind, struct FTW *position) {
    (void)facts, (void)kind, (void)position;
    return remove(path);
}

void gdj_sandbox_free(Sandbox *sandbox) {
    enum { OPEN_FOLDERS = 16 };
    int status = nftw(sandbox->root.data, remove_entry, OPEN_FOLDERS, FTW_DEPTH | FTW_PHYS);
    cr_assert_eq(status, 0, "cannot remove %s", sandbox->root.data);
    gdj_arena_free(sandbox->arena);
}

Str gdj_sandbox_path(Sandbox *sandbox, const char *relative) {
    Str path = gdj_path_join(sandbox->arena, sandbox->root, gdj_str(relative));
    cr_assert(gdj_path_is_within(path, sandbox->root), "%s is outside the sandbox", relative);
    return path;
}

static void make_folders(Sandbox *sandbox, Str path) {
    if (path.length <= sandbox->root.length)
        return;
    make_folders(sandbox, gdj_path_parent(path));
    const char *folder = gdj_str_copy(sandbox->arena, path).data;
    cr_assert(mkdir(folder, 0777) == 0 || errno == EEXIST, "cannot make %s", folder);
}

void gdj_sandbox_make_folder(Sandbox *sandbox, const char *relative) {
    make_folders(sandbox, gdj_sandbox_path(sandbox, relative));
}

static Str prepare(Sandbox *sandbox, const char *relative) {
    Str path = gdj_sandbox_path(sandbox, relative);
    make_folders(sandbox, gdj_path_parent(path));
    return path;
}

Str gdj_sandbox_write(Sandbox *sandbox, const char *relative, Str text) {
    Str path = prepare(sandbox, relative);
    FILE *file = fopen(path.data, "wb");
    cr_assert_not_null(file, "cannot create %s", path.data);
    bool is_written = text.length == 0 || fwrite(text.data, text.length, 1, file) == 1;
    cr_assert(fclose(file) == 0 && is_written, "cannot write %s", path.data);
    return path;
}

void gdj_sandbox_write_all(Sandbox *sandbox, Str files) {
    Str marker = STR("//@ file ");
    for (ptrdiff_t at = gdj_str_find(files, marker); at >= 0;) {
        files = gdj_str_from(files, (size_t)at + marker.length);
        Str name = gdj_str_copy(sandbox->arena, gdj_str_trim(gdj_str_cut(&files, '\n')));
        at = gdj_str_find(files, marker);
        gdj_sandbox_write(sandbox, name.data, at < 0 ? files : gdj_str_slice(files, 0, (size_t)at));
    }
}

void gdj_sandbox_link(Sandbox *sandbox, const char *relative, const char *target) {
    cr_assert_eq(symlink(target, prepare(sandbox, relative).data), 0, "cannot link %s", relative);
}

void gdj_sandbox_move(Sandbox *sandbox, const char *from, const char *to) {
    int status = rename(gdj_sandbox_path(sandbox, from).data, prepare(sandbox, to).data);
    cr_assert_eq(status, 0, "cannot move %s to %s", from, to);
}

void gdj_sandbox_remove(Sandbox *sandbox, const char *relative) {
    cr_assert_eq(unlink(gdj_sandbox_path(sandbox, relative).data), 0, "cannot remove %s", relative);
}

Str gdj_sandbox_read(Sandbox *sandbox, const char *relative) {
    Str text = {0};
    const char *error = gdj_read_file(sandbox->arena, gdj_sandbox_path(sandbox, relative), &text);
    cr_assert_null(error, "%s: %s", relative, error);
    return text;
}
