#include "analysis/registration/exposure.h"

#include "analysis/syntax/expression.h"

Str gdj_snake_case(Arena *arena, Str name) {
    char *snake = gdj_arena_alloc(arena, name.length * 2 + 1);
    size_t length = 0;
    for (size_t i = 0; i < name.length; i++) {
        bool is_capital = name.data[i] >= 'A' && name.data[i] <= 'Z';
        if (is_capital && i > 0)
            snake[length++] = '_';
        snake[length++] = (char)(name.data[i] + (is_capital ? 'a' - 'A' : 0));
    }
    return (Str){snake, length};
}

Str gdj_godot_class_name(const Registration *registration, const Type *type, Mode mode) {
    Class *class = gdj_class_of(registration->program, type);
    const Script *script = gdj_is_user_class(class) ? gdj_script(registration, class) : NULL;
    return script && gdj_is_selected(script->verdicts[mode]) ? script->names[mode] : type->symbol->name;
}

Str gdj_godot_type_text(const Registration *registration, const Type *type, Mode mode) {
    Program *program = registration->program;
    TypeCategory category = gdj_category(registration, type);
    if (category == CATEGORY_OBJECT)
        return gdj_godot_class_name(registration, type, mode);
    if (category > CATEGORY_INTERFACE)
        return gdj_type_text(program->scratch, program, type, LANGUAGE_KOTLIN);
    VariantType variant = gdj_variant_type(registration, type);
    if (variant.id == 0)
        return gdj_type_is(program, type, KNOWN_UNIT) ? STR("void") : STR("Variant");
    if (gdj_is_listed_collection(type) && type->count == 1 &&
        gdj_category(registration, type->arguments[0]) == CATEGORY_ENUM)
        return STR("Array[int]");
    StrBuilder text = {.arena = program->scratch};
    gdj_append(&text, gdj_str(variant.name));
    uint32_t count = variant.id == VARIANT_ARRAY || variant.id == VARIANT_DICTIONARY ? type->count : 0;
    for (uint32_t i = 0; i < count; i++) {
        Str element = gdj_godot_type_text(registration, type->arguments[i], mode);
        gdj_append_format(&text, "%s%.*s%s", i ? ", " : "[", STR_ARG(element), i + 1 == count ? "]" : "");
    }
    return gdj_built(&text);
}

static void append_typed(StrBuilder *text, const Registration *registration, Str name, const Type *type,
                         Mode mode) {
    Str type_text = type ? gdj_godot_type_text(registration, type, mode) : STR("Variant");
    gdj_append_format(text, "%.*s: %.*s", STR_ARG(name), STR_ARG(type_text));
}

Str gdj_godot_signature(const Registration *registration, const Member *member, Mode mode) {
    Arena *scratch = registration->program->scratch;
    StrBuilder text = {.arena = scratch};
    Str name = gdj_snake_case(scratch, member->name);
    if (member->kind == KIND_PROPERTY) {
        append_typed(&text, registration, name, gdj_member_type(member), mode);
        return gdj_built(&text);
    }
    SignalParameters parameters =
        member->method ? (SignalParameters){0} : gdj_signal_parameters(registration, member, mode);
    if (member->method)
        VEC_EACH (parameter, member->method->parameters)
            VEC_PUSH(scratch, parameters, (SignalParameter){parameter->name, parameter->type});
    gdj_append_format(&text, "%.*s(", STR_ARG(name));
    VEC_EACH (parameter, parameters) {
        gdj_append(&text, parameter == parameters.items ? STR("") : STR(", "));
        append_typed(&text, registration, parameter->name, parameter->type, mode);
    }
    gdj_append_char(&text, ')');
    if (member->method && !gdj_type_is(registration->program, member->method->type, KNOWN_UNIT)) {
        gdj_append(&text, STR(" -> "));
        gdj_append(&text, gdj_godot_type_text(registration, member->method->type, mode));
    }
    return gdj_built(&text);
}

static const Reached *winner(const Registration *registration, const Member *member, Marker marker,
                             Mode mode) {
    if (!(member->marks.effective & MARKER_BIT(marker)))
        return NULL;
    ReachedList reached = gdj_member_reached(registration, member);
    return gdj_winner(registration, &reached, marker, mode);
}

