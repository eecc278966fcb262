// A Gradle script, in Kotlin or Groovy, as a flat list of statements. Each is one series of steps that
// starts with the blocks around it, so that these are all `godot registration nameMode` and a setter:
//
//     godot { registration { nameMode.set(x) } }
//     godot.registration.nameMode = x
//     configure<GodotExtension> { registration.apply { nameMode.set x } }
#ifndef GDJ_GRADLE_SCRIPT_H
#define GDJ_GRADLE_SCRIPT_H
#include "analysis/project/discovery.h"
#include "analysis/syntax/lexer.h"

enum { MOST_STEPS = 32 };

typedef struct GradleScript GradleScript;

// A stretch of a script. `script` is NULL when there is none.
typedef struct {
    const GradleScript *script;
    Span span;
} Code;
typedef VEC(Code) CodeVec;

typedef struct {
    Token head; // A name, a string, `=`, `+=`, `-=`, or the `(` or `[` that holds the arguments.
    Str name;   // The head's text, or in a statement what the step stands for.
    Code type_argument, arguments, block;
} Step;
typedef VEC(Step) Steps;

typedef struct {
    const GradleScript *script;
    Steps steps;
    Span span;           // Without the blocks around it.
    bool is_conditional; // In a branch, a loop or a function: it may not run.
    Span guard;          // The nearest condition.
} GradleStatement;
typedef VEC(GradleStatement) GradleStatements;

typedef struct {
    Code value;               // None if it is assigned more than once, or conditionally.
    bool is_extra;            // Scripts of the projects below can read it.
    bool is_project_property; // `by project`, `by settings`
} GradleVariable;

struct GradleScript {
    TextFile file;
    Language language;
    GradleStatements statements;
    Map variables; // GradleVariable, extra properties included.
    Map imports;   // From the name in use to the qualified name, a Str.
};

// Any text is a script. NULL if `path` is empty or unreadable.
const GradleScript *gdj_gradle_script(Discovery *discovery, Str path);

static inline Lexer gdj_code_lexer(Code code) {
    return code.script ? gdj_lexer(code.script->language, code.script->file.text, code.span) : (Lexer){0};
}
static inline Str gdj_code_text(Code code) {
    return code.script ? gdj_span_text(code.script->file.text, code.span) : STR("");
}
static inline Origin gdj_statement_origin(OriginKind kind, const GradleStatement *statement) {
    return gdj_origin(kind, &statement->script->file, statement->span);
}

// Removes and returns the first step if it has one of the space-separated `names`; otherwise NULL.
const Step *gdj_steps_take(Steps *steps, const char *names);
// Removes steps up to and with the first that has one of `names`, and returns it; otherwise NULL.
const Step *gdj_steps_seek(Steps *steps, const char *names);
#endif
