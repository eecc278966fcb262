// The command line.
#ifndef GDJ_ARGUMENTS_H
#define GDJ_ARGUMENTS_H
#include "analysis/workspace/workspace.h"

typedef enum {
    COMMAND_CHECK,
    COMMAND_REPORT,
    COMMAND_EXPLAIN,
    COMMAND_SERVER,
    COMMAND_HELP,
    COMMAND_VERSION
} Command;

typedef struct {
    Arena *arena;
    Command command;
    WorkspaceOptions options;
    bool compares_modes; // --mode all
    bool lists_all;
    bool is_json;
    bool shows_settings;
    bool reads_classes; // --from classes
    bool fixes, shows_diff, allows_unsafe_fixes;
    Str name;     // What to explain.
    StrVec paths; // At least one.
} Arguments;

extern const char gdj_usage[];

// On a mistake, says so on standard error and returns false.
bool gdj_parse_command_line(Arena *arena, int count, char **words, Arguments *arguments);
#endif
