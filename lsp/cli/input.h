// A file that a command is given to read, which may be a pipe.
#ifndef GDJ_INPUT_H
#define GDJ_INPUT_H
#include "analysis/base/str.h"

// `-` is standard input. The text ends in a NUL. On a failure, says why on standard error and returns false.
bool gdj_read_input(Arena *arena, Str path, size_t most_bytes, Str *text);
#endif
