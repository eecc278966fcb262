// Reads META-INF/*.kotlin_module, which lists the classes that hold each package's top-level declarations.
#ifndef GDJ_KOTLIN_MODULE_H
#define GDJ_KOTLIN_MODULE_H
#include "analysis/base/str.h"

typedef struct {
    Str package;    // As Kotlin sees it, which need not be the class's.
    Str class_name; // Dotted.
} Facade;
typedef VEC(Facade) Facades;

// The result lives in `arena` and borrows `bytes`. A damaged list ends early.
Facades gdj_read_kotlin_module(Arena *arena, Str bytes);
#endif
