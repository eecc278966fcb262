// Reads a registrar's calls on its KtClassBuilder. A call of an unfamiliar name leaves the members unknown,
// and an unfamiliar argument leaves that kind of detail unknown.
#include "analysis/freshness/jar_reader.h"
#include "analysis/registration/exposure.h"

#include <stdlib.h>

#define BUILDER REGISTRATION "KtClassBuilder"

typedef struct {
    JarReader *reader;
    Arena *scratch;
    VEC(ApiMember) members; // In scratch.
    bool is_constructible;
    uint32_t known;
} Tally;

static void require(Tally *tally, bool holds, uint32_t details) {
    tally->known &= holds ? ~0U : ~details;
}

static Str string_of(Tally *tally, const Term *term, uint32_t details) {
    require(tally, term->kind == TERM_STRING, details);
    return term->text.length ? term->text : STR("");
}

// Of an enum's entry, a constant or an object. Empty for anything else.
static Str constant_name(const Term *term) {
    if (term->kind != TERM_FIELD)
        return STR("");
    return gdj_str_is(term->member.name, "INSTANCE") ? gdj_str_after_last(term->member.owner, '$')
                                                     : term->member.name;
}

// -- Types

// For `enumValues<E>()` or `E.entries.toTypedArray()`. NULL for anything else.
static const BuiltEnum *enum_of(Tally *tally, const Term *entries) {
    bool is_call = entries->kind == TERM_CALL;
    Str name = is_call && gdj_str_is(entries->member.name, "values")    ? entries->member.owner
               : is_call && gdj_str_is(entries->member.name, "toArray") ? gdj_term_item(entries, 0)->text
                                                                        : STR("");
    return name.length ? gdj_read_built_enum(tally->reader, tally->scratch, name) : NULL;
}

static ApiType enum_type(const BuiltEnum *enumeration, int variant) {
    ApiType type = enumeration ? enumeration->type : (ApiType){0};
    type.variant = variant;
    return type;
}

static ApiType bit_field_type(const BuiltEnum *enumeration) {
    ApiType type = enum_type(enumeration, VARIANT_INT);
    type.is_bit_field = true;
    return type;
}

static ApiType type_of(Tally *tally, const Term *converter, const Term *class_name) {
    if (gdj_is_call(converter, "godot/core/VariantCaster$ENUM", "<init>")) {
        ApiType type = enum_type(enum_of(tally, gdj_term_item(converter, 0)), VARIANT_INT);
        type.is_enum = true;
        return type;
    }
    if (gdj_is_call(converter, "godot/core/VariantCaster$ENUM_LIST", "<init>"))
        return enum_type(enum_of(tally, gdj_term_item(converter, 0)), VARIANT_ARRAY);
    Str name = constant_name(converter);
    if (gdj_str_is(name, "OBJECT"))
        return (ApiType){.variant = VARIANT_OBJECT, .text = string_of(tally, class_name, BUILT_TYPES)};
    if (gdj_str_is_one_of(name, "NIL ANY"))
        return (ApiType){.is_any = gdj_str_is(name, "ANY")};
    int variant = name.length && class_name->kind == TERM_STRING ? gdj_variant_id(class_name->text) : -1;
    require(tally, variant > 0, BUILT_TYPES);
    return (ApiType){.variant = variant};
}

// For a call of `argument` or `returns`.
static ApiType type_in(Tally *tally, const Term *call, const char *name, uint32_t argument_count) {
    require(tally, gdj_is_call(call, BUILDER, name) && call->items.count == argument_count, BUILT_TYPES);
    return type_of(tally, gdj_term_item(call, 0), gdj_term_item(call, 1));
}

static void read_parameters(Tally *tally, const Term *array, ApiMember *member) {
    require(tally, array->kind == TERM_ARRAY, BUILT_TYPES);
    uint32_t count = member->details->parameters.count = member->details->parameters.capacity =
        array->items.count;
    member->details->parameters.items = NEW_ARRAY(tally->scratch, ApiParameter, count);
    for (uint32_t i = 0; i < count; i++) {
        const Term *call = gdj_term_item(array, i);
        member->details->parameters.items[i].name = string_of(tally, gdj_term_item(call, 2), BUILT_TYPES);
        member->details->parameters.items[i].type = type_in(tally, call, "argument", 3);
    }
}

// -- Members

