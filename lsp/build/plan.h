// Chooses the cheapest Gradle command that is right. The project supplies only the paths of its modules.
#ifndef GDJ_PLAN_H
#define GDJ_PLAN_H
#include "analysis/workspace/workspace.h"

// What is wanted of a build. Several may be, and one command meets them all.
typedef enum {
    GOAL_COMPILE = 1 << 0, // The compilers' messages, touching nothing that Godot reads.
    GOAL_UPDATE = 1 << 1,  // A JAR that matches the sources.
    GOAL_FULL = 1 << 2,    // A full build, whatever has changed.
} BuildGoal;

// In rising order.
typedef enum { TASK_NONE, TASK_COMPILE, TASK_FAST, TASK_FULL } BuildTask;
static inline bool gdj_makes_jar(BuildTask task) {
    return task >= TASK_FAST;
}

typedef VEC(const Module *) BuiltModules;

// Modules of one Gradle build, each that of an analysis.
typedef struct {
    Workspace *workspace; // Up to date, or NULL if the project is gone.
    BuiltModules modules;
    bool has_unsaved_text; // The workspace then cannot say what Gradle will find on disk.
} BuildSubject;

// Adds the module if it belongs to the build at `root`, and no other workspace speaks for that already.
void gdj_offer_module(Arena *arena, BuildSubject *subject, Str root, Workspace *workspace,
                      const Module *module);

typedef struct {
    BuildTask task;       // Naming `fastBuild` beside `build` turns registration off for both.
    BuiltModules modules; // Those that need it.
} BuildPlan;

BuildPlan gdj_plan_build(Arena *arena, const BuildSubject *subject, uint32_t goals);
// The wrapper's path and its arguments, ending in NULL.
const char **gdj_build_command(Arena *arena, Str root, const BuildPlan *plan);
// Why that command could not start, and what to do about it, as a lower-case clause.
Str gdj_start_failure(Arena *arena, Str root, int libuv_error);
#endif
