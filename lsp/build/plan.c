#include "lsp/build/plan.h"

#include "analysis/freshness/freshness.h"
#include "analysis/project/disk.h"
#include "lsp/build/child.h"

#include <uv.h>

void gdj_offer_module(Arena *arena, BuildSubject *subject, Str root, Workspace *workspace,
                      const Module *module) {
    if (!gdj_str_equal(module->gradle_root, root) || (subject->workspace && subject->workspace != workspace))
        return;
    subject->workspace = workspace;
    VEC_PUSH(arena, subject->modules, module);
}

static BuildTask task_to_update(Arena *arena, const BuildSubject *subject, const Module *module) {
    if (subject->has_unsaved_text || module->is_library)
        return TASK_FULL;
    EditClass edit = gdj_classify(arena, subject->workspace, module).edit;
    if (edit == EDIT_UNCHANGED)
        return TASK_NONE;
    return edit == EDIT_METHOD_ONLY && gdj_target_has(gdj_target(module->target), TRAIT_HAS_FAST_BUILD)
               ? TASK_FAST
               : TASK_FULL;
}

BuildPlan gdj_plan_build(Arena *arena, const BuildSubject *subject, uint32_t goals) {
    if (goals & GOAL_FULL)
        return (BuildPlan){TASK_FULL, subject->modules};
    BuildPlan plan = {0};
    VEC_EACH (module, subject->modules) {
        BuildTask task = goals & GOAL_UPDATE ? task_to_update(arena, subject, *module) : TASK_NONE;
        if (task != TASK_NONE)
            VEC_PUSH(arena, plan.modules, *module);
        plan.task = task > plan.task ? task : plan.task;
    }
    return plan.task == TASK_NONE && (goals & GOAL_COMPILE) ? (BuildPlan){TASK_COMPILE, subject->modules}
                                                            : plan;
}

static Str wrapper_path(Arena *arena, Str root) {
    return gdj_path_join(arena, root, gdj_str(gdj_wrapper_name));
}

const char **gdj_build_command(Arena *arena, Str root, const BuildPlan *plan) {
    static const char *const task_names[] = {
        [TASK_COMPILE] = "classes", [TASK_FAST] = "fastBuild", [TASK_FULL] = "build"};
    VEC(const char *) words = {0};
    VEC_PUSH(arena, words, wrapper_path(arena, root).data);
    // A gradle.properties may ask for colours, or for more or less output than can be read.
    VEC_PUSH(arena, words, "--console=plain");
    VEC_PUSH(arena, words, "-Dorg.gradle.logging.level=lifecycle");
    // Each starts with a colon, so no module's name can pass for an option.
    VEC_EACH (module, plan->modules)
        VEC_PUSH(
            arena, words,
            gdj_str_format(arena, "%.*s:%s", STR_ARG((*module)->gradle_path), task_names[plan->task]).data);
    if (plan->task == TASK_FULL) {
        VEC_PUSH(arena, words, "-x");
        VEC_PUSH(arena, words, "check");
    }
    VEC_PUSH(arena, words, NULL);
    return words.items;
}

Str gdj_start_failure(Arena *arena, Str root, int libuv_error) {
    Str wrapper = wrapper_path(arena, root);
    if (gdj_disk_kind(arena, wrapper) != DISK_FILE)
        return gdj_str_format(arena, "there is no Gradle wrapper at %s; run `gradle wrapper` in that folder",
                              wrapper.data);
    Str fault = gdj_wrapper_fault(arena, wrapper, libuv_error);
    return fault.length ? fault
                        : gdj_str_format(arena, "%s could not be started (%s)", wrapper.data,
                                         uv_strerror(libuv_error));
}
