#include "analysis/base/parallel.h"

#include <uv.h>

// A thread costs about as much as parsing a few files.
enum { JOBS_PER_THREAD = 8, MOST_THREADS = 32, THREAD_STACK_BYTES = 8 * 1024 * 1024 };

void gdj_run_on_cores(unsigned jobs, void (*work)(void *), void *batch) {
    gdj_run_with_threads(jobs / JOBS_PER_THREAD, work, batch);
}

unsigned gdj_threads_for(unsigned wanted) {
    unsigned cores = wanted ? uv_available_parallelism() : 1;
    return wanted < cores ? wanted + 1 : cores;
}

void gdj_run_with_threads(unsigned wanted, void (*work)(void *), void *batch) {
    uv_thread_t threads[MOST_THREADS];
    uv_thread_options_t options = {.flags = UV_THREAD_HAS_STACK_SIZE, .stack_size = THREAD_STACK_BYTES};
    unsigned started = 0;
    wanted = gdj_threads_for(wanted) - 1;
    // This thread works too, so one that fails to start costs only time.
    while (started < wanted && started < MOST_THREADS &&
           uv_thread_create_ex(&threads[started], &options, work, batch) == 0)
        started++;
    work(batch);
    while (started > 0)
        uv_thread_join(&threads[--started]);
}
