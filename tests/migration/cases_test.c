// Runs the .case files. README.md describes them.

#include "analysis/project/disk.h"
#include "tests/migration/expect.h"
#include "tests/support/lsp_client.h"

#include <stdio.h>
#include <unistd.h>

#define CASES "tests/migration/cases/*.case"

enum { MOST_WORDS = 12 };

typedef struct {
    Str path, before, after;
    bool is_removed;
} CaseFile;

typedef struct {
    const char *name;
    const char *words[MOST_WORDS];
    size_t word_count;
    VEC(CaseFile) files;
    Str printed;
    bool is_windows; // Files have CRLF, and sources a byte order mark.
} Case;

TestSuite(migration_cases, .init = open_sandbox, .fini = close_sandbox);

static CaseFile *file_named(Case *test, Str path) {
    VEC_EACH (file, test->files)
        if (gdj_str_equal(file->path, path))
            return file;
    cr_assert_fail("%s: there is no file %.*s", test->name, STR_ARG(path));
    return NULL;
}

static void read_section(Case *test, Str section) {
    Arena *arena = sandbox->arena;
    Str rest = gdj_str_cut(&section, '\n'), kind = gdj_str_cut(&rest, ' ');
    if (gdj_str_is(kind, "file"))
        VEC_PUSH(arena, test->files, (CaseFile){gdj_str_copy(arena, rest), section, section, false});
    else if (gdj_str_is(kind, "becomes"))
        file_named(test, rest)->after = section;
    else if (gdj_str_is(kind, "removed"))
        file_named(test, rest)->is_removed = true;
    else if (gdj_str_is(kind, "prints"))
        test->printed = section;
    else
        for (test->words[test->word_count++] = "migrate"; rest.length && test->word_count < MOST_WORDS - 2;)
            test->words[test->word_count++] = gdj_str_copy(arena, gdj_str_cut(&rest, ' ')).data;
}

static Str as_saved(const Case *test, const CaseFile *file, Str text) {
    StrBuilder saved = {.arena = sandbox->arena};
    if (test->is_windows && gdj_str_is_one_of(gdj_str_after_last(file->path, '.'), "kt kts scala json"))
        gdj_append(&saved, STR("\xEF\xBB\xBF"));
    while (text.length) {
        gdj_append(&saved, gdj_str_cut(&text, '\n'));
        gdj_append(&saved, test->is_windows ? STR("\r\n") : STR("\n"));
    }
    return gdj_built(&saved);
}

static Case set_up(const char *path, bool is_windows) {
    Case test = {.name = path, .is_windows = is_windows};
    Str heading = STR("//@ ");
    for (Str rest = gdj_input_text(sandbox->arena, path); rest.length;) {
        rest = gdj_str_from(rest, heading.length);
        ptrdiff_t end = gdj_str_find(rest, STR("\n//@ "));
        size_t length = end < 0 ? rest.length : (size_t)end + 1;
        read_section(&test, gdj_str_slice(rest, 0, length));
        rest = gdj_str_from(rest, length);
    }
    VEC_EACH (file, test.files)
        gdj_sandbox_write(sandbox, file->path.data, as_saved(&test, file, file->before));
    return test;
}

// gdj_input_text would leave out the byte order mark.
static Str bytes_at(Str path) {
    StrBuilder bytes = {.arena = sandbox->arena};
    FILE *stream = fopen(gdj_sandbox_path(sandbox, path.data).data, "rb");
    for (int byte; stream && (byte = fgetc(stream)) != EOF;)
        gdj_append_char(&bytes, (char)byte);
    if (stream)
        fclose(stream);
    return stream ? gdj_built(&bytes) : STR("(absent)");
}

static void expect_files(const Case *test, bool is_after) {
    VEC_EACH (file, test->files) {
        Str got = bytes_at(file->path),
            want = is_after && file->is_removed ? STR("(absent)")
                                                : as_saved(test, file, is_after ? file->after : file->before);
        cr_expect(gdj_str_equal(got, want), "%s: %s is\n%s\nexpected\n%s", test->name, file->path.data,
                  got.data, want.data);
    }
}

static CommandResult run(const Case *test) {
    CommandResult result = gdj_command(sandbox->arena, sandbox->root.data, test->words);
    cr_assert_lt(result.status, 2, "%s: %s", test->name, result.err.data);
    return result;
}

static void expect_printed(const Case *test, CommandResult result) {
    StrBuilder printed = {.arena = sandbox->arena};
    for (Str rest = result.out; rest.length;) {
        Str line = gdj_str_cut(&rest, '\n');
        if (!gdj_str_contains(line, STR("run a full build")))
            gdj_append_format(&printed, "%.*s\n", STR_ARG(line));
    }
    cr_expect(gdj_str_equal(gdj_built(&printed), test->printed), "%s printed\n%s", test->name,
              gdj_built(&printed).data);
    expect_status(gdj_str_contains(test->printed, STR(" todo[")), result);
}

static void migrate_twice(const char *path, bool is_windows) {
    Case test = set_up(path, is_windows);
    expect_printed(&test, run(&test));
    expect_files(&test, true);
    cr_expect(gdj_str_contains(run(&test).err, STR("Changed 0 files;")), "%s changed again", path);
}

// Inside some repository, git would take the patch's paths to start at its root.
static void apply_patch(const char *name) {
    Str ceiling =
        gdj_str_concat(sandbox->arena, STR("GIT_CEILING_DIRECTORIES="), gdj_path_parent(sandbox->root));
    pid_t git = gdj_spawn(
        WORDS("env", ceiling.data, "git", "-C", sandbox->root.data, "apply", "--whitespace=nowarn", name),
        STDIN_FILENO, STDERR_FILENO);
    cr_assert_eq(gdj_wait_for_exit(git), 0, "git did not take the patch");
}

ParameterizedTestParameters(migration_cases, plain) {
    return gdj_input_parameters(CASES);
}

ParameterizedTest(Input *input, migration_cases, plain) {
    migrate_twice(input->path, false);
}

ParameterizedTestParameters(migration_cases, windows) {
    return gdj_input_parameters(CASES);
}

ParameterizedTest(Input *input, migration_cases, windows) {
    migrate_twice(input->path, true);
}

ParameterizedTestParameters(migration_cases, patch) {
    return gdj_input_parameters(CASES);
}

ParameterizedTest(Input *input, migration_cases, patch) {
    Case test = set_up(input->path, true);
    test.words[test.word_count++] = "--diff";
    gdj_sandbox_write(sandbox, "migration.patch", run(&test).out);
    expect_files(&test, false);
    apply_patch("migration.patch");
    expect_files(&test, true);
}
