// The report as JSON. docs/commands.md describes the keys.
#include "lsp/cli/report_json.h"

#include "analysis/registration/hints.h"
#include "analysis/registration/member_api.h"
#include "analysis/workspace/libraries.h"
#include "analysis/workspace/script_api.h"
#include <inttypes.h>
#include <stdlib.h>

// Heirs repeat their ancestors' members, which is most of a report, so each is worked out once.
typedef struct {
    Arena *arena;
    Map by_member;
} Repeats;

typedef struct {
    uint32_t number;
    const char *text; // NULL if the number stands for it.
} Repeat;

typedef struct {
    const Report *report;
    const Registration *registration;
    Mode mode;
    ItemTaker *take;
    void *context;
    Repeats *repeats;
} ModeWriter;

static Arena *scratch_of(const ModeWriter *writer) {
    return writer->registration->program->scratch;
}

static cJSON *type_json(const ModeWriter *writer, const Type *type) {
    return gdj_json_string(type ? gdj_model_type_text(scratch_of(writer), writer->registration, type)
                                : (Str){0});
}

// The values are strings, since a flag may have more digits than a JSON reader keeps.
static void add_entries(const ModeWriter *writer, cJSON *object, const ApiType *type) {
    gdj_json_add_string(object, "enum", type->class_name);
    cJSON_AddBoolToObject(object, "single", type->is_enum);
    cJSON_AddBoolToObject(object, "bitField", type->is_bit_field);
    cJSON *array = cJSON_AddArrayToObject(object, "entries");
    VEC_EACH (entry, type->entries) {
        cJSON *item = gdj_json_append_object(array);
        gdj_json_add_string(item, "name", entry->name);
        gdj_json_add_string(item, "value",
                            entry->has_value ? gdj_str_format(scratch_of(writer), "%" PRId64, entry->value)
                                             : (Str){0});
    }
}

// A class that is no script goes by the name of the nearest one that is, so names may repeat.
static void add_superclasses(const ModeWriter *writer, cJSON *object, const Type *type) {
    cJSON *array = cJSON_AddArrayToObject(object, "extends");
    Str last = gdj_godot_type_text(writer->registration, type, writer->mode);
    VEC_EACH_VALUE (ancestor, gdj_ancestors(writer->registration->program, type)) {
        if (gdj_category(writer->registration, ancestor) != CATEGORY_OBJECT)
            continue;
        Str name = gdj_godot_type_text(writer->registration, ancestor, writer->mode);
        if (!gdj_str_equal(name, last))
            cJSON_AddItemToArray(array, gdj_json_string(name));
        last = name;
    }
}

static void add_godot_type(const ModeWriter *writer, cJSON *owner, const Type *type, const ApiType *godot) {
    cJSON *object = cJSON_AddObjectToObject(owner, "godotType");
    bool is_known =
        godot->variant != VARIANT_UNKNOWN && !(type && gdj_unresolved_in(writer->registration, type).data);
    gdj_json_add_string(object, "text", godot->text.length ? godot->text : STR(""));
    gdj_json_add_string(object, "variant", is_known ? gdj_str(gdj_variant_name(godot->variant)) : (Str){0});
    if (godot->class_name.length && (godot->is_enum || godot->entries.count))
        add_entries(writer, object, godot);
    if (type && gdj_category(writer->registration, type) == CATEGORY_OBJECT)
        add_superclasses(writer, object, type);
}

static void add_parameter(const ModeWriter *writer, cJSON *array, const Type *type,
                          const ApiParameter *parameter) {
    cJSON *item = gdj_json_append_object(array);
    gdj_json_add_string(item, "name", parameter->name);
    cJSON_AddItemToObject(item, "type", type_json(writer, type));
    add_godot_type(writer, item, type, &parameter->type);
}

// What the resolved annotations do not grant, an unresolved one may.
static cJSON *grant_json(const Member *member, bool is_granted) {
    return is_granted || !member->marks.unresolved.length ? cJSON_CreateBool(is_granted) : cJSON_CreateNull();
}

