// Shares a batch of small jobs among the cores.
#ifndef GDJ_PARALLEL_H
#define GDJ_PARALLEL_H

// Runs `work` on this thread and on as many more as `jobs` is worth. Each call takes its own share of
// `batch`.
void gdj_run_on_cores(unsigned jobs, void (*work)(void *), void *batch);
// The same on up to `wanted` more, where there are cores for them.
void gdj_run_with_threads(unsigned wanted, void (*work)(void *), void *batch);
// How many would then work, with the caller's.
unsigned gdj_threads_for(unsigned wanted);
#endif
