// What a full disk, a kill or an interruption leaves of `check --fix` and `migrate`.
#include "analysis/project/disk.h"
#include "tests/cli/expect.h"

#include <signal.h>
#include <stdio.h>
#include <sys/inotify.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#define FOLDER "src/main/kotlin"
#define FIX "check", "--fix", "--unsafe-fixes", "--mode", "explicit"
#define MIGRATE "migrate", "--to-mode", "explicit"

// Only the last script is larger than the disk's room.
enum { SCRIPTS = 100, ROOM_BYTES = 4096 };

TestSuite(cli_saving, .init = open_sandbox, .fini = close_sandbox, .timeout = 600);

static const char *path_of(int script) {
    return gdj_str_format(sandbox->arena, FOLDER "/S%03d.kt", script).data;
}

static Str script_text(int script, bool is_changed) {
    return gdj_str_format(sandbox->arena,
                          IMPORTS "@Script class S%03d : Node() { %s@Export var a = 1 } //%*s\n", script,
                          is_changed ? "@Visible " : "", script == SCRIPTS - 1 ? ROOM_BYTES : 0, "");
}

static void write_game(void) {
    write_files(BUILD_SCRIPT("build.gradle.kts"));
    for (int script = 0; script < SCRIPTS; script++)
        gdj_sandbox_write(sandbox, path_of(script), script_text(script, false));
}

static Str text_at(const char *path) {
    return gdj_sandbox_read(sandbox, path);
}

// Each must be wholly old or wholly new.
static int count_changed(void) {
    int count = 0;
    for (int script = 0; script < SCRIPTS; script++) {
        Str text = text_at(path_of(script));
        bool is_changed = gdj_str_equal(text, script_text(script, true));
        cr_assert(is_changed || gdj_str_equal(text, script_text(script, false)), "%s", text.data);
        count += is_changed;
    }
    return count;
}

static void expect_migrated(bool is_migrated) {
    cr_expect_eq(count_changed(), is_migrated ? SCRIPTS : 0);
    cr_expect_eq(gdj_str_contains(text_at("build.gradle.kts"), STR("Explicit")), is_migrated);
}

static void expect_no_leftovers(void) {
    Listing scripts = {0}, top = {0};
    cr_assert_null(gdj_list_folder(sandbox->arena, gdj_sandbox_path(sandbox, FOLDER), &scripts));
    cr_assert_null(gdj_list_folder(sandbox->arena, sandbox->root, &top));
    cr_expect(scripts.count == SCRIPTS && top.count == 2);
}

// The system's limit on a file's size stands in for a full disk. Unless the signal is ignored, it kills the
// process in the middle of the write.
static RunningCommand start_with_little_room(const char *const *words, void (*handler)(int)) {
    struct rlimit usual;
    signal(SIGXFSZ, handler);
    cr_assert_eq(setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0}), 0);
    cr_assert_eq(getrlimit(RLIMIT_FSIZE, &usual), 0);
    cr_assert_eq(setrlimit(RLIMIT_FSIZE, &(struct rlimit){ROOM_BYTES, usual.rlim_max}), 0);
    RunningCommand command = gdj_command_start(sandbox->arena, sandbox->root.data, words);
    cr_assert_eq(setrlimit(RLIMIT_FSIZE, &usual), 0);
    return command;
}

static void expect_full_disk(const char *const *words, const char *message) {
    RunningCommand command = start_with_little_room(words, SIG_IGN);
    gdj_command_read_until(sandbox->arena, command, message);
    int status = gdj_command_wait(command);
    cr_expect(WIFEXITED(status) && WEXITSTATUS(status) == 2, "wait status %d", status);
    expect_no_leftovers();
}

static void expect_kill(const char *const *words) {
    int status = gdj_command_wait(start_with_little_room(words, SIG_DFL));
    cr_assert(WIFSIGNALED(status) && WTERMSIG(status) == SIGXFSZ, "wait status %d", status);
}

Test(cli_saving, a_full_disk_leaves_unfixed_only_what_did_not_fit) {
    write_game();
    expect_full_disk(WORDS(FIX), "gdjls: " FOLDER "/S099.kt was not fixed: file too large\n");
    cr_expect_eq(count_changed(), SCRIPTS - 1);
}

Test(cli_saving, a_killed_fix_can_be_run_again) {
    write_game();
    expect_kill(WORDS(FIX));
    cr_expect_eq(count_changed(), SCRIPTS - 1);
    expect_status(0, GDJLS(FIX));
    cr_expect_eq(count_changed(), SCRIPTS);
}

Test(cli_saving, a_full_disk_leaves_a_game_unmigrated) {
    write_game();
    expect_full_disk(WORDS(MIGRATE), "gdjls: nothing was changed, since " FOLDER
                                     "/S099.kt cannot be written: file too large\n");
    expect_migrated(false);
}

Test(cli_saving, a_migration_that_was_killed_while_writing_can_be_run_again) {
    write_game();
    expect_kill(WORDS(MIGRATE));
    expect_migrated(false);
    expect_status(0, GDJLS(MIGRATE));
    expect_migrated(true);
}

// The signal follows the first temporary file, and may come at any later point.
static int interrupt(const char *folder, const char *const *words) {
    int watcher = inotify_init1(IN_CLOEXEC);
    cr_assert_geq(inotify_add_watch(watcher, gdj_sandbox_path(sandbox, folder).data, IN_CREATE), 0);
    RunningCommand command = gdj_command_start(sandbox->arena, sandbox->root.data, words);
    char events[BUFSIZ];
    cr_assert_gt(read(watcher, events, sizeof events), 0);
    kill(command.process, SIGTERM);
    close(watcher);
    return gdj_command_wait(command);
}

Test(cli_saving, an_interrupted_fix_leaves_no_temporary_file) {
    write_game();
    int status = interrupt(FOLDER, WORDS(FIX));
    cr_expect(count_changed() == SCRIPTS || (WIFSIGNALED(status) && WTERMSIG(status) == SIGTERM));
    expect_no_leftovers();
}

Test(cli_saving, an_interrupted_migration_changes_all_or_nothing) {
    write_game();
    int status = interrupt(".", WORDS(MIGRATE));
    expect_migrated(!WIFEXITED(status) || WEXITSTATUS(status) != 2);
    expect_no_leftovers();
}
