// NOLINTNEXTLINE(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp): for sched_setaffinity.
#define _GNU_SOURCE
#include "tests/bench/measure.h"

#include "tests/support/lsp_client.h"

#include <fcntl.h>
#include <math.h>
#include <sched.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>
#include <uv.h>

enum { COMMAND_PATIENCE = 1000, MOST_RUNS = 15, EXIT_NOT_STARTED = 127, KILOBYTES_PER_MEGABYTE = 1024 };

void gdj_bench_fail(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    fprintf(stderr, "bench: %s\n", gdj_str_format_list(gdj_arena_new(), format, arguments).data);
    va_end(arguments);
    exit(1);
}

const char *gdj_variable(const char *name, const char *otherwise) {
    const char *value = getenv(name);
    return value && *value ? value : otherwise;
}

double gdj_now(void) {
    return (double)uv_hrtime() / 1e6;
}

bool gdj_wants_sample(Samples *samples) {
    if (samples->count == 0)
        samples->start = gdj_now();
    double patience = samples->patience * strtod(gdj_variable("PATIENCE", "1"), NULL);
    return samples->count % 2 == 0 ||
           (samples->count < MOST_SAMPLES && gdj_now() - samples->start < patience);
}

void gdj_add_sample(Samples *samples, double value) {
    samples->values[samples->count++] = value;
}

static int compare_values(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

double gdj_median(Samples *samples) {
    qsort(samples->values, samples->count, sizeof(double), compare_values);
    return samples->values[samples->count / 2];
}

// What the launcher writes to its standard output.
typedef struct {
    Cost cost;
    int wait_status;
    char last_errors[2048];
} Outcome;

int gdj_launch(char **command) {
    int nowhere = open("/dev/null", O_WRONLY);
    FILE *errors = tmpfile();
    if (nowhere < 0 || !errors)
        return 1;
    Outcome outcome = {0};
    double start = gdj_now();
    pid_t child = fork();
    if (child == 0) {
        if (dup2(nowhere, STDOUT_FILENO) >= 0 && dup2(fileno(errors), STDERR_FILENO) >= 0)
            execvp(command[0], command);
        perror(command[0]);
        _exit(EXIT_NOT_STARTED);
    }
    struct rusage usage;
    if (child < 0 || wait4(child, &outcome.wait_status, 0, &usage) != child)
        return 1;
    outcome.cost = (Cost){gdj_now() - start, (double)usage.ru_maxrss / KILOBYTES_PER_MEGABYTE};
    long room = sizeof outcome.last_errors - 1, length = lseek(fileno(errors), 0, SEEK_END);
    return pread(fileno(errors), outcome.last_errors, room, length > room ? length - room : 0) < 0 ||
           write(STDOUT_FILENO, &outcome, sizeof outcome) != sizeof outcome;
}

Cost gdj_run_once(const char *const *command, unsigned statuses) {
    enum { MOST_WORDS = 16, STATUS_BITS = 32 };
    const char *words[MOST_WORDS] = {"/proc/self/exe", LAUNCH_WORD};
    for (size_t i = 0; command[i]; i++)
        words[i + 2] = command[i];
    Outcome outcome;
    int ends[2], nowhere = open("/dev/null", O_RDONLY | O_CLOEXEC);
    if (pipe2(ends, O_CLOEXEC) != 0 || gdj_wait_for_exit(gdj_spawn(words, nowhere, ends[1])) != 0 ||
        read(ends[0], &outcome, sizeof outcome) != sizeof outcome)
        gdj_bench_fail("cannot launch %s", command[0]);
    close(ends[0]);
    close(ends[1]);
    close(nowhere);
    int status = WIFEXITED(outcome.wait_status) ? WEXITSTATUS(outcome.wait_status) : -1;
    if (status < 0 || status >= STATUS_BITS || !(statuses >> status & 1))
        gdj_bench_fail("`%s %s` ended with status %d:\n%s", command[0], command[1], status,
                       outcome.last_errors);
    if (1U << status != REFUSAL)
        return outcome.cost;
    fputs(outcome.last_errors, stderr);
    return (Cost){NAN, NAN};
}

Cost gdj_run_often(const char *const *command, unsigned statuses) {
    return gdj_run_often_after(NULL, command, statuses);
}

Cost gdj_run_often_after(const char *const *preparation, const char *const *command, unsigned statuses) {
    Samples times = {.patience = COMMAND_PATIENCE}, peaks = {0};
    while (times.count < MOST_RUNS && gdj_wants_sample(&times)) {
        if (preparation)
            gdj_run_once(preparation, ONLY_SUCCESS);
        Cost cost = gdj_run_once(command, statuses);
        if (isnan(cost.time))
            return cost;
        gdj_add_sample(&times, cost.time);
        gdj_add_sample(&peaks, cost.megabytes);
    }
    return (Cost){gdj_median(&times), gdj_median(&peaks)};
}

bool gdj_use_cores(int count) {
    static cpu_set_t all;
    if (CPU_COUNT(&all) == 0 && sched_getaffinity(0, sizeof all, &all) != 0)
        gdj_bench_fail("cannot list the cores");
    cpu_set_t chosen = all;
    for (int core = CPU_SETSIZE - 1; count && CPU_COUNT(&chosen) > count; core--)
        CPU_CLR(core, &chosen);
    if (sched_setaffinity(0, sizeof chosen, &chosen) != 0)
        gdj_bench_fail("cannot choose the cores");
    return CPU_COUNT(&chosen) >= count;
}

static double megabytes_of(pid_t process, const char *key) {
    char line[BUFSIZ];
    snprintf(line, sizeof line, "/proc/%d/status", process);
    FILE *status = fopen(line, "r");
    while (status && fgets(line, sizeof line, status)) {
        Str rest = gdj_str(line);
        if (gdj_take_prefix(&rest, key)) {
            fclose(status);
            return strtod(rest.data, NULL) / KILOBYTES_PER_MEGABYTE;
        }
    }
    gdj_bench_fail("cannot read the memory of process %d", process);
}

double gdj_resident_megabytes(pid_t process) {
    return megabytes_of(process, "VmRSS:");
}

double gdj_private_megabytes(pid_t process) {
    return megabytes_of(process, "RssAnon:");
}

double gdj_processor_time(pid_t process) {
    clockid_t clock;
    struct timespec used;
    if (clock_getcpuclockid(process, &clock) != 0 || clock_gettime(clock, &used) != 0)
        gdj_bench_fail("cannot read the clock of process %d", process);
    return (double)used.tv_sec * 1e3 + (double)used.tv_nsec / 1e6;
}
