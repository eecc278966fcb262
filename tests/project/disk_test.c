#include "analysis/project/disk.h"
#include "tests/support/sandbox.h"

#include <criterion/criterion.h>
#include <unistd.h>

typedef struct {
    const char *base, *path, *result;
} PathCase;

static void expect_paths(Str (*operation)(Arena *, Str, Str), const PathCase *cases, size_t count) {
    Arena *arena = gdj_arena_new();
    for (size_t i = 0; i < count; i++)
        cr_expect_str_eq(operation(arena, gdj_str(cases[i].base), gdj_str(cases[i].path)).data,
                         cases[i].result, "%s and %s", cases[i].base, cases[i].path);
    gdj_arena_free(arena);
}

Test(disk, joins_paths) {
    static const PathCase cases[] = {
        {"/a", "b//./c/", "/a/b/c"}, {"/a/b", "../c", "/a/c"}, {"/a", "../../..", "/"},     {"/", "a", "/a"},
        {"/a", "/b/../c", "/c"},     {"/a", "", "/a"},         {"C:/a", "../../b", "C:/b"},
    };
    expect_paths(gdj_path_join, cases, COUNT_OF(cases));
}

Test(disk, finds_the_way_between_paths) {
    static const PathCase cases[] = {
        {"/a", "/a", "."},      {"/a", "/a/b/c", "b/c"}, {"/a/b", "/a/bc", "../bc"},
        {"/a/b", "/", "../.."}, {"/", "/a", "a"},        {"C:/a", "D:/b", "D:/b"},
    };
    expect_paths(gdj_path_relative, cases, COUNT_OF(cases));
}

Test(disk, reads_regular_files_of_bounded_size) {
    Sandbox *sandbox = gdj_sandbox_new();
    Str text, path = gdj_sandbox_write(sandbox, "A.kt", STR("\xEF\xBB\xBFpackage a"));
    cr_assert_null(gdj_read_file(sandbox->arena, path, &text));
    cr_expect_str_eq(text.data, "package a");
    cr_assert_eq(truncate(path.data, LARGEST_FILE_BYTES + 1), 0);
    cr_expect_str_eq(gdj_read_file(sandbox->arena, path, &text), "larger than 16 MiB");
    cr_assert_null(gdj_read_large_file(sandbox->arena, path, &text));
    cr_expect_eq(text.length + BYTE_ORDER_MARK.length, LARGEST_FILE_BYTES + 1);
    cr_assert_null(gdj_read_head(sandbox->arena, path, 7, &text));
    cr_expect_str_eq(text.data, "pack");
    cr_expect_str_eq(gdj_read_file(sandbox->arena, sandbox->root, &text), "not a regular file");
    gdj_sandbox_free(sandbox);
}
