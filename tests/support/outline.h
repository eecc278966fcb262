// Prints what a reader found, as text that tests can compare.
//
//     package game
//     import godot.api.Node as Base
//     @Script class Player<T: Node> : Base(1)
//       primary constructor(val name: String = "")
//       @Export var property speed: Int = 1
//       override function _ready() {...}
//     error 9:5 `fun`: expected a name
//
// Modifiers are named after their MOD_ constants, and come in that order. Spans are printed as written, but
// with each run of white space as one space. Every line ends in a newline.
#ifndef GDJ_OUTLINE_H
#define GDJ_OUTLINE_H
#include "analysis/syntax/declarations.h"

// The packages, imports and declarations.
const char *outline_declarations(Arena *arena, const SourceUnit *unit);
const char *outline_errors(Arena *arena, const SourceUnit *unit);

// Parses `text` with a parser of its own. Aborts if the unit breaks a promise of declarations.h.
const SourceUnit *parse_checked(Arena *arena, Language language, const char *text);
// The declarations, then the errors. The result is valid until the next call.
const char *outline(Language language, const char *text);
#endif
