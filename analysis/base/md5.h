// MD5, because Kotlin derives some JVM names from it, and other tools name things by it. It protects nothing.
#ifndef GDJ_MD5_H
#define GDJ_MD5_H
#include "analysis/base/str.h"

typedef struct {
    uint8_t bytes[16];
} Md5;

Md5 gdj_md5(Str message);
// In lower-case hexadecimal.
Str gdj_md5_text(Arena *arena, Str message);
#endif
