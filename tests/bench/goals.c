// Each goal of docs/performance.md, with the ratio that this run measured.
#include "tests/bench/parts.h"
#include "tests/support/extremes.h"

#include <math.h>
#include <stdio.h>

// Ratios of very short times are noisy, and so is resident memory. These are what "flat" and "no" allow.
#define FLAT 2.0
#define NO_GROWTH 1.05

typedef enum { AT_MOST, AT_LEAST } Bound;

static PRINTF_LIKE(4) void print_goal(double measured, Bound bound, double goal, const char *format, ...) {
    Arena *arena = gdj_arena_new();
    va_list arguments;
    va_start(arguments, format);
    printf("%-84s%s %-6g", gdj_str_format_list(arena, format, arguments).data,
           bound == AT_MOST ? "<=" : ">=", goal);
    va_end(arguments);
    gdj_print_number(measured);
    bool is_met = bound == AT_MOST ? measured <= goal : measured >= goal;
    puts(isnan(measured) ? "  not measured" : is_met ? "  met" : "  NOT MET");
    gdj_arena_free(arena);
}

static double time_ratio(const Game *game, const char *label, const char *other) {
    return gdj_cost_of(game, label).time / gdj_cost_of(game, other).time;
}

static const char *name_of(const Game *game) {
    return game->script_count ? gdj_str_format(game->folder.arena, "%u scripts", game->script_count).data
                              : "the project";
}

static void print_ratio(const Game *game, const char *label, const char *other, Bound bound, double goal) {
    print_goal(time_ratio(game, label, other), bound, goal, "%s: %s / %s", name_of(game), label, other);
}

static void print_command_goals(const Game *smallest, const Game *largest) {
    print_ratio(largest, CHECK, PARSING, AT_MOST, 2);
    print_ratio(largest, CHECK_ON_ONE_CORE, CHECK_ON_TWO_CORES, AT_LEAST, 1.6);
    if (!largest->script_count) {
        print_ratio(largest, "status", CHECK, AT_MOST, 1.5);
        print_ratio(largest, "classify", CHECK, AT_MOST, 1.5);
        return;
    }
    print_ratio(largest, CHECK_WITH_LIBRARY, PARSING, AT_MOST, 2);
    print_ratio(largest, CHECK AFTER_OTHERS, PARSING, AT_MOST, 2);
    print_ratio(largest, CHECK AFTER_OURS, PARSING, AT_MOST, 2);
    print_ratio(largest, "status" AFTER_OTHERS, CHECK AFTER_OTHERS, AT_MOST, 1.5);
    print_ratio(largest, "classify" AFTER_OTHERS, CHECK AFTER_OTHERS, AT_MOST, 1.5);
    print_ratio(largest, "status" AFTER_OURS, CHECK AFTER_OURS, AT_MOST, 1.5);
    print_ratio(largest, "classify" AFTER_OURS, CHECK AFTER_OURS, AT_MOST, 1.5);
    print_ratio(smallest, KOTLINC, CHECK_IN_KOTLIN, AT_LEAST, 1000);
    print_ratio(smallest, GRADLE, CHECK_IN_KOTLIN, AT_LEAST, 100);
}

typedef struct {
    double ratio;
    const char *label;
} Worst;

static void keep_worse(Worst *worst, double ratio, const char *label) {
    if (ratio > worst->ratio || isnan(worst->ratio))
        *worst = (Worst){ratio, label};
}

// Of `check`, and of whatever else has both a time and a memory: the commands, and the server's start.
static void print_growth_goals(const Game *small, const Game *large) {
    Worst time = {NAN, ""}, memory = time;
    VEC_EACH (figure, large->figures) {
        Cost before = gdj_cost_of(small, figure->label);
        if (isnan(before.time) || isnan(before.megabytes))
            continue;
        keep_worse(&time, figure->cost.time / before.time, figure->label);
        keep_worse(&memory, figure->cost.megabytes / before.megabytes, figure->label);
    }
    double goal = 1.1 * large->script_count / small->script_count;
    const char *sizes =
        gdj_str_format(large->folder.arena, "%u / %u scripts", large->script_count, small->script_count).data;
    Cost before = gdj_cost_of(small, CHECK), after = gdj_cost_of(large, CHECK);
    print_goal(after.time / before.time, AT_MOST, goal, "%s: time of check", sizes);
    print_goal(after.megabytes / before.megabytes, AT_MOST, goal, "%s: memory of check", sizes);
    print_goal(time.ratio, AT_MOST, goal, "%s: time, at worst (%s)", sizes, time.label);
    print_goal(memory.ratio, AT_MOST, goal, "%s: memory, at worst (%s)", sizes, memory.label);
}