// Up to 0.11 the names were the last arguments of the signal's factory, after the signal's own name if it
// takes one.
static ConstantVec names_in_factory(Program *program, const Member *signal) {
    ConstantVec names = {0};
    ProgramFile *file = signal->owner->file;
    CallableVec declared = gdj_declared_callables(program, signal->owner, signal->source.name);
    const Decl *decl = declared.count == 1 ? declared.items[0]->decl : NULL;
    const Expr *call = decl ? gdj_parse_expression(program->scratch, file->unit->language, file->unit->text,
                                                   gdj_value_of(decl))
                            : NULL;
    uint32_t arity = gdj_member_type(signal)->count;
    if (!call || call->kind != EXPR_CALL)
        return names;
    uint32_t others = gdj_decl_has(decl, MOD_DELEGATED) ? 0 : file->unit->language == LANGUAGE_JAVA ? 2 : 1;
    Evaluation evaluation = {.inference = gdj_start_inference(program, file, decl, gdj_value_of(decl))};
    for (uint32_t i = others; call->items.count == others + arity && i < call->items.count; i++) {
        Constant name = gdj_evaluate(&evaluation, call->items.items[i]);
        if (name.kind != CONSTANT_STRING)
            return (ConstantVec){0};
        VEC_PUSH(program->scratch, names, name);
    }
    return names;
}

SignalParameters gdj_signal_parameters(const Registration *registration, const Member *signal, Mode mode) {
    Program *program = registration->program;
    const Type *type = gdj_member_type(signal);
    const Reached *emit = winner(registration, signal, MARKER_EMIT, mode);
    ConstantVec names =
        emit ? gdj_annotation_values(program, emit->annotation, "parameters") : (ConstantVec){0};
    if (names.count == 0 && type->count && gdj_has_trait(registration, TRAIT_READS_SOURCE))
        names = names_in_factory(program, signal);
    bool counts_from_zero = emit && gdj_has_trait(registration, TRAIT_BARE_EMIT_RENAMES);
    SignalParameters parameters = {0};
    for (uint32_t i = 0; i < type->count || i < names.count; i++) {
        Str name = i < names.count    ? names.items[i].text
                   : counts_from_zero ? gdj_str_format(program->scratch, "p%u", i)
                                      : gdj_str_format(program->scratch, "param%u", i + 1);
        VEC_PUSH(program->scratch, parameters,
                 (SignalParameter){name, i < type->count ? type->arguments[i] : NULL});
    }
    return parameters;
}

Rpc gdj_rpc(const Registration *registration, const Member *function, Mode mode) {
    Program *program = registration->program;
    const Reached *rpc = winner(registration, function, MARKER_RPC, mode);
    if (!rpc)
        return (Rpc){0};
    return (Rpc){.is_present = true,
                 .mode = gdj_annotation_value(program, rpc->annotation, "rpcMode").text,
                 .sync = gdj_annotation_value(program, rpc->annotation, "sync").text,
                 .transfer_mode = gdj_annotation_value(program, rpc->annotation, "transferMode").text,
                 .channel = (int)gdj_annotation_value(program, rpc->annotation, "transferChannel").integer,
                 .span = rpc->written->span};
}

Sections gdj_sections(const Registration *registration, const Member *property, Mode mode) {
    static const char *const kinds[] = {"category", "group", "subgroup"};
    Program *program = registration->program;
    Sections sections = {0};
    for (Marker marker = MARKER_CATEGORY; marker <= MARKER_SUBGROUP; marker++) {
        const Reached *heading = winner(registration, property, marker, mode);
        if (!heading)
            continue;
        Section section = {kinds[marker - MARKER_CATEGORY],
                           gdj_annotation_value(program, heading->annotation, "name").text, STR("")};
        if (marker != MARKER_CATEGORY) {
            Str prefix = gdj_annotation_value(program, heading->annotation, "prefix").text;
            section.prefix = gdj_snake_case(program->scratch, prefix.length ? prefix : section.name);
        }
        VEC_PUSH(program->scratch, sections, section);
    }
    return sections;
}

bool gdj_notification(const Registration *registration, const Member *function, Mode mode, int *id) {
    const Reached *notification = winner(registration, function, MARKER_NOTIFICATION, mode);
    if (notification)
        *id = (int)gdj_annotation_value(registration->program, notification->annotation, "value").integer;
    return notification;
}

Str gdj_function_settings(Arena *arena, Rpc rpc, const int *notification) {
    StrBuilder text = {.arena = arena};
    if (rpc.is_present)
        gdj_append_format(&text, "RPC %.*s %.*s %.*s channel %d", STR_ARG(rpc.mode), STR_ARG(rpc.sync),
                          STR_ARG(rpc.transfer_mode), rpc.channel);
    if (notification)
        gdj_append_format(&text, "%shandles notification %d", text.length ? ", " : "", *notification);
    return gdj_built(&text);
}
