#include "analysis/project/native.h"

#include <stdlib.h>

const char gdj_home_variable[] = "HOME";

Str gdj_path_notation(Arena *arena, Str base, Str path) {
    (void)arena, (void)base;
    return path;
}

size_t gdj_share_length(Str path) {
    (void)path;
    return 0;
}

Str gdj_path_on_host(Arena *arena, Str host, Str path) {
    (void)arena;
    return host.length ? STR("") : path;
}

Str gdj_path_as_listed(Arena *arena, Str path) {
    (void)arena;
    return path;
}

// Without TZ, the C library looks at the disk for every date.
void gdj_settle_time_zone(void) {
    setenv("TZ", ":/etc/localtime", false);
}
