// What the readers of Gradle's and the compilers' output share.
#ifndef GDJ_LOG_READER_H
#define GDJ_LOG_READER_H
#include "analysis/compiler/log.h"
#include "analysis/compiler/log_lines.h"

// What marks the line of a registration check.
#define CHECK_RECORD ": Registered"
#define NAME_CLASH " registered name '"

typedef struct {
    Arena *arena;
    Log *log;
    StrVec lines;
    uint32_t at;
    bool has_errors; // With a place or a subject.
} LogReader;

// Takes the message that starts at the reader's line, if one does.
bool gdj_read_compiler_message(LogReader *reader);

// The lines from `first` up to `end` after `head`, without `margin` characters of indentation.
Str gdj_joined_lines(const LogReader *reader, Str head, uint32_t first, uint32_t end, size_t margin);
// A path or a `file:` URI as LogPlace has it.
Str gdj_log_path(Arena *arena, Str written);
void gdj_add_log_message(LogReader *reader, LogMessage message);
#endif
