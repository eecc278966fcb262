// What systems do differently about paths, memory and the environment. Each has its own native_*.c.
#ifndef GDJ_NATIVE_H
#define GDJ_NATIVE_H
#include "analysis/base/str.h"

// The environment variable that names the user's home folder.
extern const char gdj_home_variable[];

// `path` in our notation: on Windows with forward slashes and a capital drive letter. Only there does `base`
// matter: it lends its drive to `/x`, and no other network share than its own may be named.
Str gdj_path_notation(Arena *arena, Str base, Str path);
// The length of a leading `//server/share`, on a system that has such roots, or 0.
size_t gdj_share_length(Str path);
// The path for a `file:` URI's decoded host and path, or nothing if this system cannot reach it.
Str gdj_path_on_host(Arena *arena, Str host, Str path);
// On Windows, the absolute `path` with each name that exists spelled as its folder lists it. Links stay.
Str gdj_path_as_listed(Arena *arena, Str path);
// Makes converting dates cheap.
void gdj_settle_time_zone(void);
// For a process that gathers much and then ends. It keeps what it frees, and this thread's heap gets huge
// pages, which spare most page faults. It does nothing where the C library offers no way.
void gdj_hoard_memory(void);
#endif