static ApiMember *add_member(Tally *tally, DeclarationKind kind, Str name) {
    require(tally, name.length > 0, BUILT_MEMBERS);
    VEC_PUSH(tally->scratch, tally->members,
             gdj_bare_api_member(tally->scratch, kind, gdj_snake_case(tally->scratch, name)));
    VEC_LAST(tally->members).details->settings = STR("");
    return &VEC_LAST(tally->members);
}

static void read_signal(Tally *tally, const Term *call) {
    const Term *name = gdj_term_item(call, 0);
    require(tally, call->items.count == 2, BUILT_TYPES);
    read_parameters(tally, gdj_term_item(call, 1),
                    add_member(tally, KIND_SIGNAL, name->kind == TERM_STRING ? name->text : STR("")));
}

static ApiMember *add_function(Tally *tally, const Term *reference) {
    return add_member(tally, KIND_FUNCTION, gdj_read_callee(tally->reader, tally->scratch, reference).name);
}

static void read_notification(Tally *tally, const Term *call) {
    const Term *number = gdj_term_item(call, 0);
    require(tally, call->items.count == 2 && number->kind == TERM_NUMBER, BUILT_FUNCTIONS);
    ApiMember *member = add_function(tally, gdj_term_item(call, 1));
    member->is_handler = true;
    member->details->settings = gdj_function_settings(tally->scratch, (Rpc){0}, &(int){(int)number->number});
}

static Rpc rpc_of(Tally *tally, const Term *call) {
    const Term *is_local = gdj_term_item(call, 1), *channel = gdj_term_item(call, 3);
    Str mode = constant_name(gdj_term_item(call, 0));
    Rpc rpc = {.is_present = !gdj_str_is(mode, "DISABLED"),
               .mode = mode,
               .sync = is_local->number ? STR("SYNC") : STR("NO_SYNC"),
               .transfer_mode = constant_name(gdj_term_item(call, 2)),
               .channel = (int)channel->number};
    require(tally,
            gdj_is_call(call, BUILDER, "rpc") && call->items.count == 4 && is_local->kind == TERM_NUMBER &&
                channel->kind == TERM_NUMBER && gdj_str_is_one_of(rpc.mode, "DISABLED ANY AUTHORITY") &&
                gdj_str_is_one_of(rpc.transfer_mode, "RELIABLE UNRELIABLE UNRELIABLE_ORDERED"),
            BUILT_FUNCTIONS);
    return rpc;
}

// After 1.0 it is bound by a name and a lambda, instead of a reference.
static void read_function(Tally *tally, const Term *call) {
    enum { RPC, RESULT, PARAMETERS, COUNT };
    const Term *binding = gdj_term_item(call, 0);
    uint32_t first = binding->kind == TERM_STRING ? 2 : 1;
    require(tally, call->items.count == first + COUNT, BUILT_TYPES | BUILT_FUNCTIONS);
    ApiMember *member =
        first == 1 ? add_function(tally, binding) : add_member(tally, KIND_FUNCTION, binding->text);
    member->details->settings =
        gdj_function_settings(tally->scratch, rpc_of(tally, gdj_term_item(call, first + RPC)), NULL);
    member->details->type = type_in(tally, gdj_term_item(call, first + RESULT), "returns", 2);
    read_parameters(tally, gdj_term_item(call, first + PARAMETERS), member);
}

// After 1.0, `_process` and `_physicsProcess` have calls of their own, which tell nothing of the function.
static void read_process(Tally *tally, const Term *call) {
    add_member(tally, KIND_FUNCTION, gdj_str_concat(tally->scratch, STR("_"), call->member.name));
    require(tally, false, BUILT_TYPES | BUILT_FUNCTIONS);
}

// -- Properties

// A property is bound by a reference, or by a name and two accessors.
static ApiMember *add_property(Tally *tally, const Term *binding, const Term *setter) {
    bool is_named = binding->kind == TERM_STRING;
    Callee callee = is_named ? (Callee){binding->text, setter->kind != TERM_NULL}
                             : gdj_read_callee(tally->reader, tally->scratch, binding);
    ApiMember *member = add_member(tally, KIND_PROPERTY, callee.name);
    member->is_writable = callee.is_mutable;
    return member;
}

static void read_usage_flag(Tally *tally, const Term *flag, ApiMember *member) {
    Str name = constant_name(flag);
    require(tally, gdj_str_is_one_of(name, "DEFAULT NONE READ_ONLY EDITOR STORAGE SCRIPT_VARIABLE"),
            BUILT_PROPERTIES);
    member->is_exported |= gdj_str_is_one_of(name, "DEFAULT EDITOR");
    member->is_writable &= !gdj_str_is(name, "READ_ONLY");
}

