#include "lsp/build/process.h"

#include "analysis/project/disk.h"
#include "lsp/build/child.h"

#include <signal.h>
#include <stdlib.h>

enum {
    GRACE_MILLISECONDS = 2000,
    CHUNK_BYTES = 64 * 1024,
    LARGEST_PIPE_BYTES = 1024 * 1024,
};

struct Process {
    Child child;
    uv_pipe_t output;
    uv_timer_t grace;
    int open_handles;
    uv_file output_file;
    ProcessListener listener; // Empty once abandoned.
    bool is_stopping;
    char chunk[CHUNK_BYTES];
};

static void on_closed(uv_handle_t *handle) {
    Process *process = handle->data;
    if (--process->open_handles == 0)
        free(process);
}

static void release(Process *process) {
    uv_handle_t *handles[] = {(uv_handle_t *)&process->child.handle, (uv_handle_t *)&process->output,
                              (uv_handle_t *)&process->grace};
    gdj_child_release(&process->child);
    process->open_handles = COUNT_OF(handles);
    for (size_t i = 0; i < COUNT_OF(handles); i++)
        uv_close(handles[i], on_closed);
}

static void pass_on(const Process *process, ssize_t length) {
    if (length > 0 && process->listener.on_output)
        process->listener.on_output(process->listener.context, (Str){process->chunk, (size_t)length});
}

static void lend_chunk(uv_handle_t *handle, size_t suggested_size, uv_buf_t *buffer) {
    (void)suggested_size;
    *buffer = uv_buf_init(((Process *)handle->data)->chunk, CHUNK_BYTES);
}

static void on_read(uv_stream_t *stream, ssize_t length, const uv_buf_t *buffer) {
    (void)buffer;
    if (length < 0)
        uv_read_stop(stream);
    pass_on(stream->data, length);
}

// All that the child wrote is in the pipe by now. Its end may never come, if a daemon has inherited it.
static void drain(Process *process) {
    uv_buf_t buffer = uv_buf_init(process->chunk, CHUNK_BYTES);
    for (ssize_t total = 0, length = 1; length > 0 && total < LARGEST_PIPE_BYTES; total += length) {
        length = gdj_read_waiting(process->output_file, buffer);
        pass_on(process, length);
    }
}

static void on_child_exit(uv_process_t *child, int64_t status, int signal) {
    Process *process = child->data;
    if (process->is_stopping)
        gdj_child_signal(&process->child, SIGKILL);
    drain(process);
    release(process);
    if (process->listener.on_exit)
        process->listener.on_exit(process->listener.context, status, signal);
}

int gdj_process_start(uv_loop_t *loop, const char *directory, const char *const *words,
                      ProcessListener listener, Process **started) {
    Child child = {0};
    uv_file ends[2];
    int failure = gdj_child_prepare(&child, directory, words);
    if (failure)
        return failure;
    failure = uv_pipe(ends, UV_NONBLOCK_PIPE, 0);
    if (failure) {
        gdj_child_release(&child);
        return failure;
    }
    Process *process = gdj_malloc(sizeof *process);
    *process = (Process){.child = child, .output_file = ends[0], .listener = listener};
    uv_timer_init(loop, &process->grace);
    uv_pipe_init(loop, &process->output, false);
    uv_pipe_open(&process->output, ends[0]);
    failure = gdj_child_start(&process->child, loop, directory, words, ends[1], on_child_exit);
    process->child.handle.data = process->output.data = process->grace.data = process;
    gdj_close_file(ends[1]);
    if (failure) {
        release(process);
        return failure;
    }
    uv_read_start((uv_stream_t *)&process->output, lend_chunk, on_read);
    *started = process;
    return 0;
}

static void on_grace_over(uv_timer_t *timer) {
    gdj_child_signal(&((Process *)timer->data)->child, SIGKILL);
}

void gdj_process_stop(Process *process) {
    if (process->is_stopping)
        return;
    process->is_stopping = true;
    gdj_child_signal(&process->child, SIGTERM);
    uv_timer_start(&process->grace, on_grace_over, GRACE_MILLISECONDS, 0);
}

void gdj_process_abandon(Process *process) {
    process->listener = (ProcessListener){0};
    gdj_child_signal(&process->child, SIGKILL);
}
