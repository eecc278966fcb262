#include "tests/support/command.h"

#include <criterion/criterion.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

enum { HANG_SECONDS = 120, EXIT_NOT_STARTED = 127, HIGHEST_STATUS = 11 };

static pid_t start(Arena *arena, const char *directory, const char *const *words, int out, int err) {
    const char *binary = getenv("GDJLS");
    cr_assert_not_null(binary, "set GDJLS to the absolute path of gdjls, as `make run-tests` does");
    VEC(const char *) line = {0};
    VEC_PUSH(arena, line, binary);
    do
        VEC_PUSH(arena, line, *words);
    while (*words++);
    pid_t child = fork();
    cr_assert_geq(child, 0, "cannot fork");
    if (child > 0)
        return child;
    alarm(HANG_SECONDS);
    if (chdir(directory) == 0 && dup2(out, STDOUT_FILENO) >= 0 && dup2(err, STDERR_FILENO) >= 0)
        execv(binary, (char *const *)line.items);
    _exit(EXIT_NOT_STARTED);
}

// A terminal ends with an error instead of an empty read.
static Str read_and_close(Arena *arena, int descriptor) {
    StrBuilder text = {.arena = arena};
    char buffer[BUFSIZ];
    for (ssize_t count; (count = read(descriptor, buffer, sizeof buffer)) > 0;)
        gdj_append(&text, (Str){buffer, (size_t)count});
    close(descriptor);
    return gdj_built(&text);
}

// Closes both ends. Standard error goes to a file, so that neither stream can block the other.
static CommandResult run(Arena *arena, const char *directory, const char *const *words, int ours, int its) {
    FILE *errors = tmpfile();
    cr_assert_not_null(errors, "cannot make a temporary file");
    pid_t child = start(arena, directory, words, its, fileno(errors));
    close(its);
    CommandResult result = {.out = read_and_close(arena, ours)};
    int status = 0;
    cr_assert_eq(waitpid(child, &status, 0), child);
    cr_assert_eq(lseek(fileno(errors), 0, SEEK_SET), 0);
    result.err = read_and_close(arena, dup(fileno(errors)));
    fclose(errors);
    result.status = WEXITSTATUS(status);
    // A sanitizer exits with 1, as `check` does, or goes on.
    bool is_sound = !gdj_str_contains(result.err, STR("Sanitizer")) &&
                    !gdj_str_contains(result.err, STR("runtime error:"));
    cr_assert(WIFEXITED(status) && result.status <= HIGHEST_STATUS && is_sound,
              "gdjls broke down in %s, with wait status %d:\n%s", directory, status, result.err.data);
    return result;
}

CommandResult gdj_command(Arena *arena, const char *directory, const char *const *words) {
    int ends[2];
    cr_assert_eq(pipe(ends), 0, "cannot make a pipe");
    return run(arena, directory, words, ends[0], ends[1]);
}

CommandResult gdj_command_unread(Arena *arena, const char *directory, const char *const *words) {
    int ends[2];
    cr_assert_eq(pipe(ends), 0, "cannot make a pipe");
    close(ends[0]);
    return run(arena, directory, words, open("/dev/null", O_RDONLY), ends[1]);
}

CommandResult gdj_command_on_terminal(Arena *arena, const char *directory, const char *const *words) {
    int ours = posix_openpt(O_RDWR | O_NOCTTY);
    cr_assert(ours >= 0 && grantpt(ours) == 0 && unlockpt(ours) == 0, "cannot make a terminal");
    const char *name = ptsname(ours);
    int its = name ? open(name, O_WRONLY | O_NOCTTY) : -1;
    cr_assert_geq(its, 0, "cannot open the terminal");
    return run(arena, directory, words, ours, its);
}

RunningCommand gdj_command_start(Arena *arena, const char *directory, const char *const *words) {
    int ends[2];
    cr_assert_eq(pipe(ends), 0, "cannot make a pipe");
    RunningCommand command = {start(arena, directory, words, ends[1], ends[1]), ends[0]};
    close(ends[1]);
    return command;
}

Str gdj_command_read_until(Arena *arena, RunningCommand command, const char *ending) {
    StrBuilder text = {.arena = arena};
    for (char character; !gdj_str_ends_with(gdj_built(&text), gdj_str(ending));
         gdj_append_char(&text, character))
        cr_assert_eq(read(command.output, &character, 1), 1, "gdjls ended after:\n%s", gdj_built(&text).data);
    return gdj_built(&text);
}

int gdj_command_wait(RunningCommand command) {
    int status = 0;
    cr_assert_eq(waitpid(command.process, &status, 0), command.process);
    close(command.output);
    return status;
}

void gdj_command_interrupt(RunningCommand command) {
    kill(command.process, SIGTERM);
    int status = gdj_command_wait(command);
    cr_assert(WIFSIGNALED(status) && WTERMSIG(status) == SIGTERM, "wait status %d", status);
}

cJSON *gdj_command_json(CommandResult result) {
    cr_assert_leq(result.status, 1, "exit %d: %s", result.status, result.err.data);
    cJSON *json = cJSON_ParseWithOpts(result.out.data, NULL, true);
    cr_assert_not_null(json, "not JSON: %s", result.out.data);
    return json;
}

static const cJSON *child_at(const cJSON *json, Str step) {
    if (cJSON_IsArray(json))
        return cJSON_GetArrayItem(json, (int)strtol(step.data, NULL, 10));
    const cJSON *child = json->child;
    while (child && !gdj_str_is(step, child->string))
        child = child->next;
    return child;
}

const cJSON *gdj_json_follow(const cJSON *json, const char *path) {
    for (Str rest = gdj_str(path); json && rest.length;)
        json = child_at(json, gdj_str_cut(&rest, '/'));
    return json;
}

Str gdj_json_follow_text(const cJSON *json, const char *path) {
    const char *text = cJSON_GetStringValue(gdj_json_follow(json, path));
    return gdj_str(text ? text : "");
}

const char *gdj_json_shown(Arena *arena, const cJSON *json) {
    char *printed = cJSON_PrintUnformatted(json);
    Str text = gdj_str_copy(arena, gdj_str(printed ? printed : "absent"));
    cJSON_free(printed);
    return text.data;
}

bool gdj_json_covers(const cJSON *got, const cJSON *want) {
    if (!got || got->type != want->type || !(cJSON_IsArray(want) || cJSON_IsObject(want)))
        return cJSON_Compare(got, want, true);
    int index = 0;
    for (const cJSON *item = want->child; item; item = item->next, index++) {
        const cJSON *own =
            item->string ? child_at(got, gdj_str(item->string)) : cJSON_GetArrayItem(got, index);
        if (!gdj_json_covers(own, item))
            return false;
    }
    return cJSON_IsObject(want) || cJSON_GetArraySize(got) == index;
}
