// The values of number, character and string literals.
#ifndef GDJ_LITERAL_H
#define GDJ_LITERAL_H
#include "analysis/base/span.h"
#include "analysis/syntax/language.h"

typedef enum { NUMBER_INVALID, NUMBER_INT, NUMBER_LONG, NUMBER_FLOAT, NUMBER_DOUBLE } NumberKind;

typedef struct {
    NumberKind kind;
    bool is_unsigned;
    int64_t integer;
    double real;
} Number;

Number gdj_read_number(Language language, Str literal);

// Text with its escapes decoded, followed by a template's expression if `template` is not empty.
typedef struct {
    Str text;
    Span template;
} StringPart;
typedef VEC(StringPart) StringPartVec;

// Reads the string or character literal at `span`. No parts: a form whose value we do not work out.
StringPartVec gdj_read_string(Arena *arena, Language language, Str text, Span span);
#endif
