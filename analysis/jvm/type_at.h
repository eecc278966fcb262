// The class of an expression that an editor points at, in code that may be half typed.
#ifndef GDJ_TYPE_AT_H
#define GDJ_TYPE_AT_H
#include "analysis/jvm/class.h"

// That of the expression at `span`. If the span is empty, that of the nearest Godot object that is a `this`
// at its place. NULL if it is not known. Uses scratch.
Class *gdj_class_at(Program *program, ProgramFile *file, Span span);
#endif