// `A or B or C`
static void read_usage(Tally *tally, const Term *usage, ApiMember *member) {
    for (; usage->receiver && gdj_str_is(usage->member.name, "or"); usage = usage->receiver)
        read_usage_flag(tally, gdj_term_item(usage, 0), member);
    read_usage_flag(tally, usage, member);
}

// The library's table spells an enum as `NONE=0,RANGE=1`.
static int hint_id(Tally *tally, Str name) {
    JarReader *reader = tally->reader;
    Str rows = reader->hint_ids.count
                   ? STR("")
                   : gdj_lines_with_prefix(gdj_library_table_text(), STR("godot.core\tPropertyHint\t"));
    for (LibraryRow row; gdj_library_next_row(&rows, &row);)
        while (row.value.length) {
            Str number = gdj_str_cut(&row.value, ','), entry = gdj_str_cut(&number, '=');
            gdj_map_put(reader->arena, &reader->hint_ids, entry, number.data);
        }
    const char *number = gdj_map_get(&reader->hint_ids, name);
    require(tally, number != NULL, BUILT_PROPERTIES);
    return number ? (int)strtol(number, NULL, 10) : 0;
}

// An enum's hint is made when Godot loads the JAR. Returns that enum, or NULL.
static const BuiltEnum *read_hint(Tally *tally, Str hint, const Term *text, ApiMember *member) {
    member->hint = hint_id(tally, hint);
    bool is_list = gdj_is_call(text, REGISTRATION "EnumHintStringKt", "enumListHintString");
    if (!is_list && !gdj_is_call(text, REGISTRATION "EnumHintStringKt", "enumHintString")) {
        member->details->hint_text = string_of(tally, text, BUILT_PROPERTIES);
        return NULL;
    }
    const BuiltEnum *enumeration = enum_of(tally, gdj_term_item(text, 0));
    if (enumeration)
        member->details->hint_text = is_list ? enumeration->list_hint_text : enumeration->hint_text;
    return enumeration;
}

// Adds the member, and returns the index of the first of the call's `count` other arguments.
static uint32_t read_binding(Tally *tally, const Term *call, uint32_t count, ApiMember **member) {
    uint32_t first = gdj_term_item(call, 0)->kind == TERM_STRING ? 3 : 1;
    require(tally, call->items.count == first + count, BUILT_TYPES | BUILT_PROPERTIES);
    *member = add_property(tally, gdj_term_item(call, 0), gdj_term_item(call, 2));
    return first;
}

static void read_property(Tally *tally, const Term *call) {
    enum { CONVERTER, CLASS_NAME, HINT, HINT_TEXT, USAGE, COUNT };
    ApiMember *member;
    uint32_t first = read_binding(tally, call, COUNT, &member);
    member->details->type =
        type_of(tally, gdj_term_item(call, first + CONVERTER), gdj_term_item(call, first + CLASS_NAME));
    Str hint = constant_name(gdj_term_item(call, first + HINT));
    const BuiltEnum *enumeration = read_hint(tally, hint, gdj_term_item(call, first + HINT_TEXT), member);
    // After 1.0 a bit field has no call of its own.
    if (enumeration && gdj_str_is(hint, "FLAGS") && member->details->type.variant == VARIANT_INT)
        member->details->type = bit_field_type(enumeration);
    read_usage(tally, gdj_term_item(call, first + USAGE), member);
}

static void read_bit_field(Tally *tally, const Term *call) {
    enum { USAGE, HINT_TEXT, COUNT };
    ApiMember *member;
    uint32_t first = read_binding(tally, call, COUNT, &member);
    member->details->type =
        bit_field_type(read_hint(tally, STR("FLAGS"), gdj_term_item(call, first + HINT_TEXT), member));
    read_usage(tally, gdj_term_item(call, first + USAGE), member);
}

