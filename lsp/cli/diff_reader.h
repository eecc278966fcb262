// Reads the JSON that `gdjls report` writes back into script APIs.
#ifndef GDJ_DIFF_READER_H
#define GDJ_DIFF_READER_H
#include "analysis/freshness/built_jar.h"
#include "lsp/cli/report.h"

typedef struct {
    Str path; // As the report has it.
    uint32_t line;
    Str signature; // With all that Godot is told of a member.
} Mention;

typedef struct {
    ApiMember api; // Each selected member of a ReportedScript is one of these.
    Mention mention;
} ReportedMember;

// The `detail` of each verdict is the report's message.
typedef struct {
    BuiltScript script;
    Mention mention;
    Map unknown_members; // By Godot's name.
    bool has_unknown_ancestor;
} ReportedScript;
typedef VEC(ReportedScript *) ReportedScripts;

// A declaration of which something is not known.
typedef struct {
    Str class_name, member, reason;
    DeclarationKind kind;
    Mention mention;
} Doubt;

typedef struct {
    Str path, target, mode;
    ReportedScripts scripts; // The selected ones.
    Map by_name;             // Of ReportedScripts, the others too.
    VEC(Doubt) doubts;
    Map broken_files; // The names, without folders, of those that could not be read in full.
    uint32_t errors;
} ReportedModule;
typedef VEC(ReportedModule) ReportedModules;

// Appends the modules, in the arguments' arena and with no pointer into `report`.
// Returns what is wrong with it as a clause, which is empty if nothing is.
Str gdj_read_report(const Arguments *arguments, const cJSON *report, ReportedModules *modules);
// The same for one that is made as it is read.
ReportedModule gdj_read_own_report(Arena *arena, Report report);
#endif
