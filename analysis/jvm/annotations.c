#include "analysis/jvm/annotations.h"

#include "analysis/jvm/compiled.h"

typedef struct {
    Str name;
    ConstantVec defaults;
    const Type *type;
    bool is_array;
} AnnotationParameter;
typedef VEC(AnnotationParameter) AnnotationParameters;

typedef struct AnnotationSignature {
    AnnotationParameters parameters;
} AnnotationSignature;

static ClassAnnotations *facts_of(Program *program, Class *class) {
    if (class->file)
        gdj_depend(program, &class->file->headers.readers);
    if (!class->headers.annotations)
        class->headers.annotations = NEW(gdj_header_arena(program, class), ClassAnnotations);
    return class->headers.annotations;
}

// Each is `name:Type`, with `...` for an array and `=default`.
static const AnnotationParameters *parameters_of(Program *program, Class *class) {
    ClassAnnotations *facts = facts_of(program, class);
    if (facts->signature)
        return &facts->signature->parameters;
    facts->signature = NEW(program->arena, AnnotationSignature);
    for (Str rest = class->row->parameters; rest.length;) {
        Str item = gdj_library_next_item(&rest);
        AnnotationParameter parameter = {.name = gdj_str_cut(&item, ':')};
        Str type = gdj_str_cut(&item, '=');
        parameter.is_array = gdj_str_ends_with(type, STR("..."));
        type.length -= parameter.is_array ? strlen("...") : 0;
        parameter.type = gdj_resolve_library_type(&(Scope){.program = program}, type);
        if (item.length)
            VEC_PUSH(program->arena, parameter.defaults, gdj_library_constant(program, item, parameter.type));
        VEC_PUSH(program->arena, facts->signature->parameters, parameter);
    }
    return &facts->signature->parameters;
}

static Evaluation start_evaluation(Program *program, ProgramFile *file, const Decl *decl,
                                   const AnnotationUse *use) {
    // A Kotlin class's annotation can see its companion; no annotation can see a parameter.
    const Decl *place = gdj_decl_is_class(decl) || !decl->parent ? decl : decl->parent;
    Evaluation evaluation = {.inference = gdj_start_inference(program, file, place, use->arguments)};
    evaluation.inference.scope.position = use->arguments.start;
    return evaluation;
}

static ExprVec parse_arguments(Program *program, const ProgramFile *file, const AnnotationUse *use) {
    return gdj_parse_arguments(program->scratch, file->unit->language, file->unit->text, use->arguments);
}

static void add_values(const Evaluation *evaluation, Arena *arena, ConstantVec *values, const Expr *expr,
                       const Type *type) {
    bool is_factory =
        expr->kind == EXPR_CALL && gdj_str_is_one_of(expr->left->name, "arrayOf emptyArray Array");
    if (expr->kind != EXPR_ARRAY && !is_factory) {
        Constant value = gdj_convert(gdj_evaluate(evaluation, expr), type);
        if (value.kind != CONSTANT_UNKNOWN &&
            !gdj_constant_has_type(evaluation->inference.scope.program, value, type))
            value = (Constant){
                .kind = CONSTANT_UNKNOWN,
                .text = gdj_intern(evaluation->inference.scope.program, gdj_constant_text(arena, value))};
        VEC_PUSH(arena, *values, value);
        return;
    }
    VEC_EACH (item, expr->items)
        add_values(evaluation, arena, values, *item, type);
}

static void lower_arguments(const Evaluation *evaluation, Arena *arena, JvmAnnotation *annotation,
                            const AnnotationParameters *parameters, const ExprVec *arguments) {
    Program *program = evaluation->inference.scope.program;
    AnnotationArgument *given = NEW_ARRAY(program->scratch, AnnotationArgument, parameters->count);
    VEC(uint32_t) order = {0};
    uint32_t next = 0;
    VEC_EACH (argument, *arguments) {
        if ((*argument)->label.length)
            for (next = 0; next < parameters->count &&
                           !gdj_str_equal(parameters->items[next].name, (*argument)->label);)
                next++;
        if (next >= parameters->count)
            continue;
        if (!given[next].name.length)
            VEC_PUSH(program->scratch, order, next);
        given[next].name = parameters->items[next].name;
        add_values(evaluation, arena, &given[next].values, *argument, parameters->items[next].type);
        next += !parameters->items[next].is_array;
    }
    // Kotlin emits them in the order of the parameters, the others as written.
    bool is_kotlin = gdj_inference_language(&evaluation->inference) == LANGUAGE_KOTLIN;
    for (uint32_t i = 0; i < (is_kotlin ? parameters->count : order.count); i++)
        if (given[is_kotlin ? i : order.items[i]].name.length)
            VEC_PUSH(arena, annotation->arguments, given[is_kotlin ? i : order.items[i]]);
}

