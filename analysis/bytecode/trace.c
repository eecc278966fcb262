// Every value takes one place on the stack, since nothing here moves half of a long or a double.
#include "analysis/bytecode/trace.h"

#include "analysis/bytecode/bytes.h"
#include "analysis/bytecode/opcodes.h"

enum { STACK_SLOTS = 64, LOCAL_SLOTS = 256, LONGEST_ARRAY = 256, LONGEST_CODE = 65535 };

static const Term unknown = {.kind = TERM_UNKNOWN};

// Anything that is not understood makes `code` fail.
typedef struct {
    Arena *arena;
    const ClassFile *file;
    Bytes code;
    Term *locals[LOCAL_SLOTS], *stack[STACK_SLOTS];
    uint32_t height;
    Trace trace;
} Tracer;

const Term *gdj_term_item(const Term *term, uint32_t index) {
    return index < term->items.count && term->items.items[index] ? term->items.items[index] : &unknown;
}

bool gdj_is_call(const Term *term, const char *owner, const char *name) {
    return term->kind == TERM_CALL && gdj_str_is(term->member.name, name) &&
           gdj_str_is(term->member.owner, owner);
}

static Term *new_term(Tracer *tracer, TermKind kind) {
    Term *term = NEW(tracer->arena, Term);
    term->kind = kind;
    return term;
}

static Term *push(Tracer *tracer, Term *term) {
    if (tracer->height == STACK_SLOTS)
        gdj_bytes_fail(&tracer->code);
    else
        tracer->stack[tracer->height++] = term;
    return term;
}

static Term *push_new(Tracer *tracer, TermKind kind) {
    return push(tracer, new_term(tracer, kind));
}

static Term *pop(Tracer *tracer) {
    if (tracer->height)
        return tracer->stack[--tracer->height];
    gdj_bytes_fail(&tracer->code);
    return new_term(tracer, TERM_UNKNOWN);
}

static uint32_t take(Tracer *tracer, size_t size) {
    return gdj_bytes_number(&tracer->code, size);
}

static void reserve_items(Tracer *tracer, Term *term, uint32_t count) {
    term->items = (Terms){NEW_ARRAY(tracer->arena, const Term *, count), count, count};
}

static void push_constant(Tracer *tracer, uint32_t index) {
    Element constant = gdj_pool_constant(tracer->file, index);
    Term *term = push_new(tracer, constant.tag == 's'                          ? TERM_STRING
                                  : constant.tag == 'c'                        ? TERM_CLASS
                                  : constant.tag == 'I' || constant.tag == 'J' ? TERM_NUMBER
                                                                               : TERM_UNKNOWN);
    term->number = constant.integer;
    term->text = constant.text;
}

static void load(Tracer *tracer, uint32_t slot) {
    if (!tracer->locals[slot]) {
        tracer->locals[slot] = new_term(tracer, TERM_PARAMETER);
        tracer->locals[slot]->number = slot;
    }
    push(tracer, tracer->locals[slot]);
}

// The operations from OP_ACONST_NULL to OP_ALOAD_3.
static void push_operand(Tracer *tracer, uint32_t operation) {
    if (operation >= OP_ILOAD)
        load(tracer, operation >= OP_ILOAD_0 ? (operation - OP_ILOAD_0) % 4 : take(tracer, 1));
    else if (operation >= OP_LDC)
        push_constant(tracer, take(tracer, operation == OP_LDC ? 1 : 2));
    else if (operation >= OP_BIPUSH)
        push_new(tracer, TERM_NUMBER)->number =
            operation == OP_BIPUSH ? (int64_t)(int8_t)take(tracer, 1) : (int16_t)take(tracer, 2);
    else if (operation >= OP_ICONST_M1 && operation <= OP_ICONST_5)
        push_new(tracer, TERM_NUMBER)->number = (int)operation - OP_ICONST_0;
    else
        push_new(tracer, operation == OP_ACONST_NULL ? TERM_NULL : TERM_UNKNOWN);
}

static uint32_t parameter_count(Str descriptor) {
    uint32_t count = 0;
    for (size_t at = 1; at < descriptor.length && descriptor.data[at] != ')'; at++) {
        const char *end =
            descriptor.data[at] == 'L' ? memchr(descriptor.data + at, ';', descriptor.length - at) : NULL;
        count += descriptor.data[at] != '[';
        at = end ? (size_t)(end - descriptor.data) : at;
    }
    return count;
}

static void invoke(Tracer *tracer, uint32_t operation) {
    MemberReference method = gdj_pool_member(tracer->file, take(tracer, 2));
    take(tracer, operation >= OP_INVOKEINTERFACE ? 2 : 0);
    uint32_t count = parameter_count(method.descriptor);
    if (method.name.length == 0 || count > tracer->height) {
        gdj_bytes_fail(&tracer->code);
        return;
    }
    Term call = {.kind = TERM_CALL, .member = method};
    reserve_items(tracer, &call, count);
    while (count > 0)
        call.items.items[--count] = pop(tracer);
    Term *receiver = operation == OP_INVOKESTATIC || operation == OP_INVOKEDYNAMIC ? NULL : pop(tracer);
    // The copies that `dup` made of a new object become the constructor's call too.
    bool constructs = receiver && receiver->kind == TERM_UNKNOWN && gdj_str_is(method.name, "<init>");
    Term *result = constructs ? receiver : NEW(tracer->arena, Term);
    call.receiver = constructs ? NULL : receiver;
    *result = call;
    VEC_PUSH(tracer->arena, tracer->trace.calls, result);
    if (!gdj_str_ends_with(method.descriptor, STR(")V")))
        push(tracer, result);
}

