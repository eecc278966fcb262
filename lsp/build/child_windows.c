// Only cmd.exe can run gradlew.bat, and it reads the arguments and the folder's path again each time that the
// script expands them. No quoting survives that, so names that mean something to it are refused.
#include "lsp/build/child.h"

#include "analysis/project/native.h"

#include <ctype.h>
#include <tlhelp32.h>

const char gdj_wrapper_name[] = "gradlew.bat";

// The script assigns its folder to variables without quotes. cmd.exe cannot work in a share at all.
static bool is_plain_folder(const char *directory) {
    return !strpbrk(directory, "&^%") && !gdj_share_length(gdj_str(directory));
}

static bool is_plain_word(const char *word) {
    for (const unsigned char *at = (const unsigned char *)word; *at; at++)
        if (*at <= SCHAR_MAX && !isalnum(*at) && !strchr(" :._-=+@#", *at))
            return false;
    return true;
}

int gdj_child_prepare(Child *child, const char *directory, const char *const *words) {
    (void)child;
    DWORD attributes = GetFileAttributesA(words[0]);
    if (attributes == INVALID_FILE_ATTRIBUTES || (attributes & FILE_ATTRIBUTE_DIRECTORY))
        return UV_ENOENT;
    for (const char *const *word = words + 1; *word; word++)
        if (!is_plain_word(*word))
            return UV_ECHARSET;
    return is_plain_folder(directory) ? 0 : UV_ENOTSUP;
}

// By its whole path, since a search would begin in the project.
static Str interpreter(Arena *arena) {
    char folder[MAX_PATH] = "";
    GetSystemDirectoryA(folder, sizeof folder);
    return gdj_str_format(arena, "%s\\cmd.exe", folder);
}

// With /s, cmd.exe removes the outer quotes and no others.
static Str command_line(Arena *arena, const char *const *words) {
    StrBuilder line = {.arena = arena};
    gdj_append_format(&line, "/d /v:off /s /c \".\\%s", gdj_wrapper_name);
    for (const char *const *word = words + 1; *word; word++)
        gdj_append_format(&line, " \"%s\"", *word);
    gdj_append_char(&line, '"');
    return gdj_built(&line);
}

int gdj_child_start(Child *child, uv_loop_t *loop, const char *directory, const char *const *words,
                    uv_file output, uv_exit_cb on_exit) {
    Arena *arena = gdj_arena_new();
    const char *arguments[] = {interpreter(arena).data, command_line(arena, words).data, NULL};
    uv_stdio_container_t files[] = {
        {.flags = UV_IGNORE}, {UV_INHERIT_FD, .data.fd = output}, {UV_INHERIT_FD, .data.fd = output}};
    uv_process_options_t options = {.exit_cb = on_exit,
                                    .file = arguments[0],
                                    .args = (char **)arguments,
                                    .cwd = directory,
                                    .flags = UV_PROCESS_WINDOWS_VERBATIM_ARGUMENTS | UV_PROCESS_WINDOWS_HIDE,
                                    .stdio_count = COUNT_OF(files),
                                    .stdio = files};
    int failure = uv_spawn(loop, &child->handle, &options);
    gdj_arena_free(arena);
    return failure;
}

static FILETIME start_of(HANDLE process) {
    FILETIME start = {0}, other;
    GetProcessTimes(process, &start, &other, &other, &other);
    return start;
}

// An older process names an earlier holder of the same number as its parent.
static void end_if_younger(DWORD id, HANDLE parent) {
    HANDLE process = OpenProcess(PROCESS_TERMINATE | PROCESS_QUERY_LIMITED_INFORMATION, FALSE, id);
    if (!process)
        return;
    FILETIME own = start_of(process), parents = start_of(parent);
    if (CompareFileTime(&own, &parents) >= 0)
        TerminateProcess(process, 1);
    CloseHandle(process);
}

// Windows has no gentle way. The script's child is Gradle's client; the daemon is one generation further.
void gdj_child_signal(const Child *child, int signal) {
    uv_process_kill((uv_process_t *)&child->handle, signal);
    HANDLE snapshot = CreateToolhelp32Snapshot(TH32CS_SNAPPROCESS, 0);
    PROCESSENTRY32 entry = {.dwSize = sizeof entry};
    for (bool has_entry = Process32First(snapshot, &entry); has_entry;
         has_entry = Process32Next(snapshot, &entry))
        if (entry.th32ParentProcessID == (DWORD)child->handle.pid)
            end_if_younger(entry.th32ProcessID, child->handle.process_handle);
    CloseHandle(snapshot);
}

void gdj_child_release(const Child *child) {
    (void)child;
}

ssize_t gdj_read_waiting(uv_file pipe, uv_buf_t buffer) {
    HANDLE handle = uv_get_osfhandle(pipe);
    DWORD count = 0;
    if (!PeekNamedPipe(handle, NULL, 0, NULL, &count, NULL) || count == 0)
        return 0;
    HANDLE event = CreateEventW(NULL, TRUE, FALSE, NULL);
    // The low bit keeps the completion away from the loop, which would take it for a request of its own.
    OVERLAPPED request = {.hEvent = (HANDLE)((uintptr_t)event | 1)};
    bool has_begun =
        ReadFile(handle, buffer.base, buffer.len, NULL, &request) || GetLastError() == ERROR_IO_PENDING;
    bool is_read = has_begun && GetOverlappedResult(handle, &request, &count, TRUE);
    CloseHandle(event);
    return is_read ? (ssize_t)count : 0;
}

Str gdj_wrapper_fault(Arena *arena, Str wrapper, int libuv_error) {
    if (libuv_error == UV_ENOTSUP)
        return gdj_str_format(arena,
                              "%s cannot be run safely from a network share, or with `&`, `^` or `%%` in its "
                              "path; move the project",
                              wrapper.data);
    if (libuv_error == UV_ECHARSET)
        return gdj_str_format(arena,
                              "a module's name has a character that %s might take for a command; use only "
                              "letters, digits, spaces and `._-`",
                              wrapper.data);
    return STR("");
}
