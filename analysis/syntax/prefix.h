// The annotations and modifiers before a Java or Scala declaration. Private to analysis/syntax.
#ifndef GDJ_PREFIX_H
#define GDJ_PREFIX_H
#include "analysis/syntax/lexemes.h"

typedef struct {
    Run run;
    uint32_t modifiers;
    // Set if it cannot all belong to one declaration: a lexeme on the line that was left unfinished.
    const Lexeme *unfinished;
} Prefix;

// The prefix that starts at `first`, which may be empty.
Prefix gdj_prefix_at(Language language, const Lexeme *first);
// The same for a member of `block`. One that leaves no room for a declaration is unfinished at `block.end`.
Prefix gdj_prefix_in(Language language, Run block, const Lexeme *first);
// Adds the annotations and modifiers to `decl`.
void gdj_prefix_apply(Reader *reader, Prefix prefix, Decl *decl);

// The end of the annotation that starts here, after one list of arguments at most. `at` itself if none does.
const Lexeme *gdj_skip_annotation(const Lexeme *at);
// The end of the dotted name that starts here and stays on this line. `at` itself if none does.
const Lexeme *gdj_skip_dotted_name(const Lexeme *at);
#endif