static void add_property(const ModeWriter *writer, cJSON *object, const Member *property,
                         const ApiMember *api) {
    Hint hint = gdj_property_hint(writer->registration, property, writer->mode);
    cJSON_AddItemToObject(object, "type", type_json(writer, gdj_member_type(property)));
    add_godot_type(writer, object, gdj_member_type(property), &api->details->type);
    cJSON_AddBoolToObject(object, "mutable", api->is_writable);
    cJSON_AddItemToObject(object, "exported", grant_json(property, api->is_exported));
    cJSON_AddStringToObject(object, "hint", hint.name);
    cJSON_AddNumberToObject(object, "hintId", hint.id);
    gdj_json_add_string(object, "hintString", hint.text);
    cJSON_AddItemToObject(object, "stored", grant_json(property, api->is_stored));
    cJSON *array = cJSON_AddArrayToObject(object, "sections");
    Sections sections = gdj_sections(writer->registration, property, writer->mode);
    VEC_EACH (section, sections) {
        cJSON *item = gdj_json_append_object(array);
        cJSON_AddStringToObject(item, "kind", section->kind);
        gdj_json_add_string(item, "name", section->name);
        gdj_json_add_string(item, "prefix", section->prefix);
    }
}

static void add_signal(const ModeWriter *writer, cJSON *object, const Member *signal, const ApiMember *api) {
    cJSON *array = cJSON_AddArrayToObject(object, "parameters");
    SignalParameters parameters = gdj_signal_parameters(writer->registration, signal, writer->mode);
    for (uint32_t i = 0; i < parameters.count; i++)
        add_parameter(writer, array, parameters.items[i].type, &api->details->parameters.items[i]);
}

static cJSON *rpc_json(Rpc rpc) {
    if (!rpc.is_present)
        return cJSON_CreateNull();
    cJSON *object = cJSON_CreateObject();
    gdj_json_add_string(object, "mode", rpc.mode);
    gdj_json_add_string(object, "sync", rpc.sync);
    gdj_json_add_string(object, "transferMode", rpc.transfer_mode);
    cJSON_AddNumberToObject(object, "channel", rpc.channel);
    return object;
}

static void add_function(const ModeWriter *writer, cJSON *object, const Member *function,
                         const ApiMember *api) {
    cJSON *types = cJSON_AddArrayToObject(object, "parameterTypes"),
          *parameters = cJSON_AddArrayToObject(object, "parameters");
    for (uint32_t i = 0; i < api->details->parameters.count; i++) {
        const Type *type = function->method->parameters.items[i].type;
        cJSON_AddItemToArray(types, type_json(writer, type));
        add_parameter(writer, parameters, type, &api->details->parameters.items[i]);
    }
    cJSON_AddItemToObject(object, "returnType", type_json(writer, function->method->type));
    add_godot_type(writer, object, function->method->type, &api->details->type);
    cJSON_AddBoolToObject(object, "overridesEngine", function->overrides_engine);
    cJSON_AddBoolToObject(object, "handler", api->is_handler);
    cJSON_AddItemToObject(object, "rpc", rpc_json(gdj_rpc(writer->registration, function, writer->mode)));
    int id;
    cJSON_AddItemToObject(object, "notification",
                          gdj_notification(writer->registration, function, writer->mode, &id)
                              ? cJSON_CreateNumber(id)
                              : cJSON_CreateNull());
}

static void add_reason(const ModeWriter *writer, cJSON *object, Declaration declaration, Verdict verdict) {
    DeclarationKind kind = declaration.member ? declaration.member->kind : KIND_CLASS;
    Explanation explanation =
        gdj_explain_verdict(scratch_of(writer), verdict, kind, writer->mode, declaration.class->language);
    cJSON_AddStringToObject(object, "reason", gdj_reason_name(verdict.reason));
    gdj_json_add_string(object, "message", gdj_explanation_text(scratch_of(writer), explanation));
    gdj_add_place_json(&writer->report->placer, object, declaration);
}