static void print_flatness(const Game *smallest, const Game *largest, const char *label) {
    if (smallest != largest)
        print_goal(gdj_cost_of(largest, label).time / gdj_cost_of(smallest, label).time, AT_MOST, FLAT,
                   "%u / %u scripts: %s", largest->script_count, smallest->script_count, label);
}

// `when` is what the labels of both the request and the empty one end in.
static void print_request_goals(const Game *smallest, const Game *largest, const char *request,
                                const char *when) {
    Arena *arena = largest->folder.arena;
    const char *label = gdj_str_format(arena, "%s%s", request, when).data,
               *empty = gdj_str_format(arena, EMPTY_REQUEST "%s", when).data;
    print_goal(time_ratio(largest, label, empty), AT_MOST, 5, "%s: %s / %s", name_of(largest), request,
               empty);
    print_flatness(smallest, largest, label);
}

static void print_answer_goals(const Game *smallest, const Game *largest) {
    static const char *const requests[] = {HOVER,       COMPLETION, STRING_COMPLETION,
                                           CODE_ACTION, CODE_LENS,  INLAY_HINT};
    static const char *const keystrokes[] = {KEYSTROKE IN_COMMENT, KEYSTROKE IN_PROPERTY, KEYSTROKE IN_CLASS};
    static const char *const base_edits[] = {BASE_KEYSTROKE IN_COMMENT, BASE_KEYSTROKE IN_PROPERTY,
                                             BASE_KEYSTROKE IN_CLASS};
    for (size_t i = 0; i < COUNT_OF(keystrokes); i++)
        print_flatness(smallest, largest, keystrokes[i]);
    for (size_t i = 0; i < COUNT_OF(requests); i++) {
        print_request_goals(smallest, largest, requests[i], "");
        print_request_goals(smallest, largest, requests[i], AFTER_KEYSTROKE);
    }
    for (size_t i = 0; i < COUNT_OF(base_edits); i++)
        print_goal(time_ratio(largest, base_edits[i], CHECK), AT_MOST, 0.2, "%u descendants: %s / check",
                   largest->widest_descendants, base_edits[i]);
}

static void print_memory_goals(const Game *smallest, const Game *largest) {
    if (smallest->script_count == 100)
        print_goal(gdj_cost_of(smallest, SERVER_MEMORY).megabytes, AT_MOST, 8, "%s: the server's MB",
                   name_of(smallest));
    print_goal(gdj_cost_of(largest, SERVER_MEMORY).megabytes, AT_MOST, 100, "%s: the server's MB",
               name_of(largest));
    print_goal(gdj_cost_of(largest, CHECK).megabytes, AT_MOST, 100, "%s: the MB of check", name_of(largest));
    print_goal(gdj_cost_of(smallest, IDLE_SECOND).time, AT_MOST, 0, "the server's " IDLE_SECOND ", ms");
    print_goal(gdj_cost_of(smallest, LATE_MEMORY).megabytes / gdj_cost_of(smallest, EARLY_MEMORY).megabytes,
               AT_MOST, NO_GROWTH,
               "the server's private memory in the second half of %u edits / in the first",
               smallest->edit_count);
}

void gdj_print_goals(Games games, double extreme_ratio) {
    const Game *smallest = games.items, *largest = &VEC_LAST(games);
    printf("%-84s%-9s%9s\n", "Work / beside", "Goal", "Measured");
    print_command_goals(smallest, largest);
    if (games.count > 1)
        print_growth_goals(largest - 1, largest);
    print_answer_goals(smallest, largest);
    print_memory_goals(smallest, largest);
    // Linear is 4 and quadratic 16.
    if (largest->script_count)
        print_goal(extreme_ratio, AT_MOST, 6, "%d / %d of one thing: time, at worst", EXTREME_COUNT,
                   EXTREME_COUNT / 4);
    puts("`make bench-editors` measures the goals that are set beside other servers.");
}