static Symbol *resolve(Program *program, ProgramFile *file, const Decl *decl, const AnnotationUse *use) {
    return gdj_resolve_name(&(Scope){.program = program, .file = file, .decl = decl, .is_in_header = true},
                            gdj_annotation_name(use));
}

static Symbol *rival_of_godot_annotation(Program *program, ProgramFile *file, const Decl *decl, Str name) {
    ImportedNames names = gdj_imported_names(&(Scope){.program = program, .file = file, .decl = decl}, name);
    Symbol *godots = NULL, *rival = NULL;
    int rank = RANK_LIMIT;
    VEC_EACH (imported, names) {
        Symbol *symbol =
            imported->rank <= rank ? gdj_class_in(program, imported->owner, imported->name) : NULL;
        if (!symbol)
            continue;
        rank = imported->rank;
        *(gdj_str_is(symbol->parent->full_name, "godot.annotation") ? &godots : &rival) = symbol;
    }
    return godots ? rival : NULL;
}

// These libraries know nothing of Godot, so their annotations carry none of its.
static bool is_from_unrelated_library(const Symbol *symbol) {
    static const char *const packages[] = {"java.",
                                           "javax.",
                                           "jakarta.",
                                           "kotlin.",
                                           "kotlinx.",
                                           "scala.",
                                           "org.jetbrains.annotations.",
                                           "org.intellij.",
                                           "org.jspecify."};
    for (size_t i = 0; symbol && i < COUNT_OF(packages); i++)
        if (gdj_str_starts_with(symbol->full_name, gdj_str(packages[i])))
            return true;
    return false;
}

JvmAnnotation gdj_lower_annotation(Program *program, Arena *arena, ProgramFile *file, const Decl *decl,
                                   const AnnotationUse *use) {
    Symbol *symbol = resolve(program, file, decl, use);
    Class *class = gdj_expanded_class(program, symbol);
    JvmAnnotation annotation = {.written_name = gdj_intern(program, gdj_annotation_name(use)),
                                .span = use->span};
    // Scala's lookup lets the later import win, which its compiler allows only in an inner scope.
    if (!symbol || (file->unit->language == LANGUAGE_SCALA && !decl->parent))
        annotation.rival = rival_of_godot_annotation(program, file, decl, gdj_annotation_name(use));
    // Only Scala's annotations are plain classes. Any other has won by accident, as the engine's Script can.
    if (!class || annotation.rival ||
        (class->kind != CLASS_ANNOTATION && class->language != LANGUAGE_SCALA)) {
        annotation.type = is_from_unrelated_library(symbol) ? symbol : NULL;
        annotation.fate = annotation.type ? FATE_KEPT : FATE_UNRESOLVED;
        return annotation;
    }
    annotation.type = class->symbol;
    annotation.fate = gdj_annotation_traits(program, class).is_source_only ? FATE_SOURCE_ONLY : FATE_KEPT;
    if (class->row && class->row->parameters.length && !gdj_span_is_empty(use->arguments)) {
        Evaluation evaluation = start_evaluation(program, file, decl, use);
        ExprVec arguments = parse_arguments(program, file, use);
        lower_arguments(&evaluation, arena, &annotation, parameters_of(program, class), &arguments);
    }
    return annotation;
}

const JvmAnnotations *gdj_class_annotations(Program *program, Class *class) {
    ClassAnnotations *facts = facts_of(program, class);
    if (facts->has_list)
        return &facts->list;
    facts->has_list = true;
    if (class->row && class->kind == CLASS_ANNOTATION && class->row->value.length) {
        Symbol *carried = gdj_symbol(program, class->row->value);
        VEC_PUSH(program->arena, facts->list,
                 (JvmAnnotation){.type = carried, .written_name = carried->name});
    } else if (class->decl) {
        Memo *previous = gdj_enter(program, &class->file->headers);
        Arena *arena = gdj_memo_arena(&class->file->headers);
        if (class->compiled)
            facts->list =
                gdj_compiled_annotations(program, arena, class, &class->compiled->file->annotations);
        VEC_EACH (use, class->decl->annotations) {
            JvmAnnotation annotation = gdj_lower_annotation(program, arena, class->file, class->decl, use);
            VEC_PUSH(arena, facts->list, annotation);
        }
        gdj_leave(program, previous);
    }
    return &facts->list;
}

