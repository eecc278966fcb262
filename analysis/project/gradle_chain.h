// The syntax that Gradle's two languages share: chains of names, calls and blocks.
#ifndef GDJ_GRADLE_CHAIN_H
#define GDJ_GRADLE_CHAIN_H
#include "analysis/project/gradle_script.h"

typedef struct {
    Arena *arena;
    const GradleScript *script;
    Lexer lexer;
} ChainReader;

static inline ChainReader gdj_chain_reader(Arena *arena, Code code) {
    return (ChainReader){arena, code.script, gdj_code_lexer(code)};
}

Token gdj_chain_peek(const ChainReader *reader);
// Consumes the next token if it is one of the space-separated `words` or symbols.
bool gdj_chain_accept(ChainReader *reader, const char *words);
// At an opening bracket: what it holds.
Code gdj_chain_read_brackets(ChainReader *reader);
// Up to the end of the statement.
Code gdj_chain_read_value(ChainReader *reader);
// A chain with its assignment, or its calls without parentheses. Empty if none starts here.
Steps gdj_chain_read_statement(ChainReader *reader);

// Empty unless all of `code` is one chain. Parentheses around it, `new` and a cast are left out.
Steps gdj_code_chain(Arena *arena, Code code);
// The parts between each `separator` outside brackets.
CodeVec gdj_code_split(Arena *arena, Code code, const char *separator);
// The arguments in `code`, with `listOf(...)`, `[...]` and the like replaced by their elements.
CodeVec gdj_code_elements(Arena *arena, Code code);
// The argument written `name = x`, `name: x` or `"name" to x`.
Code gdj_named_argument(Arena *arena, const Step *step, const char *name);
// The same, or else the first argument.
Code gdj_main_argument(Arena *arena, const Step *step, const char *name);
// The inside of a string token.
Span gdj_string_content(Token token);
// The text of `code` if it is one string without templates; otherwise empty.
Str gdj_code_literal(Code code);
#endif
