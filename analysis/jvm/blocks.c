// The types of branches, blocks and lambdas.
#include "analysis/jvm/inference_parts.h"

static const Type *infer_branch(Inference inference, const Expr *branch) {
    gdj_enter_branch(&inference, branch);
    return gdj_infer(&inference, branch);
}

const Type *gdj_infer_choice(const Inference *outer, const Expr *expr) {
    Program *program = program_of(outer);
    Inference inference = *outer;
    gdj_declare_bindings(&inference, expr);
    const Type *joined = known(outer, KNOWN_NOTHING);
    VEC_EACH (item, expr->items) {
        const Type *branch = infer_branch(inference, *item);
        // Scala adapts a whole-number literal to the other branch's kind of number.
        bool adapts = is_scala(outer) && ((joined->flags | branch->flags) & TYPE_INT_LITERAL);
        Known first = gdj_primitive_of(program, joined), second = gdj_primitive_of(program, branch);
        joined = adapts && first != second && gdj_is_numeric(first) && gdj_is_numeric(second)
                     ? ((joined->flags & TYPE_INT_LITERAL) ? branch : joined)
                     : gdj_join_types(outer, joined, branch);
    }
    return joined;
}

static const Type *infer_statements(Inference *inference, const Block *block, Span inside) {
    if (block->is_unreadable || gdj_str_contains(text_of(inference, inside), STR("return@")))
        return unknown(inference);
    VEC_EACH (statement, block->statements)
        if ((*statement)->kind == EXPR_LOCAL)
            gdj_declare_variable(inference, *statement, unknown(inference));
    return block->statements.count ? gdj_infer(inference, VEC_LAST(block->statements))
                                   : known(inference, KNOWN_UNIT);
}

Block gdj_read_block(const Inference *inference, const Expr *expr) {
    const SourceUnit *unit = inference->scope.file->unit;
    return gdj_parse_block(program_of(inference)->scratch, unit->language, unit->text, expr->inside);
}

const Type *gdj_infer_lambda(const Inference *outer, const Expr *lambda, const Type *function) {
    Inference inference = *outer;
    Block block = gdj_read_block(outer, lambda);
    gdj_enter_lambda(&inference, &block, function);
    return infer_statements(&inference, &block, lambda->inside);
}

const Type *gdj_infer_block(const Inference *outer, const Expr *expr) {
    Inference inference = *outer;
    Block block = gdj_read_block(outer, expr);
    TypeVec parts = {0};
    VEC_EACH (parameter, block.parameters) {
        gdj_declare_variable(&inference, *parameter, unknown(outer));
        const Type *type =
            (*parameter)->type ? gdj_resolve_type(&outer->scope, (*parameter)->type) : unknown(outer);
        VEC_PUSH(program_of(outer)->scratch, parts, type);
    }
    const Type *result = infer_statements(&inference, &block, expr->inside);
    if (!expr->is_lambda)
        return result;
    VEC_PUSH(program_of(outer)->scratch, parts, settled(outer, result));
    return gdj_numbered_type(program_of(outer), KNOWN_KOTLIN, "Function", parts.count - 1, parts);
}
