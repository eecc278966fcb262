#include "analysis/jvm/walk.h"

#include "analysis/jvm/inference_parts.h"

static void walk_expr(const Walk *walk, Inference inference, const Expr *expr, bool is_discarded);

// A local is in scope for what follows it.
static void walk_statement(const Walk *walk, Inference *inference, const Expr *expr, bool is_discarded) {
    walk_expr(walk, *inference, expr, is_discarded);
    if (expr->kind == EXPR_LOCAL)
        gdj_declare_variable(inference, expr, unknown(inference));
}

// `function` is what a Kotlin lambda is passed as; NULL if that is not known.
static void walk_block(const Walk *walk, Inference inference, const Expr *expr, const Type *function,
                       bool is_discarded) {
    Block block = gdj_read_block(&inference, expr);
    // A Scala def that we did not get to is in scope in all of its block.
    if (block.is_unreadable && is_scala(&inference))
        return;
    if (expr->is_lambda && !function) {
        const Type *anything = unknown(&inference), *parts[] = {anything, anything, anything};
        function =
            gdj_numbered_type(program_of(&inference), KNOWN_KOTLIN, "Function", 2, (TypeVec){parts, 3, 3});
        function = gdj_with_flags(program_of(&inference), function, TYPE_HAS_RECEIVER, 0);
    }
    if (function)
        gdj_enter_lambda(&inference, &block, function);
    VEC_EACH (item, block.statements) {
        bool is_result = *item == VEC_LAST(block.statements) && !block.is_unreadable;
        walk_statement(walk, &inference, *item, !is_result || (is_discarded && !expr->is_lambda));
    }
}

static void walk_arguments(const Walk *walk, Inference inference, const Expr *call) {
    for (uint32_t i = 0; i < call->items.count; i++) {
        const Expr *argument = call->items.items[i];
        if (!argument->is_lambda)
            walk_expr(walk, inference, argument, false);
        else if (gdj_has_offset_in(&walk->landmarks, argument->span))
            walk_block(walk, inference, argument, gdj_expected_function(&inference, call, i), false);
    }
}

static void walk_parts(const Walk *walk, Inference inference, const Expr *expr, bool is_discarded) {
    Inference outer = inference;
    gdj_declare_bindings(&inference, expr);
    walk_expr(walk, expr->kind == EXPR_CHOICE ? outer : inference, expr->left, false);
    if (expr->kind == EXPR_CALL)
        walk_arguments(walk, inference, expr);
    else
        VEC_EACH (item, expr->items)
            walk_statement(walk, &inference, *item,
                           is_discarded && expr->kind != EXPR_NEW && expr->kind != EXPR_INDEX);
    walk_expr(walk, inference, expr->right, false);
}

static void walk_expr(const Walk *walk, Inference inference, const Expr *expr, bool is_discarded) {
    Program *program = program_of(&inference);
    if (!expr || expr->kind == EXPR_UNREADABLE || !gdj_has_offset_in(&walk->landmarks, expr->span) ||
        gdj_is_too_deep(program) || *inference.fuel < 0)
        return;
    program->depth++;
    gdj_enter_branch(&inference, expr);
    walk->visit(walk->context, &inference, expr, is_discarded);
    if (expr->kind == EXPR_BLOCK)
        walk_block(walk, inference, expr, NULL, is_discarded);
    else
        walk_parts(walk, inference, expr, is_discarded);
    program->depth--;
}

void gdj_walk_lambda(const Inference *inference, const Expr *lambda, const Type *function, const Walk *walk) {
    walk_block(walk, *inference, lambda, function, false);
}

void gdj_walk(Program *program, ProgramFile *file, const Decl *decl, Span code, const Walk *walk) {
    const SourceUnit *unit = file->unit;
    Expr body = {.kind = EXPR_BLOCK, .span = code, .inside = {code.start + 1, code.end - 1}};
    bool is_body = code.start == gdj_body_of(decl).start && code.end - code.start >= 2;
    walk_expr(walk, gdj_start_inference(program, file, decl, code),
              is_body ? &body : gdj_parse_expression(program->scratch, unit->language, unit->text, code),
              is_body);
}
