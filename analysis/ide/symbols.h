// The names that Godot knows a source's declarations by. They are kept until the source is checked again, so
// that a search of the whole project analyses nothing.
#ifndef GDJ_IDE_SYMBOLS_H
#define GDJ_IDE_SYMBOLS_H
#include "analysis/workspace/description.h"
#include "analysis/workspace/workspace.h"

typedef struct {
    Str name;
    Span span;
    DeclarationKind kind;
    bool is_registered; // False only for a class, which is then listed for the sake of its members.
} GodotSymbol;
typedef VEC(GodotSymbol) GodotSymbols;

// Each class is followed by its members. They hold until the workspace changes.
GodotSymbols gdj_source_symbols(Workspace *workspace, const SourceFile *source);

// The file's classes, each followed by its listed members. Those that the compiler made up are left out.
Declarations gdj_written_declarations(Arena *arena, Analysis *analysis, const ModuleFile *file);
// Godot's name for it in the analysis's mode. Empty unless it is selected.
Str gdj_registered_name(Arena *arena, Declaration declaration);
#endif
