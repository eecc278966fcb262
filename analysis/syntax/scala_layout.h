// Where Scala's statements end, by its rules for line breaks and indentation. Private to analysis/syntax.
#ifndef GDJ_SCALA_LAYOUT_H
#define GDJ_SCALA_LAYOUT_H
#include "analysis/syntax/members.h"

bool gdj_scala_starts_class(const Lexeme *keyword);
bool gdj_scala_starts_extension(const Lexeme *keyword);
// Whether a definition starts here, with or without a prefix.
bool gdj_scala_starts_definition(const Lexeme *at);

// The end of the header that starts with `keyword`: its `=`, its body, or the next statement.
const Lexeme *gdj_scala_header_end(const Block *block, const Lexeme *keyword);
// The end of the statement that starts on `first`'s line, looking from `at` on.
const Lexeme *gdj_scala_statement_end(const Block *block, const Lexeme *first, const Lexeme *at);
// What follows `self: Base =>`, if a class body starts with that. Otherwise `body.first`.
const Lexeme *gdj_scala_skip_self_type(Run body);
#endif
