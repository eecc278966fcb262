#include "analysis/rules/named_calls.h"

#include "analysis/registration/exposure.h"

typedef struct {
    const Registration *registration;
    Program *program;
    Mode mode;
    const NamedCall *call;
    Str name;            // As Godot gets it.
    Map *engine_answers; // `bool *` by class: whether it has that method. Thousands of heirs may ask.
} Lookup;

static CallVerdict better(CallVerdict a, CallVerdict b) {
    return b.outcome > a.outcome ? b : a;
}

static void list_under(Arena *arena, Map *index, Str name, Member *member) {
    MapEntry *entry = gdj_map_entry(arena, index, gdj_snake_case(arena, name));
    Members *namesakes = entry->value = entry->value ? entry->value : NEW(arena, Members);
    VEC_PUSH(arena, *namesakes, member);
}

Members gdj_members_called(const Registration *registration, Class *class, Str godot_name) {
    const Model *model = gdj_model(registration, class);
    if (!class->members.by_godot_name) {
        Arena *arena = gdj_memo_arena(&class->file->members);
        Map *index = class->members.by_godot_name = NEW(arena, Map);
        VEC_EACH (member, model->members) {
            list_under(arena, index, (*member)->name, *member);
            if (!gdj_str_equal((*member)->name, (*member)->source.name))
                list_under(arena, index, (*member)->source.name, *member);
        }
    }
    const Members *namesakes = gdj_map_get(class->members.by_godot_name, godot_name);
    return namesakes ? *namesakes : (Members){0};
}

static CallOutcome outcome_for(const Lookup *lookup, const Member *function) {
    Verdict verdict = function->verdicts[lookup->mode];
    if (gdj_outcome(verdict) == OUTCOME_UNKNOWN)
        return CALL_MAY_WORK;
    if (!gdj_is_selected(verdict) || gdj_is_handler(function))
        return CALL_UNREGISTERED;
    if (!lookup->call->is_rpc || function->marks.unresolved.length)
        return CALL_MAY_WORK;
    Rpc rpc = gdj_rpc(lookup->registration, function, lookup->mode);
    return !rpc.is_present                    ? CALL_WITHOUT_RPC
           : gdj_str_is(rpc.mode, "DISABLED") ? CALL_DISABLED_RPC
                                              : CALL_MAY_WORK;
}

static CallVerdict find_in_class(const Lookup *lookup, Class *class, Str name) {
    CallVerdict best = {.outcome = CALL_NO_FUNCTION};
    if (gdj_class_has(class, CLASS_DAMAGED) || (class->decl && class->file->unit->errors.count))
        return (CallVerdict){.outcome = CALL_MAY_WORK};
    // A name that the compiler changes has a finding of its own, so either will do.
    VEC_EACH (member, name.length ? gdj_members_called(lookup->registration, class, name) : (Members){0})
        if ((*member)->kind == KIND_FUNCTION)
            best = better(best, (CallVerdict){outcome_for(lookup, *member), {class, *member}});
    return best;
}

// The bindings place capitals in their own way, as in `get2dPosition`, so only letters and digits count.
static bool has_same_letters(Str snake, Str camel) {
    size_t at = 0;
    for (size_t i = 0; i < snake.length; i++) {
        if (snake.data[i] == '_' && i > 0)
            continue;
        if (at == camel.length || (snake.data[i] | 0x20) != (camel.data[at++] | 0x20))
            return false;
    }
    return at == camel.length;
}

static bool declares_method(const Lookup *lookup, Symbol *class) {
    MapEntry *entry = gdj_map_entry(lookup->program->scratch, lookup->engine_answers, class->full_name);
    if (entry->value)
        return *(bool *)entry->value;
    bool *answer = entry->value = NEW(lookup->program->scratch, bool);
    Str rows = gdj_library_rows(lookup->program, class);
    for (LibraryRow row; !*answer && gdj_library_next_row(&rows, &row);)
        *answer = has_same_letters(lookup->name, row.name) && gdj_str_is(row.kind, "fun");
    return *answer;
}

// `name` is the lookup's, or that in snake case.
static bool is_engine_method(const Lookup *lookup, Class *class, Str name) {
    VEC_EACH_VALUE (ancestor, gdj_ancestors(lookup->program, gdj_self_type(lookup->program, class)))
        if (!gdj_is_user_class(gdj_class_of(lookup->program, ancestor)) &&
            declares_method(lookup, ancestor->symbol))
            return true;
    return gdj_str_is(name, "get_class"); // The bindings have to rename it.
}