// `enumListProperty` is inlined, so what shows is the `put` with which it ends.
static void read_enum_list(Tally *tally, const Term *put) {
    enum { HINT = 3, HINT_TEXT, USAGE, COUNT };
    const Term *name = gdj_term_item(put, 0), *property = gdj_term_item(put, 1),
               *info = gdj_term_item(property, 0);
    const Term *getter_of_name = gdj_term_item(name, 0);
    require(tally, gdj_is_call(property, REGISTRATION "KtEnumListProperty", "<init>"), BUILT_MEMBERS);
    require(tally, info->items.count == COUNT, BUILT_PROPERTIES);
    ApiMember *member = add_property(tally, getter_of_name->receiver ? getter_of_name->receiver : name,
                                     gdj_term_item(property, 2));
    member->details->type = enum_type(
        read_hint(tally, constant_name(gdj_term_item(info, HINT)), gdj_term_item(info, HINT_TEXT), member),
        VARIANT_ARRAY);
    read_usage(tally, gdj_term_item(gdj_term_item(info, USAGE), 0), member);
}

// -- The calls

static void read_constructor(Tally *tally, const Term *call) {
    require(tally, call->items.count == 1, BUILT_MEMBERS);
    tally->is_constructible = true;
}

static void read_builder_call(Tally *tally, const Term *call) {
    static const struct {
        const char *name;
        void (*read)(Tally *, const Term *);
    } readers[] = {{"property", read_property},
                   {"function", read_function},
                   {"signal", read_signal},
                   {"constructor", read_constructor},
                   {"notification", read_notification},
                   {"bitFieldProperty", read_bit_field},
                   {"process", read_process},
                   {"physicsProcess", read_process}};
    for (size_t i = 0; i < COUNT_OF(readers); i++)
        if (gdj_str_is(call->member.name, readers[i].name)) {
            readers[i].read(tally, call);
            return;
        }
    require(tally,
            gdj_str_is_one_of(call->member.name,
                              "argument returns rpc getProperties propertyUsage category group subgroup"),
            BUILT_MEMBERS);
}

static void read_call(Tally *tally, const Term *call) {
    const Term *receiver = call->receiver;
    if (receiver && receiver->kind == TERM_PARAMETER)
        read_builder_call(tally, call);
    else if (receiver && gdj_is_call(receiver, BUILDER, "getProperties") &&
             !gdj_str_is(call->member.name, "containsKey"))
        read_enum_list(tally, call);
    // Whatever else gets hold of the builder may register more.
    VEC_EACH (argument, call->items)
        if ((*argument)->kind == TERM_PARAMETER)
            require(tally, gdj_str_is(call->member.owner, "kotlin/jvm/internal/Intrinsics"), BUILT_MEMBERS);
}

// The two questions of an inlined `enumListProperty`, neither of which changes what it registers.
static bool is_harmless_guess(const Term *guess) {
    return gdj_is_call(guess, "java/util/Map", "containsKey") ||
           (guess->kind == TERM_TYPE_TEST && gdj_str_is(guess->text, "kotlin/reflect/KMutableProperty1"));
}

// NULL unless there is exactly one.
static const ClassFileMember *building_lambda(const ClassFile *registrar) {
    const ClassFileMember *found = NULL;
    VEC_EACH (method, registrar->methods) {
        if (!(method->access & ACC_STATIC) ||
            !gdj_str_starts_with(method->descriptor, STR("(L" BUILDER ";)")))
            continue;
        if (found)
            return NULL;
        found = method;
    }
    return found;
}

static void keep_members(const Tally *tally, BuiltScript *script) {
    uint32_t count = tally->members.count;
    ApiMembers members = {NEW_ARRAY(tally->reader->arena, const ApiMember *, count), count, count, NULL};
    for (uint32_t i = 0; i < count; i++)
        members.items[i] = gdj_pooled_member(tally->reader->members, &tally->members.items[i]);
    script->api.members = members;
    script->api.is_constructible = tally->is_constructible;
    script->known |= tally->known;
}

void gdj_read_registrations(JarReader *reader, Arena *scratch, const ClassFile *registrar,
                            BuiltScript *script) {
    const ClassFileMember *lambda = building_lambda(registrar);
    if (!lambda)
        return;
    Tally tally = {.reader = reader,
                   .scratch = scratch,
                   .known = BUILT_MEMBERS | BUILT_TYPES | BUILT_PROPERTIES | BUILT_FUNCTIONS};
    Trace trace = gdj_trace(tally.scratch, registrar, lambda);
    require(&tally, trace.is_complete, BUILT_MEMBERS);
    VEC_EACH (guess, trace.guesses)
        require(&tally, is_harmless_guess(*guess), BUILT_MEMBERS);
    VEC_EACH (call, trace.calls)
        if (tally.known & BUILT_MEMBERS)
            read_call(&tally, *call);
    if (tally.known & BUILT_MEMBERS)
        keep_members(&tally, script);
}