static cJSON *member_json(const ModeWriter *writer, Declaration declaration) {
    static void (*const details[])(const ModeWriter *, cJSON *, const Member *, const ApiMember *) = {
        [KIND_PROPERTY] = add_property, [KIND_SIGNAL] = add_signal, [KIND_FUNCTION] = add_function};
    const Member *member = declaration.member;
    ApiMember api = gdj_member_api(writer->registration, member, writer->mode);
    cJSON *object = cJSON_CreateObject();
    gdj_json_add_string(object, "name", member->name);
    gdj_json_add_string(object, "godotName", api.name);
    gdj_json_add_string(object, "signature", gdj_godot_signature(writer->registration, member, writer->mode));
    details[member->kind](writer, object, member, &api);
    gdj_json_add_string(object, "settings", api.details->settings);
    gdj_json_add_string(object, "unresolvedAnnotation", member->marks.unresolved);
    add_reason(writer, object, declaration, member->verdicts[writer->mode]);
    return object;
}

const char *gdj_report_key(DeclarationKind kind) {
    static const char *const keys[] = {
        [KIND_PROPERTY] = "properties", [KIND_SIGNAL] = "signals", [KIND_FUNCTION] = "functions"};
    return keys[kind];
}

static void add_origins(const ModeWriter *writer, cJSON *object, Declaration script) {
    Program *program = writer->registration->program;
    cJSON *ancestors = cJSON_AddArrayToObject(object, "ancestors");
    StrVec names = {0};
    VEC_EACH (ancestor, gdj_family(program, script.class))
        VEC_PUSH(program->scratch, names, gdj_model_class_name(program->scratch, (*ancestor)->symbol));
    if (names.count)
        qsort(names.items, names.count, sizeof(Str), gdj_str_order);
    VEC_EACH (name, names)
        cJSON_AddItemToArray(ancestors, gdj_json_string(*name));
    cJSON_AddBoolToObject(object, "hasUnknownAncestor",
                          gdj_header(program, script.class)->unknown_supertype != NULL);
    cJSON_AddBoolToObject(object, "fromLibrary",
                          script.class->compiled && !gdj_stands_in_for_sources(gdj_file_of(script)));
}

// A Member may be freed and made again between two heirs, but its class and its types stay.
static Str identity_of(Arena *arena, Declaration declaration) {
    const Member *member = declaration.member;
    uintptr_t place[] = {(uintptr_t)declaration.class, member->source.name_span.start, member->kind,
                         member->name.length};
    StrBuilder key = {.arena = arena};
    gdj_append(&key, (Str){(const char *)place, sizeof place});
    gdj_append(&key, member->name);
    if (member->method)
        VEC_EACH (parameter, member->method->parameters)
            gdj_append(&key, (Str){(const char *)&parameter->type, sizeof(void *)});
    return gdj_built(&key);
}

static cJSON *inherited_json(const ModeWriter *writer, Declaration declaration) {
    Repeats *repeats = writer->repeats;
    Str key = identity_of(scratch_of(writer), declaration);
    const Repeat *known = gdj_map_get(&repeats->by_member, key);
    if (known)
        return known->text ? cJSON_CreateRaw(known->text) : cJSON_CreateNumber(known->number);
    cJSON *object = member_json(writer, declaration);
    cJSON_AddStringToObject(object, "kind", gdj_kind_name(declaration.member->kind));
    gdj_json_add_string(object, "from", gdj_model_class_name(scratch_of(writer), declaration.class->symbol));
    Repeat *repeat = NEW(repeats->arena, Repeat);
    repeat->number = repeats->by_member.count;
    gdj_map_put(repeats->arena, &repeats->by_member, gdj_str_copy(repeats->arena, key), repeat);
    char *text = writer->report->numbers_repeats ? NULL : cJSON_PrintUnformatted(object);
    if (!text)
        return object;
    repeat->text = gdj_str_copy(repeats->arena, gdj_str(text)).data;
    cJSON_free(text);
    cJSON_Delete(object);
    return cJSON_CreateRaw(repeat->text);
}

static void add_members(const ModeWriter *writer, cJSON *object, Declaration script) {
    for (DeclarationKind kind = KIND_PROPERTY; kind <= KIND_FUNCTION; kind++) {
        cJSON *array = cJSON_AddArrayToObject(object, gdj_report_key(kind));
        VEC_EACH (member, gdj_model(writer->registration, script.class)->members)
            if ((*member)->kind == kind && gdj_is_selected((*member)->verdicts[writer->mode]))
                cJSON_AddItemToArray(
                    array, member_json(writer, (Declaration){script.analysis, script.class, *member}));
    }
    cJSON *array = cJSON_AddArrayToObject(object, "inherited");
    VEC_EACH (entry, gdj_inherited_members(writer->registration, script.class, writer->mode))
        cJSON_AddItemToArray(
            array, inherited_json(writer, (Declaration){script.analysis, entry->owner, entry->member}));
}

