// What a build's output says, before it is held against any project.
#ifndef GDJ_LOG_H
#define GDJ_LOG_H
#include "analysis/registration/verdict.h"
#include "analysis/rules/rules.h"
#include "analysis/syntax/language.h"

enum { MOST_MESSAGES = 10000, LONGEST_MESSAGE_BYTES = 16 * 1024 };

typedef struct {
    Str path;      // With forward slashes. It may be relative, or another machine's. Empty if there is none.
    uint32_t line; // From 1; 0 if there is none.
    bool has_column; // These two count UTF-16 units. The width is 0 where only a point is given.
    uint32_t column, width;
    bool counts_code_points; // Instead, as Groovy does.
    // The source line as the compiler quoted it, without its indentation. The column then counts in this.
    Str quote;
} LogPlace;

typedef struct {
    RuleId rule;
    Str text;
    LogPlace place;
    // A registration check has no place. It names members, by their class too unless they are signals, or
    // classes, with commas between them.
    bool is_from_check;
    DeclarationKind subject_kind;
    Str subject;
    bool needs_failure; // In a build that succeeded it was only noise.
} LogMessage;
typedef VEC(LogMessage) LogMessages;

typedef struct {
    LogMessages messages;
    bool says_success, says_failure;
    bool has_tasks;
    bool is_cut; // A limit was reached.
    // Bit `1 << Language` for each whose compile task failed, or took its classes from Gradle's cache.
    uint32_t uncompiled_languages;
    Str last_words; // The last lines that were not understood.
} Log;

// The result lives in `arena`, and may point into `output`.
Log gdj_read_log(Arena *arena, Str output);
#endif
