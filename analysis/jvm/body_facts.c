#include "analysis/jvm/body_facts.h"

#include "analysis/jvm/copies.h"
#include "analysis/jvm/godot_names.h"
#include "analysis/jvm/walk.h"

static void visit(void *context, const Inference *inference, const Expr *expr, bool is_discarded) {
    BodyFacts *facts = context;
    BodyFact fact;
    if (gdj_find_lost_write(inference, expr, is_discarded, &fact) ||
        gdj_find_named_call(inference, expr, &fact) || gdj_find_signal_name(inference, expr, &fact))
        VEC_PUSH(inference->scope.program->scratch, *facts, fact);
}

static void read_code(Program *program, ProgramFile *file, const Decl *decl, BodyFacts *facts) {
    static const LandmarkFilter filter = {gdj_may_take_name, gdj_may_mutate, gdj_is_component_name};
    if (!decl || gdj_decl_has(decl, MOD_DAMAGED) || decl->kind == DECL_ENUM_ENTRY)
        return;
    Span code = gdj_span_is_empty(decl->body) ? decl->value : decl->body;
    Walk walk = {gdj_find_landmarks(program->scratch, file->unit->text, code, &filter), visit, facts};
    if (walk.landmarks.count)
        gdj_walk(program, file, decl, code, &walk);
}

BodyFacts gdj_body_facts(Program *program, Class *class) {
    BodyFacts facts = {0};
    // A local class sees the locals around it, which are not known here.
    if (gdj_class_has(class, CLASS_LOCAL | CLASS_DAMAGED))
        return facts;
    VEC_EACH (member, *gdj_class_members(class)) {
        read_code(program, class->file, *member, &facts);
        read_code(program, class->file, (*member)->getter, &facts);
        read_code(program, class->file, (*member)->setter, &facts);
    }
    return facts;
}

const BodyFact *gdj_body_fact_at(Program *program, ProgramFile *file, Span span) {
    VEC_EACH (class, file->classes) {
        const Decl *decl = (*class)->decl;
        if (decl && (decl->span.start > span.start || decl->span.end < span.end))
            continue;
        BodyFacts facts = gdj_body_facts(program, *class);
        VEC_EACH (fact, facts)
            if (fact->span.start == span.start && fact->span.end == span.end)
                return fact;
    }
    return NULL;
}
