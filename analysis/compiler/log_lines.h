// A build's output as plain lines, whatever terminal or CI service it went through.
#ifndef GDJ_LOG_LINES_H
#define GDJ_LOG_LINES_H
#include "analysis/base/str.h"

enum { MOST_LOG_LINES = 1000 * 1000 };

// Appends the lines without their endings, control codes and timestamps. They may point into `text`.
// Returns false if it stopped at a limit.
bool gdj_add_log_lines(Arena *arena, Str text, StrVec *lines);

// Removes what it reads from `*rest`, and leaves that alone if it returns false.
bool gdj_take_number(Str *rest, uint32_t *number);

// The number of spaces and tabs that `line` starts with.
size_t gdj_indentation(Str line);
// `phrases` are separated by `|`.
bool gdj_starts_with_any(Str text, const char *phrases);
bool gdj_contains_any(Str text, const char *phrases);
#endif
