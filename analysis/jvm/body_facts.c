#include "analysis/jvm/body_facts.h"

#include "analysis/jvm/copies.h"
#include "analysis/jvm/godot_names.h"
#include "analysis/jvm/walk.h"

// A fix reads the code around its finding again, so one body must not give any number of them.
enum { MOST_FACTS_PER_BODY = 200 };

typedef struct {
    Program *program;
    ProgramFile *file;
    const uint32_t *place; // If set, the only offset of interest.
    BodyFacts facts;
    uint32_t limit;
} Search;

static void visit(void *context, const Inference *inference, const Expr *expr, bool is_discarded) {
    Search *search = context;
    BodyFact fact;
    if (search->facts.count < search->limit &&
        (gdj_find_lost_write(inference, expr, is_discarded, &fact) ||
         gdj_find_named_call(inference, expr, &fact) || gdj_find_signal_name(inference, expr, &fact)))
        VEC_PUSH(search->program->scratch, search->facts, fact);
}

static void read_code(Search *search, const Decl *decl) {
    static const LandmarkFilter filter = {gdj_may_take_name, gdj_may_mutate, gdj_is_component_name};
    if (gdj_decl_has(decl, MOD_DAMAGED) || decl->kind == DECL_ENUM_ENTRY)
        return;
    Span code = decl->code;
    Walk walk = {.visit = visit, .context = search};
    if (search->place)
        VEC_PUSH(search->program->scratch, walk.landmarks, *search->place);
    else
        walk.landmarks =
            gdj_find_landmarks(search->program->scratch, search->file->unit->text, code, &filter);
    search->limit = search->facts.count + MOST_FACTS_PER_BODY;
    if (gdj_has_offset_in(&walk.landmarks, code))
        gdj_walk(search->program, search->file, decl, code, &walk);
}

static void read_class(Search *search, const Class *class) {
    // A local class sees the locals around it, which are not known here.
    if (gdj_class_has(class, CLASS_LOCAL | CLASS_DAMAGED))
        return;
    VEC_EACH (member, *gdj_class_members(class)) {
        read_code(search, *member);
        if ((*member)->extras->getter)
            read_code(search, (*member)->extras->getter);
        if ((*member)->extras->setter)
            read_code(search, (*member)->extras->setter);
    }
}

BodyFacts gdj_body_facts(Program *program, Class *class) {
    Search search = {.program = program, .file = class->file};
    read_class(&search, class);
    return search.facts;
}

BodyFacts gdj_facts_in_body(Program *program, ProgramFile *file, const Decl *decl) {
    Search search = {.program = program, .file = file};
    read_code(&search, decl);
    return search.facts;
}

const BodyFact *gdj_body_fact_at(Program *program, ProgramFile *file, const Decl *decl, Span span) {
    Search search = {.program = program, .file = file, .place = &span.start};
    read_code(&search, decl);
    VEC_EACH (fact, search.facts)
        if (fact->span.start == span.start && fact->span.end == span.end)
            return fact;
    return NULL;
}
