// The types of branches, blocks and lambdas.
#include "analysis/jvm/inference_parts.h"
#include "analysis/jvm/walk.h"

static const Type *infer_branch(Inference inference, const Expr *branch) {
    gdj_enter_branch(&inference, branch);
    return gdj_infer(&inference, branch);
}

const Type *gdj_infer_choice(const Inference *outer, const Expr *expr) {
    Inference inference = *outer;
    gdj_declare_bindings(&inference, expr);
    const Type *joined = known(outer, KNOWN_NOTHING);
    VEC_EACH (item, expr->items) {
        const Type *branch = infer_branch(inference, *item);
        // Scala adapts a whole-number literal to the other branch's kind of number.
        bool adapts = is_scala(outer) && ((joined->flags | branch->flags) & TYPE_INT_LITERAL);
        Known first = gdj_primitive_of(joined), second = gdj_primitive_of(branch);
        joined = adapts && first != second && gdj_is_numeric(first) && gdj_is_numeric(second)
                     ? ((joined->flags & TYPE_INT_LITERAL) ? branch : joined)
                     : gdj_join_types(outer, joined, branch);
    }
    return joined;
}

static const Type *infer_statements(Inference *inference, const Block *block) {
    if (block->is_unreadable)
        return unknown(inference);
    VEC_EACH (statement, block->statements)
        if ((*statement)->kind == EXPR_LOCAL)
            gdj_declare_variable(inference, *statement, unknown(inference));
    return block->statements.count ? gdj_infer(inference, VEC_LAST(block->statements))
                                   : known(inference, KNOWN_UNIT);
}

Block gdj_read_block(const Inference *inference, const Expr *expr) {
    const SourceUnit *unit = inference->scope.file->unit;
    // An inner block is read again for each block around it, so reading costs fuel too.
    enum { BYTES_PER_STEP = 64 };
    if (*inference->fuel >= 0)
        *inference->fuel -= (int)((expr->inside.end - expr->inside.start) / BYTES_PER_STEP);
    if (*inference->fuel < 0)
        return (Block){.is_unreadable = true};
    return gdj_parse_block(program_of(inference)->scratch, unit->language, unit->text, expr->inside);
}

typedef struct {
    Str label;
    const Type *joined;
    uint32_t count;
} Returns;

static void join_return(void *context, const Inference *inference, const Expr *expr, bool is_discarded) {
    (void)is_discarded;
    Returns *returns = context;
    if (expr->kind != EXPR_JUMP || !gdj_str_equal(expr->name, returns->label))
        return;
    returns->count++;
    returns->joined =
        gdj_join_types(inference, returns->joined,
                       expr->left ? gdj_infer(inference, expr->left) : known(inference, KNOWN_UNIT));
}

// Joins `last` with what each `return@label` gives.
static const Type *join_returns(const Inference *outer, const Expr *lambda, const Type *function, Str label,
                                const Type *last) {
    Str text = outer->scope.file->unit->text;
    if (!gdj_str_contains(text_of(outer, lambda->inside), STR("return@")))
        return last;
    Returns returns = {label, last, 0};
    Walk walk = {.visit = join_return, .context = &returns};
    // Any other use of the name may be an inner lambda's label, and then the counts differ.
    Lexer lexer = gdj_lexer(LANGUAGE_KOTLIN, text, lambda->inside);
    for (Token token = gdj_lexer_next(&lexer); token.kind != TOKEN_END; token = gdj_lexer_next(&lexer))
        if (gdj_token_is_name(token) && gdj_str_equal(token.text, label))
            VEC_PUSH(program_of(outer)->scratch, walk.landmarks, token.span.start);
    gdj_walk_lambda(outer, lambda, function, &walk);
    return returns.count == walk.landmarks.count ? returns.joined : unknown(outer);
}

const Type *gdj_infer_lambda(const Inference *outer, const Expr *lambda, const Type *function, Str label) {
    Inference inference = *outer;
    Block block = gdj_read_block(outer, lambda);
    gdj_enter_lambda(&inference, &block, function);
    return join_returns(outer, lambda, function, label, infer_statements(&inference, &block));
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
    const Type *result = infer_statements(&inference, &block);
    if (!expr->is_lambda)
        return result;
    if (gdj_str_contains(text_of(outer, expr->inside), STR("return@")))
        result = unknown(outer);
    VEC_PUSH(program_of(outer)->scratch, parts, settled(outer, result));
    return gdj_numbered_type(program_of(outer), KNOWN_KOTLIN, "Function", parts.count - 1, parts);
}

const Type *gdj_infer_function(const Inference *outer, const Expr *expr) {
    Inference inference = *outer;
    if (!is_scala(outer) || !expr->right)
        return NULL;
    gdj_declare_bindings(&inference, expr);
    TypeVec parts = {0};
    VEC_EACH (parameter, expr->right->items) {
        if (!(*parameter)->type)
            return NULL; // Then the expected type decides even how many there are.
        const Type *type = gdj_resolve_type(&outer->scope, (*parameter)->type);
        gdj_declare(&inference, (*parameter)->name, type);
        VEC_PUSH(program_of(outer)->scratch, parts, type);
    }
    const Type *result = settled(outer, gdj_infer(&inference, expr->left));
    VEC_PUSH(program_of(outer)->scratch, parts, result);
    return gdj_numbered_type(program_of(outer), KNOWN_SCALA, "Function", parts.count - 1, parts);
}
