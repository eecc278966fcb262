#include "tests/bench/measure.h"

#include "tests/support/lsp_client.h"

#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>
#include <uv.h>

enum { MOST_RUNS = 15, FEWEST_RUNS = 3, ENOUGH_MILLISECONDS = 3000, MOST_ROWS = 64, MOST_COLUMNS = 4 };

static struct {
    const char *label;
    double figures[MOST_COLUMNS];
} rows[MOST_ROWS];
static uint32_t script_counts[MOST_COLUMNS];
static size_t column_count;

void gdj_bench_fail(const char *what) {
    fprintf(stderr, "bench: %s failed\n", what);
    exit(1);
}

double gdj_now(void) {
    return (double)uv_hrtime() / 1e6;
}

static int compare_times(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

double gdj_median(double *times, size_t count) {
    qsort(times, count, sizeof *times, compare_times);
    return times[count / 2];
}

double gdj_time_command(const char *const *command) {
    double times[MOST_RUNS], first_start = gdj_now();
    int nowhere = open("/dev/null", O_RDWR), errors = dup(STDERR_FILENO);
    dup2(nowhere, STDERR_FILENO);
    bool has_failed = false;
    size_t runs = 0;
    while (runs < FEWEST_RUNS || (runs < MOST_RUNS && gdj_now() - first_start < ENOUGH_MILLISECONDS)) {
        double start = gdj_now();
        has_failed |= gdj_wait_for_exit(gdj_spawn(command, nowhere, nowhere)) != 0;
        times[runs++] = gdj_now() - start;
    }
    dup2(errors, STDERR_FILENO);
    close(errors);
    close(nowhere);
    if (has_failed)
        gdj_bench_fail(command[1]);
    return gdj_median(times, runs);
}

void gdj_start_column(uint32_t script_count) {
    script_counts[column_count++] = script_count;
}

void gdj_note_figure(const char *label, double figure) {
    size_t row = 0;
    while (rows[row].label && strcmp(rows[row].label, label) != 0)
        row++;
    rows[row].label = label;
    rows[row].figures[column_count - 1] = figure;
}

void gdj_print_figures(void) {
    printf("%-42s", "Medians in milliseconds, for scripts:");
    for (size_t column = 0; column < column_count; column++)
        printf("%10u", script_counts[column]);
    for (size_t row = 0; rows[row].label; row++) {
        printf("\n%-42s", rows[row].label);
        for (size_t column = 0; column < column_count; column++)
            printf("%10.*f", rows[row].figures[column] < 10 ? 2 : 0, rows[row].figures[column]);
    }
    puts("\n");
}
