// What javac emits: the members as they are written, and a default constructor.
#include "analysis/jvm/lowering.h"

static uint32_t access_of(const Decl *decl) {
    bool is_in_interface =
        decl->parent && (decl->parent->kind == DECL_INTERFACE || decl->parent->kind == DECL_ANNOTATION);
    uint32_t implied = decl->kind == DECL_PARAMETER ? ACCESS_PRIVATE | ACCESS_FINAL // A record's component.
                       : !is_in_interface || gdj_decl_has(decl, MOD_PRIVATE) ? 0
                       : decl->kind == DECL_FUNCTION                         ? ACCESS_PUBLIC
                                                     : ACCESS_PUBLIC | ACCESS_STATIC | ACCESS_FINAL;
    return implied | (gdj_decl_has(decl, MOD_PUBLIC) ? ACCESS_PUBLIC : 0) |
           (gdj_decl_has(decl, MOD_PROTECTED) ? ACCESS_PROTECTED : 0) |
           (gdj_decl_has(decl, MOD_PRIVATE) ? ACCESS_PRIVATE : 0) |
           (gdj_decl_has(decl, MOD_STATIC) ? ACCESS_STATIC : 0) |
           (gdj_decl_has(decl, MOD_FINAL) ? ACCESS_FINAL : 0);
}

static void add_outer_instance(const Lowering *lowering, JvmMember *constructor) {
    const Decl *decl = lowering->class->decl;
    if (decl->parent && !(access_of(decl) & ACCESS_STATIC) && decl->kind == DECL_CLASS &&
        !gdj_decl_has(decl, MOD_DATA))
        gdj_add_parameter(lowering, constructor, STR("outer"),
                          gdj_plain_type(lowering->program, lowering->class->symbol->parent));
}

static void lower_member(const Lowering *lowering, JvmMembers *list, const Decl *decl) {
    const Callable *callable = gdj_own_callable(lowering, decl);
    bool is_constructor = decl->kind == DECL_CONSTRUCTOR;
    JvmMember *member =
        gdj_emit(lowering, list, callable, is_constructor ? CONSTRUCTOR_NAME : decl->name, access_of(decl));
    if (is_constructor)
        add_outer_instance(lowering, member);
    gdj_add_signature(lowering, member, callable);
    gdj_annotate_all(lowering, member, callable);
}

void gdj_lower_java(const Lowering *lowering) {
    JvmClass *view = lowering->view;
    VEC_EACH (item, *gdj_class_members(lowering->class)) {
        const Decl *decl = *item;
        if (decl->kind >= DECL_PROPERTY && decl->kind <= DECL_CONSTRUCTOR)
            lower_member(lowering,
                         decl->kind == DECL_PROPERTY   ? &view->fields
                         : decl->kind == DECL_FUNCTION ? &view->methods
                                                       : &view->constructors,
                         decl);
        if (gdj_decl_has(decl, MOD_PRIMARY))
            VEC_EACH (component, decl->parameters)
                lower_member(lowering, &view->fields, *component);
    }
    if (view->constructors.count == 0 && lowering->class->kind == CLASS_PLAIN) {
        uint32_t access =
            access_of(lowering->class->decl) & (ACCESS_PUBLIC | ACCESS_PROTECTED | ACCESS_PRIVATE);
        add_outer_instance(lowering,
                           gdj_emit_generated(lowering, &view->constructors, CONSTRUCTOR_NAME, access));
    }
}
