// The command line.
#ifndef GDJ_ARGUMENTS_H
#define GDJ_ARGUMENTS_H
#include "analysis/workspace/workspace.h"

#include <stdio.h>

typedef enum {
    COMMAND_CHECK,
    COMMAND_REPORT,
    COMMAND_EXPLAIN,
    COMMAND_STATUS,
    COMMAND_CLASSIFY,
    COMMAND_BUILD,
    COMMAND_MIGRATE,
    COMMAND_DIFF,
    COMMAND_SERVER,
    COMMAND_RULE,
    COMMAND_HELP,
    COMMAND_VERSION
} Command;

// Commands without findings to show have only the first, which they call `text`, and JSON.
typedef enum { FORMAT_FULL, FORMAT_JSON, FORMAT_CONCISE, FORMAT_SARIF, FORMAT_GITHUB, FORMAT_GITLAB } Format;

typedef struct {
    Arena *arena;
    Command command;
    Command topic; // What help is wanted with; COMMAND_HELP for everything.
    WorkspaceOptions options;
    Workspaces lent_workspaces; // Those that `check --watch` or `build` has open already.
    bool compares_modes;        // --mode all
    bool lists_all;
    Format format;
    Str output_file;
    bool shows_statistics, fails_on_warnings, exits_with_zero;
    bool shows_settings;
    bool names_transport; // --stdio, which some clients always add.
    bool fixes, shows_diff, allows_unsafe_fixes;
    bool builds, watches; // check --build, --watch
    bool builds_fully;    // build --full
    Str build_log;
    bool has_new_target, has_new_mode; // migrate --to, --to-mode
    TargetId new_target;
    Mode new_mode;
    Str name;     // What to explain, or a rule's. Its `data` is NULL if there is none.
    StrVec paths; // At least one.
} Arguments;

// Of the topic, or of every command.
void gdj_print_usage(const Arguments *arguments, FILE *stream);

// On a mistake, says so on standard error and returns false.
bool gdj_parse_command_line(Arena *arena, int count, char **words, Arguments *arguments);
#endif
