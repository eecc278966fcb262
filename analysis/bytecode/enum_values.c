#include "analysis/bytecode/enum_values.h"

#include "analysis/base/map.h"
#include "analysis/bytecode/bytes.h"
#include "analysis/bytecode/opcodes.h"
#include "analysis/bytecode/signature.h"

enum { STACK_SLOTS = 64, DEEPEST_CALL = 4, MOST_STEPS = 1000000 };

typedef struct {
    bool is_known;
    int64_t number;
    Map *fields; // Of an instance that this code made. Its values are Values.
} Value;

typedef struct {
    Arena *arena;
    const ClassFile *file;
    Map statics;
    uint32_t steps;
} Machine;

// Anything that is not understood makes `code` fail, which ends the method without a result.
typedef struct {
    Machine *machine;
    Bytes code;
    Value locals[STACK_SLOTS], stack[STACK_SLOTS];
    uint32_t height;
    int depth;
} Frame;

static Value number(int64_t value) {
    return (Value){.is_known = true, .number = value};
}

static void push(Frame *frame, Value value) {
    if (frame->height == STACK_SLOTS)
        gdj_bytes_fail(&frame->code);
    else
        frame->stack[frame->height++] = value;
}

static Value pop(Frame *frame) {
    if (frame->height)
        return frame->stack[--frame->height];
    gdj_bytes_fail(&frame->code);
    return (Value){0};
}

static void store(Arena *arena, Map *fields, Str name, Value value) {
    if (fields)
        gdj_map_put(arena, fields, name, memcpy(NEW(arena, Value), &value, sizeof value));
}

static Value load(const Map *fields, Str name) {
    const Value *value = fields ? gdj_map_get(fields, name) : NULL;
    return value ? *value : (Value){0};
}

static bool run(Frame *frame, Value *result);

static Frame *new_frame(Machine *machine, const ClassFileMember *method, int depth, Frame *frame) {
    *frame = (Frame){.machine = machine, .code = {.rest = method ? method->code : STR("")}, .depth = depth};
    return frame;
}

// Moves the arguments from the caller's stack. A long or a double takes two slots.
static void pass_arguments(Frame *caller, Frame *callee, const Signature *signature, bool has_receiver) {
    Value arguments[STACK_SLOTS / 2] = {{0}};
    if (signature->parameters.count >= COUNT_OF(arguments)) {
        gdj_bytes_fail(&caller->code);
        return;
    }
    for (uint32_t i = signature->parameters.count; i-- > 0;)
        arguments[i] = pop(caller);
    if (has_receiver)
        callee->locals[0] = pop(caller);
    for (uint32_t i = 0, slot = has_receiver; i < signature->parameters.count; i++) {
        callee->locals[slot] = arguments[i];
        slot += 1 + gdj_str_is_one_of(signature->parameters.items[i].text, "kotlin.Long kotlin.Double");
    }
}

static void invoke(Frame *frame, MemberReference target, bool has_receiver) {
    Machine *machine = frame->machine;
    Signature signature = gdj_descriptor_signature(machine->arena, target.descriptor);
    bool is_own = gdj_str_equal(target.owner, machine->file->name),
         is_constructor = gdj_str_is(target.name, "<init>");
    Frame callee;
    new_frame(machine,
              is_own ? gdj_member_named(&machine->file->methods, target.name, target.descriptor) : NULL,
              frame->depth + 1, &callee);
    pass_arguments(frame, &callee, &signature, has_receiver);
    Map *fields = has_receiver ? callee.locals[0].fields : NULL;
    Value result = {0};
    if (is_constructor && gdj_str_is(target.owner, "java/lang/Enum"))
        store(machine->arena, fields, STR("ordinal()"), callee.locals[2]);
    else if (gdj_str_is(target.name, "ordinal"))
        result = load(fields, STR("ordinal()"));
    else if (!run(&callee, &result) && is_constructor && fields)
        store(machine->arena, fields, STR("doubted()"), number(1));
    if (!gdj_str_ends_with(target.descriptor, STR(")V")))
        push(frame, result);
}

static void use_member(Frame *frame, uint32_t operation) {
    Machine *machine = frame->machine;
    MemberReference target = gdj_pool_member(machine->file, gdj_bytes_number(&frame->code, 2));
    Map *statics = gdj_str_equal(target.owner, machine->file->name) ? &machine->statics : NULL;
    if (operation == OP_GETSTATIC) {
        push(frame, load(statics, target.name));
    } else if (operation == OP_GETFIELD) {
        push(frame, load(pop(frame).fields, target.name));
    } else if (operation <= OP_PUTFIELD) {
        Value value = pop(frame);
        store(machine->arena, operation == OP_PUTFIELD ? pop(frame).fields : statics, target.name, value);
    } else {
        invoke(frame, target, operation != OP_INVOKESTATIC);
    }
}