static Str take_class(Tracer *tracer) {
    return gdj_pool_constant(tracer->file, take(tracer, 2)).text;
}

static void make_array(Tracer *tracer) {
    const Term *length = pop(tracer);
    Term *array = push_new(tracer, TERM_ARRAY);
    array->text = take_class(tracer);
    if (length->kind == TERM_NUMBER && length->number >= 0 && length->number <= LONGEST_ARRAY)
        reserve_items(tracer, array, (uint32_t)length->number);
    else
        gdj_bytes_fail(&tracer->code);
}

static void store_item(Tracer *tracer) {
    const Term *value = pop(tracer), *index = pop(tracer), *array = pop(tracer);
    if (array->kind == TERM_ARRAY && index->kind == TERM_NUMBER && index->number >= 0 &&
        index->number < array->items.count)
        array->items.items[index->number] = value;
    else
        gdj_bytes_fail(&tracer->code);
}

static bool jumps(Tracer *tracer, uint32_t operation) {
    if (operation == OP_GOTO)
        return true;
    const Term *condition = pop(tracer);
    bool tests_null = operation >= OP_IFNULL;
    bool is_zero = condition->kind == TERM_NULL || (condition->kind == TERM_NUMBER && condition->number == 0);
    bool is_object = condition->kind == TERM_FIELD || gdj_str_is(condition->member.name, "<init>");
    if (is_zero || (tests_null ? is_object : condition->kind == TERM_NUMBER))
        return is_zero == (operation == OP_IFEQ || operation == OP_IFNULL);
    VEC_PUSH(tracer->arena, tracer->trace.guesses, condition);
    return false;
}

// Only forwards, so that the trace ends.
static void branch(Tracer *tracer, uint32_t operation) {
    enum { BRANCH_BYTES = 3 };
    int16_t offset = (int16_t)take(tracer, 2);
    if (offset < BRANCH_BYTES)
        gdj_bytes_fail(&tracer->code);
    else if (jumps(tracer, operation))
        gdj_bytes_take(&tracer->code, (uint64_t)offset - BRANCH_BYTES);
}

static void step_alone(Tracer *tracer, uint32_t operation) {
    switch (operation) {
    case OP_NOP:
        break;
    case OP_POP:
        pop(tracer);
        break;
    case OP_DUP:
        push(tracer, push(tracer, pop(tracer)));
        break;
    case OP_GETSTATIC:
        push_new(tracer, TERM_FIELD)->member = gdj_pool_member(tracer->file, take(tracer, 2));
        break;
    case OP_NEW:
        push_new(tracer, TERM_UNKNOWN)->text = take_class(tracer);
        break;
    case OP_CHECKCAST:
        take(tracer, 2);
        break;
    case OP_INSTANCEOF:
        pop(tracer);
        push_new(tracer, TERM_TYPE_TEST)->text = take_class(tracer);
        break;
    case OP_ANEWARRAY:
        make_array(tracer);
        break;
    case OP_AASTORE:
        store_item(tracer);
        break;
    case OP_IFEQ:
    case OP_IFNE:
    case OP_IFNULL:
    case OP_IFNONNULL:
    case OP_GOTO:
        branch(tracer, operation);
        break;
    default:
        gdj_bytes_fail(&tracer->code);
    }
}

static void step(Tracer *tracer, uint32_t operation) {
    if (operation >= OP_ACONST_NULL && operation <= OP_ALOAD_3) {
        push_operand(tracer, operation);
    } else if (operation >= OP_ISTORE && operation <= OP_ASTORE_3) {
        uint32_t slot = operation >= OP_ISTORE_0 ? (operation - OP_ISTORE_0) % 4 : take(tracer, 1);
        tracer->locals[slot] = pop(tracer);
    } else if (operation >= OP_INVOKEVIRTUAL && operation <= OP_INVOKEDYNAMIC) {
        invoke(tracer, operation);
    } else if (operation >= OP_IRETURN && operation <= OP_RETURN) {
        tracer->trace.is_complete = true;
    } else {
        step_alone(tracer, operation);
    }
}

Trace gdj_trace(Arena *arena, const ClassFile *file, const ClassFileMember *method) {
    Tracer tracer = {.arena = arena, .file = file, .code = {.rest = method->code}};
    while (tracer.code.rest.length && method->code.length <= LONGEST_CODE && !tracer.trace.is_complete)
        step(&tracer, take(&tracer, 1));
    return tracer.trace;
}