static void add_script(const ModeWriter *writer, Declaration declaration, Verdict verdict) {
    Program *program = writer->registration->program;
    Class *class = declaration.class;
    const Script *script = gdj_script(writer->registration, class);
    cJSON *object = cJSON_CreateObject();
    gdj_json_add_string(object, "fqName", gdj_model_class_name(program->scratch, class->symbol));
    gdj_json_add_string(object, "registeredName", script->names[writer->mode]);
    gdj_json_add_string(object, "godotBase", gdj_godot_base_name(program, class));
    gdj_json_add_string(
        object, "parent",
        gdj_model_class_name(program->scratch, gdj_header(program, class)->superclass->symbol));
    cJSON_AddBoolToObject(object, "tool", script->is_tool[writer->mode]);
    cJSON_AddBoolToObject(object, "abstract", gdj_class_has(class, CLASS_ABSTRACT));
    cJSON_AddBoolToObject(object, "constructible", gdj_model(writer->registration, class)->is_constructible);
    add_origins(writer, object, declaration);
    add_reason(writer, object, declaration, verdict);
    if (!writer->report->is_outline)
        add_members(writer, object, declaration);
    writer->take(writer->context, LIST_CLASSES, object);
}

static void add_unless_selected(const ModeWriter *writer, Declaration declaration) {
    Verdict verdict = gdj_verdict_of(declaration, writer->mode);
    if (gdj_is_selected(verdict) || verdict.is_unlisted ||
        (writer->report->is_outline && !verdict.is_intended && gdj_outcome(verdict) != OUTCOME_UNKNOWN))
        return;
    const Member *member = declaration.member;
    cJSON *object = cJSON_CreateObject();
    gdj_json_add_string(object, "class", gdj_model_class_name(scratch_of(writer), declaration.class->symbol));
    gdj_json_add_string(object, "member", member ? member->source.name : (Str){0});
    gdj_json_add_string(object, "godotName",
                        member ? gdj_snake_case(scratch_of(writer), member->name) : (Str){0});
    cJSON_AddStringToObject(object, "kind", gdj_kind_name(member ? member->kind : KIND_CLASS));
    cJSON_AddBoolToObject(object, "intended", verdict.is_intended);
    add_reason(writer, object, declaration, verdict);
    writer->take(writer->context, gdj_outcome(verdict) == OUTCOME_UNKNOWN ? LIST_UNKNOWN : LIST_MISSING,
                 object);
}

Registers gdj_write_mode_items(const Report *report, Mode mode, ItemTaker *take, void *context) {
    Analysis *analysis = report->module->analysis;
    Prospect prospect = gdj_start_prospect(report, mode);
    Repeats repeats = {.arena = gdj_arena_new()};
    ModeWriter writer = {report, &analysis->registration, mode, take, context, &repeats};
    VEC_EACH (class, report->classes) {
        Verdict verdict = gdj_verdict_of(*class, mode);
        if (gdj_is_selected(verdict))
            add_script(&writer, *class, verdict);
        add_unless_selected(&writer, *class);
        Declarations members = gdj_listed_members(scratch_of(&writer), analysis, class->class, mode);
        VEC_EACH (member, members)
            add_unless_selected(&writer, *member);
        gdj_pass_class(report, &prospect, *class);
    }
    gdj_arena_free(repeats.arena);
    gdj_finish_prospect(report, &prospect);
    VEC_EACH (error, prospect.errors)
        take(context, LIST_ERRORS, gdj_placed_finding_json(&report->placer, error));
    return prospect.registers;
}