static void calculate(Frame *frame, uint32_t operation) {
    Value right = pop(frame), left = pop(frame);
    bool is_long = operation & 1;
    uint64_t a = (uint64_t)left.number, b = (uint64_t)right.number;
    uint64_t result = operation <= OP_LADD   ? a + b
                      : operation <= OP_LMUL ? a * b
                                             : a << (b & (is_long ? 63 : 31));
    push(frame,
         left.is_known && right.is_known ? number(is_long ? (int64_t)result : (int32_t)result) : (Value){0});
}

// The operations up to OP_ALOAD_3, which push a constant or a local.
static Value operand(Frame *frame, uint32_t operation) {
    if (operation >= OP_ICONST_M1 && operation <= OP_LCONST_1)
        return number((int)operation - (operation <= OP_ICONST_5 ? OP_ICONST_0 : OP_LCONST_0));
    if (operation <= OP_DCONST_1)
        return (Value){0};
    if (operation >= OP_ILOAD_0)
        return frame->locals[(operation - OP_ILOAD_0) % 4];
    bool is_wide = operation == OP_SIPUSH || operation == OP_LDC_W || operation == OP_LDC2_W;
    uint32_t index = gdj_bytes_number(&frame->code, is_wide ? 2 : 1);
    if (operation <= OP_SIPUSH)
        return number(is_wide ? (int16_t)index : (int8_t)index);
    if (operation >= OP_ILOAD)
        return index < STACK_SLOTS ? frame->locals[index] : (Value){0};
    Element constant = gdj_pool_constant(frame->machine->file, index);
    return constant.tag == 'I' || constant.tag == 'J' ? number(constant.integer) : (Value){0};
}

static void step(Frame *frame, uint32_t operation) {
    if (operation >= OP_ACONST_NULL && operation <= OP_ALOAD_3) {
        push(frame, operand(frame, operation));
    } else if (operation >= OP_GETSTATIC && operation <= OP_INVOKESTATIC) {
        use_member(frame, operation);
    } else if ((operation | 1) == OP_LADD || (operation | 1) == OP_LMUL || (operation | 1) == OP_LSHL) {
        calculate(frame, operation);
    } else if (operation == OP_DUP) {
        Value top = pop(frame);
        push(frame, top);
        push(frame, top);
    } else if (operation == OP_NEW || operation == OP_CHECKCAST) {
        gdj_bytes_take(&frame->code, 2);
        if (operation == OP_NEW)
            push(frame, (Value){.fields = NEW(frame->machine->arena, Map)});
    } else if (operation != OP_I2L) {
        gdj_bytes_fail(&frame->code);
    }
}

// Returns whether it reached the method's end.
static bool run(Frame *frame, Value *result) {
    while (frame->code.rest.length && frame->depth <= DEEPEST_CALL && frame->machine->steps++ < MOST_STEPS) {
        uint32_t operation = gdj_bytes_number(&frame->code, 1);
        if (operation >= OP_IRETURN && operation <= OP_RETURN) {
            *result = operation == OP_RETURN ? (Value){0} : pop(frame);
            return true;
        }
        step(frame, operation);
    }
    return false;
}

static Value run_method(Machine *machine, Str name, Str descriptor, Value receiver) {
    Frame frame;
    Value result = {0};
    new_frame(machine, gdj_member_named(&machine->file->methods, name, descriptor), 0, &frame)->locals[0] =
        receiver;
    run(&frame, &result);
    return result;
}

Elements gdj_enum_entries(Arena *arena, const ClassFile *file) {
    Machine machine = {.arena = gdj_arena_new(), .file = file};
    run_method(&machine, STR("<clinit>"), STR("()V"), (Value){0});
    Elements entries = {0};
    VEC_EACH (field, file->fields) {
        if (!(field->access & ACC_ENUM))
            continue;
        Value entry = load(&machine.statics, field->name), value = {0};
        if (entry.fields && !load(entry.fields, STR("doubted()")).is_known)
            value = run_method(&machine, STR("getValue"), STR("()J"), entry);
        VEC_PUSH(arena, entries,
                 (Element){.tag = value.is_known ? 'J' : 0, .name = field->name, .integer = value.number});
    }
    gdj_arena_free(machine.arena);
    return entries;
}
