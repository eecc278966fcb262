// What systems do differently about signals, memory and the standard streams. Each has its own system_*.c.
#ifndef GDJ_SYSTEM_H
#define GDJ_SYSTEM_H
#include <stdbool.h>

// Afterwards the streams carry bytes unchanged, a terminal takes UTF-8 and escapes, and a closed pipe is an
// error like any other.
void gdj_prepare_streams(void);
// As under `nohup`.
bool gdj_is_signal_ignored(int number);
// Hands what has been freed back to the system, after much work in a process that lives on.
void gdj_release_free_memory(void);
#endif
