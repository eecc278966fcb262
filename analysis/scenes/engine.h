// The engine's classes under Godot's names, from the binding's table and a list of what the binding hides.
#ifndef GDJ_ENGINE_H
#define GDJ_ENGINE_H
#include "analysis/registration/api.h"

typedef struct {
    Arena *arena;
    Map classes; // Those asked for so far.
} Engine;

typedef struct EngineClass EngineClass;

typedef struct {
    uint32_t fewest, most; // The arguments of a method, over all its overloads.
    Str type;              // Of a signal, as the table spells it.
} EngineMember;

// NULL for a class of an extension or of a newer Godot.
EngineClass *gdj_engine_class(Engine *engine, Str name);
// Whether `class` is `ancestor` or descends from it.
bool gdj_engine_extends(const EngineClass *class, const EngineClass *ancestor);
Str gdj_engine_class_name(const EngineClass *class);
// With inherited and hidden ones. NULL if there is none, or no `class`.
const EngineMember *gdj_engine_member(EngineClass *class, DeclarationKind kind, Str name);
// Whether it names a virtual function, such as `_ready`. `class` may be NULL.
bool gdj_is_engine_callback(EngineClass *class, Str name);
typedef VEC(ApiType) ApiTypes;
// Only `variant`, `text`, `engine_class` and `is_any` are set.
ApiTypes gdj_engine_signal_types(Arena *arena, const EngineMember *signal);

enum { LONGEST_NAME = 120 };
typedef struct {
    char letters[LONGEST_NAME];
} FoldedName;
// Lower case and without underscores, which makes Godot's spelling of a name equal to the binding's. The
// result points into `room`. It is empty for a name that is too long.
Str gdj_fold_name(Str name, FoldedName *room);
#endif
