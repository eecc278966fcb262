// Clocks and gauges for the benchmark, on Linux. Times are in milliseconds, and any failure ends the process.
#ifndef GDJ_MEASURE_H
#define GDJ_MEASURE_H
#include "analysis/base/str.h"

#include <sys/types.h>

_Noreturn PRINTF_LIKE(1) void gdj_bench_fail(const char *format, ...);
// The environment's, or `otherwise` if it is unset or empty.
const char *gdj_variable(const char *name, const char *otherwise);
double gdj_now(void);

enum { MOST_SAMPLES = 101 };
// Start with `{.patience = milliseconds}`, which the variable PATIENCE multiplies.
typedef struct {
    double patience, start, values[MOST_SAMPLES];
    size_t count;
} Samples;
// True until there is an odd number of them, and they have used up the patience or the room.
bool gdj_wants_sample(Samples *samples);
void gdj_add_sample(Samples *samples, double value);
double gdj_median(Samples *samples);

// A part that was not measured is NAN.
typedef struct {
    double time, megabytes;
} Cost;

// Runs `command`, which ends in NULL, and gives its time and peak memory. Its standard output is dropped.
// It may exit with any status that has its bit in `statuses`.
Cost gdj_run_once(const char *const *command, unsigned statuses);
// The medians of several runs.
Cost gdj_run_often(const char *const *command, unsigned statuses);
// The same, but `preparation`, unless NULL, runs untimed before each.
Cost gdj_run_often_after(const char *const *preparation, const char *const *command, unsigned statuses);
// A refusal is shown, and its cost is NAN.
enum {
    ONLY_SUCCESS = 1 << 0,
    ONLY_FAILURE = 1 << 1,
    REFUSAL = 1 << 2,
    ANY_VERDICT = 1 << 0 | 1 << 1 | 1 << 3 | 1 << 10 | 1 << 11
};

// Linux counts a parent's memory in its child's peak, so those two start commands from a fresh copy of this
// program, which calls this with the words after LAUNCH_WORD.
#define LAUNCH_WORD "launch"
int gdj_launch(char **command);

// Confines this process and its later children to `count` cores, or with 0 frees them. False if it has fewer.
bool gdj_use_cores(int count);
double gdj_resident_megabytes(pid_t process);
// Without the pages of the program and its libraries, which processes share and the system can drop.
double gdj_private_megabytes(pid_t process);
double gdj_processor_time(pid_t process);
#endif
