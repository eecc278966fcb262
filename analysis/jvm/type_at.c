#include "analysis/jvm/type_at.h"

#include "analysis/jvm/inference_parts.h"
#include "analysis/jvm/walk.h"

typedef struct {
    Inference inference;
    Expr expr;
} Innermost;

static void visit(void *context, const Inference *inference, const Expr *expr, bool is_discarded) {
    (void)is_discarded;
    *(Innermost *)context = (Innermost){*inference, *expr};
}

static const Decl *declaration_around(const SourceUnit *unit, uint32_t offset) {
    const Decl *found = NULL;
    VEC_EACH (decl, unit->all)
        if ((*decl)->span.start <= offset && offset <= (*decl)->span.end && (*decl)->kind != DECL_PARAMETER)
            found = *decl;
    return found;
}

static Inference inference_at(Program *program, ProgramFile *file, const Decl *decl, uint32_t offset) {
    Span code = decl->code;
    Innermost innermost = {.inference = gdj_start_inference(program, file, decl, code)};
    Walk walk = {.visit = visit, .context = &innermost};
    VEC_PUSH(program->scratch, walk.landmarks, offset);
    if (gdj_has_offset_in(&walk.landmarks, code))
        gdj_walk(program, file, decl, code, &walk);
    // A walk ends at the block whose statement is unfinished, but the locals before that still count.
    if (innermost.expr.kind == EXPR_BLOCK)
        VEC_EACH (statement, gdj_read_block(&innermost.inference, &innermost.expr).statements)
            if ((*statement)->kind == EXPR_LOCAL && (*statement)->span.end <= offset)
                gdj_declare_variable(&innermost.inference, *statement, unknown(&innermost.inference));
    return innermost.inference;
}

Class *gdj_class_at(Program *program, ProgramFile *file, Span span) {
    const SourceUnit *unit = file->unit;
    const Decl *decl = declaration_around(unit, span.start);
    if (!decl)
        return NULL;
    Inference inference = inference_at(program, file, decl, span.start);
    if (!gdj_span_is_empty(span)) {
        const Expr *expr = gdj_parse_expression(program->scratch, unit->language, unit->text, span);
        return gdj_class_of(program, gdj_infer(&inference, expr));
    }
    VEC_EACH (receiver, gdj_implicit_receivers(&inference))
        if (*receiver && gdj_as_ancestor(program, *receiver, gdj_symbol(program, STR("godot.api.Object"))))
            return gdj_class_of(program, *receiver);
    return NULL;
}
