// What the three languages' lowerings share. Private to analysis/jvm.
#ifndef GDJ_LOWERING_H
#define GDJ_LOWERING_H
#include "analysis/bytecode/class_file.h"
#include "analysis/jvm/view.h"

// A plain value: copy it to lower members that come from elsewhere.
typedef struct {
    Program *program;
    Arena *arena;
    Class *class;
    JvmClass *view;
    uint32_t extra_access, extra_traits; // Given to every member.
    Span borrowed_place; // If not empty, the members are declared in another class, and are placed here.
    Bindings bindings;   // Of that class's type variables.
} Lowering;

void gdj_lower_kotlin(const Lowering *lowering);
void gdj_lower_java(const Lowering *lowering);
void gdj_lower_scala(const Lowering *lowering);
void gdj_lower_compiled(const Lowering *lowering);
// The parameters and the type that a class file gives the member.
void gdj_add_compiled_signature(const Lowering *lowering, JvmMember *member, const ClassFileMember *stored);
// Changes the view that was lowered from source.
void gdj_settle_from_last_build(const Lowering *lowering);

// Adds a member to `list` that stems from `callable`, with no type, parameters or annotations yet.
JvmMember *gdj_emit(const Lowering *lowering, JvmMembers *list, const Callable *callable, Str name,
                    uint32_t access);
// Adds a member that has no declaration, placed at the class's name.
JvmMember *gdj_emit_generated(const Lowering *lowering, JvmMembers *list, Str name, uint32_t access);
// The callable's result or type as the class sees it, not yet lowered.
const Type *gdj_source_result(const Lowering *lowering, const Callable *callable);
const Type *gdj_source_parameter(const Lowering *lowering, const Callable *callable,
                                 const Parameter *parameter);
// These lower `type`.
void gdj_set_type(const Lowering *lowering, JvmMember *member, const Type *type);
void gdj_add_parameter(const Lowering *lowering, JvmMember *method, Str name, const Type *type);
// The receiver, the parameters and the result.
void gdj_add_signature(const Lowering *lowering, JvmMember *method, const Callable *callable);
// `use` stands on `decl`, which is the callable's or one of its accessors.
JvmAnnotation *gdj_annotate(const Lowering *lowering, JvmAnnotations *list, const Callable *callable,
                            const Decl *decl, const AnnotationUse *use);
void gdj_annotate_all(const Lowering *lowering, JvmMember *member, const Callable *callable);

static inline const Callable *gdj_own_callable(const Lowering *lowering, const Decl *decl) {
    return gdj_callable_of(lowering->program, lowering->class->file, decl);
}
#endif
