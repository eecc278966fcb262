// Runs the gdjls binary that $GDJLS names. A crash or a hang ends the test.
#ifndef GDJ_COMMAND_H
#define GDJ_COMMAND_H
#include "analysis/base/str.h"

#include <cjson/cJSON.h>

typedef struct {
    int status;
    Str out, err; // Both are also C strings.
} CommandResult;

#define WORDS(...) ((const char *const[]){__VA_ARGS__, NULL})

// `words` ends in NULL. The result lives in `arena`.
CommandResult gdj_command(Arena *arena, const char *directory, const char *const *words);
// The same, with a pipe that nobody reads as standard output.
CommandResult gdj_command_unread(Arena *arena, const char *directory, const char *const *words);
// The same, with a terminal as standard output.
CommandResult gdj_command_on_terminal(Arena *arena, const char *directory, const char *const *words);

// One that goes on, with both its streams in one.
typedef struct {
    int process, output;
} RunningCommand;
RunningCommand gdj_command_start(Arena *arena, const char *directory, const char *const *words);
Str gdj_command_read_until(Arena *arena, RunningCommand command, const char *ending);
// Waits for its end, closes its output, and returns the status as waitpid gives it.
int gdj_command_wait(RunningCommand command);
void gdj_command_interrupt(RunningCommand command);

// The output of a command that could be carried out. The caller deletes it.
cJSON *gdj_command_json(CommandResult result);

// Follows keys and indexes, as in `modules/0/path`. NULL if they lead nowhere.
const cJSON *gdj_json_follow(const cJSON *json, const char *path);
// The string there; empty for anything else.
Str gdj_json_follow_text(const cJSON *json, const char *path);
// On one line, in `arena`; `absent` for NULL.
const char *gdj_json_shown(Arena *arena, const cJSON *json);
// Equality, except that objects in `got` may have more keys.
bool gdj_json_covers(const cJSON *got, const cJSON *want);
#endif
