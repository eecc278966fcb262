#include "analysis/registration/marks.h"

#include "analysis/jvm/releases.h"

enum { MOST_ANNOTATIONS_REACHED = 128 };

void gdj_registration_init(Registration *registration) {
    gdj_use_layers(registration->program, registration->target->library_layers);
    Symbol *package = gdj_symbol(registration->program, STR("godot.annotation"));
    for (Marker marker = 0; marker < MARKER_NONE; marker++)
        if (gdj_marker_name(registration, marker))
            registration->markers[marker] =
                gdj_child(registration->program, package, gdj_str(gdj_marker_name(registration, marker)));
}

static Marker marker_of(const Registration *registration, const Symbol *type) {
    Marker marker = 0;
    while (marker < MARKER_NONE && registration->markers[marker] != type)
        marker++;
    return marker;
}

static bool is_lookalike(const Registration *registration, const Symbol *type) {
    for (Marker marker = 0; marker < MARKER_NONE; marker++)
        if (registration->markers[marker] && gdj_str_equal(registration->markers[marker]->name, type->name))
            return true;
    return false;
}

// True the first time.
static bool visit(Program *program, SymbolVec *visited, Symbol *symbol) {
    VEC_EACH (other, *visited)
        if (*other == symbol)
            return false;
    VEC_PUSH(program->scratch, *visited, symbol);
    return true;
}

// An annotation yet to be followed. `blamed` is set once the scanner has lost the trail.
typedef struct {
    const JvmAnnotation *annotation, *written, *blamed;
    Reason loss;
} Step;

static void note_unevaluated(const Registration *registration, const JvmAnnotation *annotation, Marker marker,
                             Marks *marks) {
    VEC_EACH (argument, annotation->arguments) {
        bool is_list = marker == MARKER_INT_FLAG || gdj_str_is(argument->name, "extensions");
        if (is_list && !gdj_has_trait(registration, TRAIT_KEEPS_HINT_LISTS))
            continue;
        VEC_EACH (value, argument->values)
            if (value->kind == CONSTANT_UNKNOWN)
                marks->unevaluated = value->text;
    }
}

static void note(const Registration *registration, Step step, ReachedList *list, Marks *marks) {
    const JvmAnnotation *annotation = step.annotation;
    Marker marker = marker_of(registration, annotation->type);
    MarkerSet bit = marker == MARKER_NONE ? 0 : MARKER_BIT(marker);
    if (step.blamed) {
        marks->lost |= bit;
        marks->loss = bit ? step.loss : marks->loss;
        marks->lost_name = bit ? step.blamed->written_name : marks->lost_name;
        return;
    }
    marks->effective |= bit;
    marks->direct |= annotation == step.written ? bit : 0;
    if (list->capacity == 0)
        VEC_RESERVE(registration->program->scratch, *list, 4);
    if (bit)
        note_unevaluated(registration, annotation, marker, marks);
    else if (is_lookalike(registration, annotation->type))
        marks->lookalike = annotation->type->full_name;
    VEC_PUSH(registration->program->scratch, *list, (Reached){annotation, step.written, marker});
}

static int compare_values(Arena *arena, const ConstantVec *a, const ConstantVec *b) {
    for (uint32_t i = 0; i < a->count && i < b->count; i++) {
        int order =
            gdj_str_compare(gdj_constant_text(arena, a->items[i]), gdj_constant_text(arena, b->items[i]));
        if (order)
            return order;
    }
    return (int)a->count - (int)b->count;
}

int gdj_compare_annotations(Arena *arena, const JvmAnnotation *a, const JvmAnnotation *b) {
    int order = gdj_str_compare(a->type->full_name, b->type->full_name);
    for (uint32_t i = 0; !order && i < a->arguments.count && i < b->arguments.count; i++) {
        order = gdj_str_compare(a->arguments.items[i].name, b->arguments.items[i].name);
        order = order ? order
                      : compare_values(arena, &a->arguments.items[i].values, &b->arguments.items[i].values);
    }
    return order ? order : (int)a->arguments.count - (int)b->arguments.count;
}

static void sort_from(const Registration *registration, ReachedList *list, uint32_t first) {
    if (!gdj_has_trait(registration, TRAIT_SCANNER_ORDERS_ANNOTATIONS))
        return;
    for (uint32_t i = first + 1; i < list->count; i++) {
        Reached moved = list->items[i];
        uint32_t at = i;
        for (; at > first && gdj_compare_annotations(registration->program->scratch,
                                                     list->items[at - 1].annotation, moved.annotation) > 0;
             at--)
            list->items[at] = list->items[at - 1];
        list->items[at] = moved;
    }
}

