// What the parts of the benchmark share. Times are in milliseconds, and any failure ends the process.
#ifndef GDJ_MEASURE_H
#define GDJ_MEASURE_H
#include "tests/support/sandbox.h"

typedef struct {
    const char *gdjls;
    Sandbox folder;
    StrVec sources;
} Game;

_Noreturn void gdj_bench_fail(const char *what);
double gdj_now(void);
double gdj_median(double *times, size_t count);
// The median of a few runs, or of just three if they are slow. Each must exit with 0.
double gdj_time_command(const char *const *command);

// Files a figure of the current game under `label`, which must last.
void gdj_note_figure(const char *label, double figure);
void gdj_start_column(uint32_t script_count);
void gdj_print_figures(void);

// Notes the figures of the language server.
void gdj_time_server(const Game *game);
#endif
