#include "lsp/system.h"

#include <fcntl.h>
#include <io.h>
#include <stdio.h>
#include <stdlib.h>
#include <uv.h>

static UINT shell_code_page;

// The console outlives us.
static void restore_code_page(void) {
    fflush(NULL);
    SetConsoleOutputCP(shell_code_page);
}

static BOOL WINAPI on_interrupt(DWORD kind) {
    (void)kind;
    SetConsoleOutputCP(shell_code_page);
    return FALSE;
}

static void allow_escapes(DWORD stream) {
    DWORD mode;
    if (GetConsoleMode(GetStdHandle(stream), &mode))
        SetConsoleMode(GetStdHandle(stream), mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
}

void gdj_prepare_streams(void) {
    _setmode(_fileno(stdin), _O_BINARY);
    _setmode(_fileno(stdout), _O_BINARY);
    _setmode(_fileno(stderr), _O_BINARY);
    // Gradle's daemon would hold them open, and whoever reads our output would wait for it.
    uv_disable_stdio_inheritance();
    allow_escapes(STD_OUTPUT_HANDLE);
    allow_escapes(STD_ERROR_HANDLE);
    shell_code_page = GetConsoleOutputCP();
    if (shell_code_page && SetConsoleOutputCP(CP_UTF8)) {
        atexit(restore_code_page);
        SetConsoleCtrlHandler(on_interrupt, TRUE);
    }
}

bool gdj_is_signal_ignored(int number) {
    (void)number;
    return false;
}

void gdj_release_free_memory(void) {}
