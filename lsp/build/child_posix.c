// The child has a process group of its own. The kernel can signal a group when a pipe loses its last writer,
// which takes no watching process. Only Linux lets us choose the signal; elsewhere it is SIGIO, which a
// system may ignore.
#define _GNU_SOURCE // NOLINT(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp)
#include "lsp/build/child.h"

#include <fcntl.h>
#include <signal.h>
#include <unistd.h>

enum { CHILD_END, OWN_END };

const char gdj_wrapper_name[] = "gradlew";

int gdj_child_prepare(Child *child, const char *directory, const char *const *words) {
    (void)directory, (void)words;
    return uv_pipe(child->lifeline, 0, 0);
}

static void tie_lifeline(const Child *child) {
#ifdef F_SETSIG
    fcntl(child->lifeline[CHILD_END], F_SETSIG, SIGKILL);
#endif
    fcntl(child->lifeline[CHILD_END], F_SETOWN, -child->handle.pid);
    fcntl(child->lifeline[CHILD_END], F_SETFL, O_ASYNC);
}

int gdj_child_start(Child *child, uv_loop_t *loop, const char *directory, const char *const *words,
                    uv_file output, uv_exit_cb on_exit) {
    uv_stdio_container_t files[] = {{.flags = UV_IGNORE},
                                    {UV_INHERIT_FD, .data.fd = output},
                                    {UV_INHERIT_FD, .data.fd = output},
                                    {UV_INHERIT_FD, .data.fd = child->lifeline[CHILD_END]}};
    uv_process_options_t options = {.exit_cb = on_exit,
                                    .file = words[0],
                                    .args = (char **)words,
                                    .cwd = directory,
                                    .flags = UV_PROCESS_DETACHED,
                                    .stdio_count = COUNT_OF(files),
                                    .stdio = files};
    int failure = uv_spawn(loop, &child->handle, &options);
    if (!failure)
        tie_lifeline(child);
    return failure;
}

void gdj_child_signal(const Child *child, int signal) {
    uv_kill(-child->handle.pid, signal);
}

void gdj_child_release(const Child *child) {
    fcntl(child->lifeline[CHILD_END], F_SETFL, 0);
    close(child->lifeline[CHILD_END]);
    close(child->lifeline[OWN_END]);
}

ssize_t gdj_read_waiting(uv_file pipe, uv_buf_t buffer) {
    return read(pipe, buffer.base, buffer.len);
}

Str gdj_wrapper_fault(Arena *arena, Str wrapper, int libuv_error) {
    if (libuv_error == UV_EACCES)
        return gdj_str_format(arena, "%s is not executable; run `chmod +x gradlew` in that folder",
                              wrapper.data);
    if (libuv_error == UV_ENOENT)
        return gdj_str_format(arena,
                              "the interpreter that %s names was not found; if its lines end in CRLF, change "
                              "them to LF",
                              wrapper.data);
    return STR("");
}
