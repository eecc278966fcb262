// Times `check` on n and on 4n of one thing, to show what is superlinear.
#include "tests/support/extremes.h"
#include "tests/bench/parts.h"

#include <math.h>
#include <stdio.h>

static double time_check(const char *gdjls, const Extreme *extreme, uint32_t count) {
    Sandbox *folder = gdj_sandbox_new();
    gdj_write_extreme(folder, extreme, count);
    Cost cost = gdj_run_often(WORDS(gdjls, "check", folder->root.data), ONLY_SUCCESS);
    gdj_sandbox_free(folder);
    gdj_print_number(cost.time);
    return cost.time;
}

double gdj_time_extremes(const char *gdjls) {
    double worst = NAN;
    printf("%-32s%9d%9d%9s\n", "check, in ms, on so many", EXTREME_COUNT / 4, EXTREME_COUNT, "ratio");
    for (const Extreme *extreme = gdj_extremes; extreme < gdj_extremes + EXTREME_KINDS; extreme++) {
        printf("%-32s", extreme->name);
        double few = time_check(gdjls, extreme, EXTREME_COUNT / 4),
               many = time_check(gdjls, extreme, EXTREME_COUNT);
        gdj_print_number(many / few);
        putchar('\n');
        worst = fmax(worst, many / few);
    }
    putchar('\n');
    return worst;
}
