#include "lsp/build/status.h"

BuildStatus gdj_running_status(BuildTask task) {
    return (BuildStatus){.state = BUILD_RUNNING,
                         .text = task == TASK_COMPILE ? STR("Compiling") : STR("Building")};
}

Str gdj_duration_text(Arena *arena, uint64_t milliseconds) {
    unsigned tenths = (unsigned)((milliseconds + 50) / 100);
    return gdj_str_format(arena, "%u.%u s", tenths / 10, tenths % 10);
}

static void append_count(StrBuilder *text, uint32_t count, const char *noun) {
    gdj_append_format(text, "%u %s%s", count, noun, count == 1 ? "" : "s");
}

static void describe_failure(StrBuilder *text, const BuildFacts *facts) {
    if (facts->outcome.errors == 0) {
        Str cause = facts->outcome.cause;
        gdj_append_format(text, "Build failed%s%.*s", cause.length ? ": " : "", STR_ARG(cause));
        return;
    }
    append_count(text, facts->outcome.errors, "error");
    if (facts->has_earlier_jar)
        gdj_append(text, STR("; Godot keeps the last good build"));
}

static void describe_success(StrBuilder *text, const BuildFacts *facts) {
    if (facts->lacks_scripts)
        gdj_append(text, STR("No scripts"));
    else if (facts->task == TASK_NONE)
        gdj_append(text, STR("Up to date"));
    else
        gdj_append_format(text, "%s in %s", facts->task == TASK_COMPILE ? "Compiled" : "Built",
                          gdj_duration_text(text->arena, facts->milliseconds).data);
    if (facts->outcome.warnings) {
        gdj_append(text, STR(", "));
        append_count(text, facts->outcome.warnings, "warning");
    }
}

BuildStatus gdj_final_status(Arena *arena, const BuildFacts *facts) {
    StrBuilder text = {.arena = arena};
    if (facts->outcome.has_failed)
        describe_failure(&text, facts);
    else
        describe_success(&text, facts);
    return (BuildStatus){facts->outcome.has_failed ? BUILD_FAILED : BUILD_SUCCEEDED, gdj_built(&text),
                         facts->outcome.errors, facts->outcome.warnings};
}
