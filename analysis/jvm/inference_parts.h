// What the files that infer and walk expressions share. Private to analysis/jvm.
#ifndef GDJ_INFERENCE_PARTS_H
#define GDJ_INFERENCE_PARTS_H
#include "analysis/jvm/inference.h"

static inline Program *program_of(const Inference *inference) {
    return inference->scope.program;
}

static inline Str text_of(const Inference *inference, Span span) {
    return gdj_span_text(inference->scope.file->unit->text, span);
}

static inline bool is_scala(const Inference *inference) {
    return gdj_inference_language(inference) == LANGUAGE_SCALA;
}

static inline const Type *known(const Inference *inference, Known id) {
    return gdj_known_type(program_of(inference), id);
}

// gdj_infer names the expression.
static inline const Type *unknown(const Inference *inference) {
    return gdj_unknown_type(program_of(inference), STR(""));
}

static inline const Type *settled(const Inference *inference, const Type *type) {
    return gdj_with_flags(program_of(inference), type, 0, TYPE_INT_LITERAL);
}

// locals.c
// With no name, a lambda's receiver.
void gdj_declare(Inference *inference, Str name, const Type *type);
// `given` is its type if it has neither a written one nor a value.
void gdj_declare_variable(Inference *inference, const Expr *local, const Type *given);
void gdj_declare_bindings(Inference *inference, const Expr *owner);
// Declares what a Kotlin lambda is given when it is passed as `function`.
void gdj_enter_lambda(Inference *inference, const Block *block, const Type *function);
// Applies the smart cast that leads to `branch`, if any.
void gdj_enter_branch(Inference *inference, const Expr *branch);
// The type of a local or a parameter; NULL if there is none of that name.
const Type *gdj_local_named(const Inference *inference, Str name);
// NULL for a parameter, too.
Local *gdj_find_local(const Inference *inference, Str name);

// smart_casts.c
// Whether Kotlin may have smart cast what `use` depends on.
bool gdj_may_be_narrowed(const Inference *inference, const Expr *use);

// member_access.c. A NULL type means that nothing was found.
Meaning gdj_meaning_of_name(const Inference *inference, const Expr *expr);
Meaning gdj_meaning_of_member(const Inference *inference, const Expr *member);
Meaning gdj_meaning_of_call(const Inference *inference, const Expr *call);
// The function type that `call` takes its lambda argument `index` as. NULL unless that is certain.
const Type *gdj_expected_function(const Inference *inference, const Expr *call, uint32_t index);
const Type *gdj_call_on(const Inference *inference, const Type *receiver, Str name, ExprVec arguments);
const Type *gdj_infer_new(const Inference *inference, const Expr *expr);
const Type *gdj_infer_this(const Inference *inference, const Expr *expr);
const Type *gdj_infer_reference(const Inference *inference, const Expr *expr);

// operators.c
const Type *gdj_infer_unary(const Inference *inference, const Expr *expr);
const Type *gdj_infer_binary(const Inference *inference, const Expr *expr);

// blocks.c
Block gdj_read_block(const Inference *inference, const Expr *expr);
const Type *gdj_infer_choice(const Inference *outer, const Expr *expr);
const Type *gdj_infer_function(const Inference *outer, const Expr *expr);
const Type *gdj_infer_block(const Inference *outer, const Expr *expr);
#endif
