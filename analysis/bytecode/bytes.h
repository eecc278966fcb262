// Big-endian reads that cannot run past the end. After one fails, all give zero or nothing.
#ifndef GDJ_BYTES_H
#define GDJ_BYTES_H
#include "analysis/base/str.h"

typedef struct {
    Str rest;
    bool has_failed;
} Bytes;

static inline void gdj_bytes_fail(Bytes *bytes) {
    *bytes = (Bytes){STR(""), true};
}

static inline Str gdj_bytes_take(Bytes *bytes, uint64_t count) {
    if (count > bytes->rest.length) {
        gdj_bytes_fail(bytes);
        return STR("");
    }
    Str taken = gdj_str_slice(bytes->rest, 0, count);
    bytes->rest = gdj_str_from(bytes->rest, count);
    return taken;
}

static inline uint64_t gdj_big_endian(Str bytes) {
    uint64_t number = 0;
    for (size_t i = 0; i < bytes.length; i++)
        number = number << 8 | (uint8_t)bytes.data[i];
    return number;
}

// `size` is at most 4.
static inline uint32_t gdj_bytes_number(Bytes *bytes, size_t size) {
    return (uint32_t)gdj_big_endian(gdj_bytes_take(bytes, size));
}
#endif