static CallVerdict find_in_script(const Lookup *lookup, Class *class, Str name) {
    CallVerdict best = find_in_class(lookup, class, name);
    ClassVec family = best.outcome == CALL_MAY_WORK ? (ClassVec){0} : gdj_family(lookup->program, class);
    VEC_EACH (relative, family)
        best = better(best, find_in_class(lookup, *relative, name));
    return best;
}

static bool is_fully_known(Program *program, Class *class) {
    const ClassHeader *header = gdj_header(program, class);
    Class *base = header->library_ancestor ? gdj_class(program, header->library_ancestor) : NULL;
    return !header->unknown_supertype && base && gdj_class_has(base, CLASS_GODOT_BASE);
}

// For a name that the script has no function for.
static CallOutcome outcome_without_function(const Lookup *lookup, Class *class) {
    Str snake = gdj_snake_case(lookup->program->scratch, lookup->name);
    if (!gdj_str_equal(snake, lookup->name))
        return find_in_script(lookup, class, snake).outcome != CALL_NO_FUNCTION ||
                       is_engine_method(lookup, class, snake)
                   ? CALL_MISSPELLED
                   : CALL_NO_FUNCTION;
    // The engine has private methods that the bindings leave out, and a script with `_get` makes up names.
    bool is_open = gdj_str_starts_with(snake, STR("_")) ||
                   find_in_script(lookup, class, STR("_get")).outcome != CALL_NO_FUNCTION;
    return is_open || is_engine_method(lookup, class, snake) ? CALL_MAY_WORK : CALL_NO_FUNCTION;
}

// For an object of exactly this class.
static CallVerdict judge_class(const Lookup *lookup, Class *class) {
    Outcome script = gdj_outcome(gdj_script(lookup->registration, class)->verdicts[lookup->mode]);
    if (script == OUTCOME_UNKNOWN || !is_fully_known(lookup->program, class))
        return (CallVerdict){.outcome = CALL_MAY_WORK};
    CallVerdict verdict = find_in_script(lookup, class, lookup->name);
    if (verdict.outcome == CALL_NO_FUNCTION)
        return (CallVerdict){.outcome = outcome_without_function(lookup, class)};
    // A function that is not registered leaves the engine's of that name in place.
    bool falls_through = script != OUTCOME_SELECTED || verdict.outcome == CALL_UNREGISTERED;
    if (falls_through && lookup->name.data[0] != '_' && is_engine_method(lookup, class, lookup->name))
        return (CallVerdict){.outcome = CALL_MAY_WORK};
    return script == OUTCOME_SELECTED ? verdict : (CallVerdict){.outcome = CALL_NO_SCRIPT};
}

typedef struct {
    const Lookup *lookup;
    CallVerdict best;
    Str best_heir; // Of equal outcomes the receiver's counts, and then the first by name.
    bool has_instances;
} Poll;

static bool ask_heir(void *context, Class *heir) {
    Poll *poll = context;
    poll->has_instances |= !gdj_class_has(heir, CLASS_ABSTRACT);
    CallVerdict verdict = judge_class(poll->lookup, heir);
    if (verdict.outcome > poll->best.outcome ||
        (verdict.outcome == poll->best.outcome &&
         gdj_str_compare(heir->symbol->full_name, poll->best_heir) < 0)) {
        poll->best = verdict;
        poll->best_heir = heir->symbol->full_name;
    }
    return poll->best.outcome != CALL_MAY_WORK;
}

CallVerdict gdj_judge_call(const Registration *registration, const Roster *roster, const NamedCall *call) {
    Program *program = registration->program;
    Lookup lookup = {registration,
                     program,
                     roster->mode,
                     call,
                     call->is_converted ? gdj_snake_case(program->scratch, call->name) : call->name,
                     &(Map){0}};
    Poll poll = {&lookup, judge_class(&lookup, call->receiver), STR(""),
                 !gdj_class_has(call->receiver, CLASS_ABSTRACT)};
    if (poll.best.outcome != CALL_MAY_WORK)
        gdj_visit_descendants(program, roster, call->receiver, ask_heir, &poll);
    // Without instances here, it is meant for subclasses elsewhere.
    bool is_expected = call->is_guarded && (call->is_rpc || poll.best.outcome == CALL_NO_FUNCTION);
    return poll.has_instances && !is_expected ? poll.best : (CallVerdict){.outcome = CALL_MAY_WORK};
}