const AnnotationUse *gdj_find_annotation(Program *program, ProgramFile *file, const Decl *decl,
                                         const char *name, const char *use_site) {
    VEC_EACH (use, decl->annotations) {
        const Class *class = gdj_str_is(gdj_use_site(use), use_site)
                                 ? gdj_expanded_class(program, resolve(program, file, decl, use))
                                 : NULL;
        if (class && gdj_str_is(class->symbol->full_name, name))
            return use;
    }
    return NULL;
}

Constant gdj_first_argument(Program *program, ProgramFile *file, const Decl *decl, const AnnotationUse *use) {
    Evaluation evaluation = start_evaluation(program, file, decl, use);
    ExprVec arguments = parse_arguments(program, file, use);
    return arguments.count ? gdj_evaluate(&evaluation, arguments.items[0])
                           : (Constant){.kind = CONSTANT_UNKNOWN};
}

bool gdj_names_entry(const ProgramFile *file, const AnnotationUse *use, const char *entries) {
    Tokens tokens = gdj_tokens(NULL, file->unit->language, file->unit->text, use->arguments);
    while (!gdj_at_end(&tokens) && !gdj_at_one_of(&tokens, entries))
        gdj_take(&tokens);
    return !gdj_at_end(&tokens);
}

static const AnnotationUse *find_configuration(Program *program, const Class *class, const char *kotlin,
                                               const char *java) {
    const AnnotationUse *use = gdj_find_annotation(program, class->file, class->decl, kotlin, "");
    return use ? use : gdj_find_annotation(program, class->file, class->decl, java, "");
}

static AnnotationTraits read_traits(Program *program, const Class *class) {
    const AnnotationUse *target =
        find_configuration(program, class, "kotlin.annotation.Target", "java.lang.annotation.Target");
    const AnnotationUse *retention =
        find_configuration(program, class, "kotlin.annotation.Retention", "java.lang.annotation.Retention");
    return (AnnotationTraits){
        .places =
            (!target || gdj_names_entry(class->file, target, "VALUE_PARAMETER PARAMETER") ? PLACE_PARAMETER
                                                                                          : 0) |
            (!target || gdj_names_entry(class->file, target, "PROPERTY") ? PLACE_PROPERTY : 0) |
            (!target || gdj_names_entry(class->file, target, "FIELD") ? PLACE_FIELD : 0),
        .is_source_only = class->kind != CLASS_ANNOTATION ||
                          (retention && gdj_names_entry(class->file, retention, "SOURCE")),
        .is_inherited =
            gdj_find_annotation(program, class->file, class->decl, "java.lang.annotation.Inherited", "")};
}

AnnotationTraits gdj_annotation_traits(Program *program, Class *class) {
    if (!class->decl)
        return (AnnotationTraits){.places = PLACE_PROPERTY | PLACE_FIELD,
                                  .is_source_only = class->kind != CLASS_ANNOTATION ||
                                                    gdj_class_has(class, CLASS_SOURCE_ONLY)};
    ClassAnnotations *facts = facts_of(program, class);
    if (!facts->has_traits) {
        Memo *previous = gdj_enter(program, &class->file->headers);
        facts->traits = class->compiled ? gdj_compiled_traits(class) : read_traits(program, class);
        facts->has_traits = true;
        gdj_leave(program, previous);
    }
    return facts->traits;
}

bool gdj_is_inherited_annotation(Program *program, const JvmAnnotation *annotation) {
    Class *class = annotation->type ? gdj_class(program, annotation->type) : NULL;
    return class && gdj_annotation_traits(program, class).is_inherited;
}

ConstantVec gdj_annotation_values(Program *program, const JvmAnnotation *annotation, const char *parameter) {
    Str name = gdj_str(parameter);
    VEC_EACH (argument, annotation->arguments)
        if (gdj_str_equal(argument->name, name))
            return argument->values;
    Class *class = gdj_class(program, annotation->type);
    if (class && class->row)
        VEC_EACH (declared, *parameters_of(program, class))
            if (gdj_str_equal(declared->name, name))
                return declared->defaults;
    return (ConstantVec){0};
}

Constant gdj_annotation_value(Program *program, const JvmAnnotation *annotation, const char *parameter) {
    ConstantVec values = gdj_annotation_values(program, annotation, parameter);
    return values.count ? values.items[0] : (Constant){.kind = CONSTANT_UNKNOWN, .text = gdj_str(parameter)};
}