void gdj_reach(const Registration *registration, const JvmAnnotations *annotations, ReachedList *list,
               Marks *marks) {
    Program *program = registration->program;
    uint32_t first = list->count;
    enum { USUAL_STEPS = 8 };
    Step first_steps[USUAL_STEPS];
    Symbol *first_visited[USUAL_STEPS];
    VEC(Step) steps = {first_steps, 0, USUAL_STEPS};
    SymbolVec visited[2] = {{first_visited, 0, USUAL_STEPS}}; // On the scanner's trail, and off it.
    VEC_EACH (annotation, *annotations)
        VEC_PUSH(program->scratch, steps, (Step){.annotation = annotation, .written = annotation});
    for (uint32_t i = 0; i < steps.count; i++) {
        Step step = steps.items[i];
        if (i == MOST_ANNOTATIONS_REACHED) {
            marks->unresolved = step.written->written_name;
            break;
        }
        AnnotationFate fate = step.annotation->fate;
        if (fate == FATE_UNRESOLVED) {
            marks->unresolved = step.blamed ? marks->unresolved : step.annotation->written_name;
            if (step.annotation->rival && step.annotation == step.written)
                marks->rival = step.annotation->rival->full_name;
            continue;
        }
        if (fate != FATE_KEPT && !step.blamed)
            step = (Step){step.annotation, step.written, step.annotation,
                          fate == FATE_SOURCE_ONLY ? REASON_ANNOTATION_NOT_RETAINED
                                                   : REASON_ANNOTATION_ON_PARAMETER};
        note(registration, step, list, marks);
        Class *class = gdj_class(program, step.annotation->type);
        if (class && gdj_class_has(class, CLASS_HIDDEN) && !step.blamed)
            step = (Step){step.annotation, step.written, step.annotation, REASON_ANNOTATION_NOT_PUBLIC};
        if (class && visit(program, &visited[step.blamed != NULL], class->symbol))
            VEC_EACH (carried, *gdj_class_annotations(program, class))
                VEC_PUSH(program->scratch, steps, (Step){carried, step.written, step.blamed, step.loss});
    }
    sort_from(registration, list, first);
}

void gdj_reach_inherited(const Registration *registration, Class *class, ReachedList *list, Marks *marks) {
    Program *program = registration->program;
    JvmAnnotations inherited = {0};
    while (gdj_is_user_class(class = gdj_superclass(program, class)))
        VEC_EACH (annotation, *gdj_class_annotations(program, class))
            if (gdj_is_inherited_annotation(program, annotation))
                VEC_PUSH(program->scratch, inherited, *annotation);
    gdj_reach(registration, &inherited, list, marks);
}

// Inferred and Automatic look through each annotation in turn, depth first, although the list is already
// flat.
static const Reached *find_expanding(const Registration *registration, const ReachedList *list, Marker marker,
                                     SymbolVec *visited) {
    Program *program = registration->program;
    VEC_EACH (reached, *list) {
        if (reached->marker == marker)
            return reached;
        Class *class = gdj_class(program, reached->annotation->type);
        if (!gdj_is_user_class(class) || gdj_class_has(class, CLASS_HIDDEN) || gdj_is_too_deep(program) ||
            !visit(program, visited, class->symbol))
            continue;
        ReachedList carried = {0};
        gdj_reach(registration, gdj_class_annotations(program, class), &carried, &(Marks){0});
        program->depth++;
        Reached *found = (Reached *)find_expanding(registration, &carried, marker, visited);
        program->depth--;
        if (found) {
            found->written = reached->written;
            return found;
        }
    }
    return NULL;
}

const Reached *gdj_winner(const Registration *registration, const ReachedList *list, Marker marker,
                          Mode mode) {
    const Reached *first = NULL;
    uint32_t count = 0;
    VEC_EACH (reached, *list)
        if (reached->marker == marker && count++ == 0)
            first = reached;
    if (count < 2 || mode == MODE_EXPLICIT || !gdj_has_trait(registration, TRAIT_SCANNER_ORDERS_ANNOTATIONS))
        return first;
    return find_expanding(registration, list, marker, &(SymbolVec){0});
}

MarkerSet gdj_selecting_markers(const Registration *registration, const Marks *marks, Mode mode) {
    return mode == MODE_EXPLICIT && !gdj_has_trait(registration, TRAIT_EXPLICIT_FOLLOWS_META)
               ? marks->direct
               : marks->effective;
}
