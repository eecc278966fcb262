// Reads one Scala import statement. Private to analysis/syntax.
#ifndef GDJ_SCALA_IMPORTS_H
#define GDJ_SCALA_IMPORTS_H
#include "analysis/syntax/members.h"

// Returns the statement's end.
const Lexeme *gdj_scala_read_import(Members *members, const Block *block, const Lexeme *keyword);
#endif