cJSON *gdj_module_head_json(const Report *report) {
    const Module *module = report->module->analysis->module;
    cJSON *object = cJSON_CreateObject();
    cJSON_AddNumberToObject(object, "format", REPORT_FORMAT);
    gdj_json_add_string(object, "path", module->path);
    cJSON_AddStringToObject(object, "target", gdj_target(module->target)->name);
    gdj_json_add_string(object, "targetOrigin",
                        gdj_origin_text(report->selection, &module->target_origin, "--target"));
    cJSON_AddStringToObject(object, "buildMode", gdj_mode_name(module->mode));
    gdj_json_add_string(object, "buildModeOrigin",
                        gdj_origin_text(report->selection, &module->mode_origin, "--mode"));
    cJSON_AddStringToObject(object, "mode", gdj_mode_name(report->module->analysis->mode));
    gdj_json_add_string(
        object, "modeOrigin",
        gdj_origin_text(report->selection, gdj_origin_of_mode_in_use(module),
                        report->module->workspace->options.serves_editor ? "gdjls.mode" : "--mode"));
    cJSON_AddStringToObject(object, "nameMode", gdj_name_mode_name(module->name_mode));
    return object;
}

const char *gdj_list_key(ReportList list) {
    static const char *const keys[] = {[LIST_CLASSES] = "classes",
                                       [LIST_MISSING] = "missing",
                                       [LIST_UNKNOWN] = "unknown",
                                       [LIST_ERRORS] = "errors"};
    return keys[list];
}

static cJSON *registers_json(Registers registers) {
    return registers == REGISTERS_UNKNOWN ? cJSON_CreateNull() : cJSON_CreateBool(registers == REGISTERS_YES);
}

static void append_item(void *mode, ReportList list, cJSON *item) {
    cJSON_AddItemToArray(cJSON_GetObjectItemCaseSensitive(mode, gdj_list_key(list)), item);
}

cJSON *gdj_add_module_json(const Report *report, cJSON *modules) {
    cJSON *module = gdj_module_head_json(report), *modes = cJSON_AddObjectToObject(module, "modes");
    for (Mode mode = report->first_mode; mode <= report->last_mode; mode++) {
        cJSON *object = cJSON_AddObjectToObject(modes, gdj_mode_name(mode));
        for (int list = 0; list < LIST_COUNT; list++)
            cJSON_AddArrayToObject(object, gdj_list_key(list));
        cJSON_AddItemToObject(object, "registers",
                              registers_json(gdj_write_mode_items(report, mode, append_item, object)));
    }
    cJSON_AddItemToArray(modules, module);
    return module;
}

// The classes are printed as they come. The other lists wait as text, which is a fraction of their tree.
typedef struct {
    JsonStream *stream;
    VEC(char *) waiting[LIST_COUNT];
} ModePrinter;

static void print_item(void *context, ReportList list, cJSON *item) {
    ModePrinter *printer = context;
    char *text = cJSON_Print(item);
    cJSON_Delete(item);
    if (list == LIST_CLASSES)
        gdj_json_stream_text(printer->stream, NULL, text);
    else
        VEC_PUSH(printer->stream->out->arena, printer->waiting[list], text);
}

static void print_mode(const Report *report, Mode mode, JsonStream *stream) {
    ModePrinter printer = {.stream = stream};
    cJSON *registers = NULL;
    gdj_json_stream_open(stream, gdj_mode_name(mode), '{');
    for (int list = 0; list < LIST_COUNT; list++) {
        gdj_json_stream_open(stream, gdj_list_key(list), '[');
        if (list == LIST_CLASSES)
            registers = registers_json(gdj_write_mode_items(report, mode, print_item, &printer));
        VEC_EACH (text, printer.waiting[list])
            gdj_json_stream_text(stream, NULL, *text);
        gdj_json_stream_close(stream, ']');
    }
    gdj_json_stream_text(stream, "registers", cJSON_Print(registers));
    cJSON_Delete(registers);
    gdj_json_stream_close(stream, '}');
}

void gdj_print_module_json(const Report *report, JsonStream *stream) {
    cJSON *head = gdj_module_head_json(report);
    gdj_json_stream_open(stream, NULL, '{');
    for (const cJSON *item = head->child; item; item = item->next)
        gdj_json_stream_text(stream, item->string, cJSON_Print(item));
    cJSON_Delete(head);
    gdj_json_stream_open(stream, "modes", '{');
    for (Mode mode = report->first_mode; mode <= report->last_mode; mode++)
        print_mode(report, mode, stream);
    gdj_json_stream_close(stream, '}');
    gdj_json_stream_close(stream, '}');
}
