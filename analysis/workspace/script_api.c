#include "analysis/workspace/script_api.h"

#include "analysis/jvm/enums.h"
#include "analysis/registration/hints.h"
#include "analysis/workspace/file_results.h"

typedef struct {
    const Registration *registration;
    Program *program;
    Arena *arena;
    Mode mode;
    ScriptApi *api;
} Writer;

// An API outlasts the facts that it is made from.
static Str kept(const Writer *writer, Str text) {
    return text.data ? gdj_intern(writer->program, text) : text;
}

static Verdict kept_verdict(const Writer *writer, Verdict verdict) {
    verdict.detail = kept(writer, verdict.detail);
    return verdict;
}

static Str name_of(const Writer *writer, const Symbol *symbol) {
    Str name = gdj_model_class_name(writer->program->scratch, symbol);
    return name.data == symbol->full_name.data ? name : kept(writer, name);
}

static void add_entries(const Writer *writer, Class *enumeration, ApiType *type) {
    Program *program = writer->program;
    bool may_have_values = !gdj_has_trait(writer->registration, TRAIT_PLAIN_HINTS);
    bool has_values = may_have_values && gdj_has_own_values(program, enumeration);
    bool has_ordinals =
        !has_values && !(may_have_values && gdj_header(program, enumeration)->unknown_supertype);
    StrVec names = gdj_entry_names(program, enumeration);
    ConstantVec values = has_values ? gdj_entry_values(program, enumeration) : (ConstantVec){0};
    for (uint32_t i = 0; i < names.count; i++)
        VEC_PUSH(writer->arena, type->entries,
                 (ApiEntry){kept(writer, names.items[i]), has_values ? values.items[i].integer : i,
                            has_values ? values.items[i].kind == CONSTANT_LONG : has_ordinals});
}

static ApiType type_of(const Writer *writer, const Type *type) {
    const Registration *registration = writer->registration;
    if (!type)
        return (ApiType){.text = STR("Variant"), .is_any = true};
    TypeCategory category = gdj_category(registration, type);
    ApiType result = {
        .variant = category == CATEGORY_UNKNOWN ? VARIANT_UNKNOWN : gdj_variant_type(registration, type).id,
        .text = kept(writer, gdj_godot_type_text(registration, type, writer->mode)),
        .jvm_text = kept(writer, gdj_model_type_text(writer->program->scratch, registration, type)),
        .is_enum = category == CATEGORY_ENUM,
        .is_bit_field = category == CATEGORY_BITFIELD,
        .is_nullable = gdj_may_be_null(type)};
    result.is_any = result.variant == 0 && !gdj_type_is(writer->program, type, KNOWN_UNIT);
    Class *enumeration = gdj_hinting_enum(registration, type);
    Class *class = category == CATEGORY_OBJECT ? gdj_class_of(writer->program, type) : enumeration;
    if (class)
        result.class_name = name_of(writer, class->symbol);
    if (class && !enumeration)
        result.engine_class = gdj_godot_base_name(writer->program, class);
    if (enumeration)
        add_entries(writer, enumeration, &result);
    return result;
}

static void describe_property(const Writer *writer, const Member *property, ApiMember *result,
                              StrBuilder *settings) {
    const Registration *registration = writer->registration;
    Hint hint = gdj_property_hint(registration, property, writer->mode);
    result->type = type_of(writer, gdj_member_type(property));
    if (gdj_hinting_enum(registration, gdj_member_type(property)) &&
        gdj_is_listed_collection(gdj_member_type(property)))
        result->type.variant = VARIANT_ARRAY; // Only a property's list of enums is converted.
    result->is_exported = gdj_is_exported(registration, property, writer->mode);
    result->is_stored = gdj_is_stored(registration, property, writer->mode);
    result->is_writable = gdj_is_writable(property);
    result->hint = hint.id;
    result->hint_text = kept(writer, hint.text);
    result->is_uncertain |= !hint.text.data;
    // Where no check rejects a hint that does not fit, the registrar may pass it on.
    VEC_EACH (written, gdj_written_hints(registration, property))
        result->is_uncertain |=
            gdj_hint_misfit(registration, written->marker, gdj_member_type(property)) != NULL;
    VEC_EACH (section, gdj_sections(registration, property, writer->mode))
        gdj_append_format(settings, "%s%s %.*s (%.*s)", settings->length ? ", " : "", section->kind,
                          STR_ARG(section->name), STR_ARG(section->prefix));
}

static void describe_function(const Writer *writer, const Member *function, ApiMember *result,
                              StrBuilder *settings) {
    result->type = type_of(writer, function->method->type);
    result->is_handler = gdj_is_handler(function);
    VEC_EACH (parameter, function->method->parameters)
        VEC_PUSH(writer->arena, result->parameters,
                 (ApiParameter){kept(writer, parameter->name), type_of(writer, parameter->type)});
    Rpc rpc = gdj_rpc(writer->registration, function, writer->mode);
    rpc.is_present &= !result->is_handler && !gdj_str_is(rpc.mode, "DISABLED"); // Godot is told of neither.
    int id;
    bool handles_one = gdj_notification(writer->registration, function, writer->mode, &id);
    gdj_append(settings, gdj_function_settings(writer->program->scratch, rpc, handles_one ? &id : NULL));
}

static ApiMember member_of(const Writer *writer, const Member *member) {
    ApiMember result = {.kind = member->kind,
                        .name = kept(writer, gdj_snake_case(writer->program->scratch, member->name)),
                        .jvm_name = kept(writer, member->name),
                        .owner = name_of(writer, member->owner->symbol),
                        .verdict = kept_verdict(writer, member->verdicts[writer->mode]),
                        .is_uncertain = member->marks.unresolved.length > 0};
    result.source_name = gdj_str_equal(member->name, member->source.name) ? result.jvm_name
                                                                          : kept(writer, member->source.name);
    if (!gdj_is_selected(result.verdict))
        return result;
    StrBuilder settings = {.arena = writer->program->scratch};
    if (member->kind == KIND_PROPERTY)
        describe_property(writer, member, &result, &settings);
    else if (member->kind == KIND_FUNCTION)
        describe_function(writer, member, &result, &settings);
    else
        VEC_EACH (parameter, gdj_signal_parameters(writer->registration, member, writer->mode))
            VEC_PUSH(writer->arena, result.parameters,
                     (ApiParameter){kept(writer, parameter->name), type_of(writer, parameter->type)});
    result.settings = settings.length ? kept(writer, gdj_built(&settings)) : STR("");
    return result;
}

ApiMember gdj_member_api(Arena *arena, const Registration *registration, const Member *member, Mode mode) {
    return member_of(&(Writer){registration, registration->program, arena, mode, NULL}, member);
}

// Equal ones share an address, so that checking a file again does not grow the program.
static const ApiMember *pooled(Program *program, const ApiMember *member) {
    const ApiMember *existing =
        gdj_map_get(&program->derived_values, (Str){(const char *)&member->digest, sizeof member->digest});
    if (existing)
        return existing;
    ApiMember *copy = gdj_arena_copy(program->arena, member, sizeof *member);
    VEC_MOVE(program->arena, copy->type.entries);
    VEC_MOVE(program->arena, copy->parameters);
    VEC_EACH (parameter, copy->parameters)
        VEC_MOVE(program->arena, parameter->type.entries);
    gdj_map_put(program->arena, &program->derived_values,
                (Str){(const char *)&copy->digest, sizeof copy->digest}, copy);
    return copy;
}

// Its class and all heirs share it, so what it is made from counts as read by the class's members.
static const ApiMember *shared_api(const Writer *outer, const Member *member) {
    const ApiMember **api = &((Member *)member)->apis[outer->mode];
    if (!*api) {
        Writer writer = *outer;
        writer.arena = writer.program->scratch;
        Memo *previous = gdj_enter(writer.program, &member->owner->file->members);
        ApiMember result = member_of(&writer, member);
        gdj_leave(writer.program, previous);
        result.digest = gdj_api_member_digest(&result);
        *api = pooled(writer.program, &result);
    }
    return *api;
}

static void add_member(const Writer *writer, const Member *member) {
    const ApiMember *result = shared_api(writer, member);
    ApiMembers *list = gdj_is_selected(result->verdict) ? &writer->api->members : &writer->api->unselected;
    writer->api->has_unknowns |= gdj_outcome(result->verdict) == OUTCOME_UNKNOWN ||
                                 (gdj_is_selected(result->verdict) && result->is_uncertain);
    VEC_PUSH(writer->program->scratch, *list, result);
}

static void add_unselected(const Writer *writer, Class *class) {
    const SourceUnit *unit = class->file->unit;
    writer->api->has_unknowns |= unit && unit->errors.count;
    VEC_EACH (member, gdj_model(writer->registration, class)->members) {
        Verdict verdict = (*member)->verdicts[writer->mode];
        if (!gdj_is_selected(verdict) && !verdict.is_unlisted)
            add_member(writer, *member);
    }
}

static void add_members(const Writer *writer, Class *class) {
    const Model *model = gdj_model(writer->registration, class);
    writer->api->is_constructible = model->is_constructible;
    VEC_EACH (member, model->members)
        if (gdj_is_selected((*member)->verdicts[writer->mode]))
            add_member(writer, *member);
    VEC_EACH (entry, gdj_inherited_members(writer->registration, class, writer->mode))
        add_member(writer, entry->member);
    add_unselected(writer, class);
    VEC_EACH (ancestor, gdj_family(writer->program, class)) {
        VEC_PUSH(writer->program->scratch, writer->api->ancestors, name_of(writer, (*ancestor)->symbol));
        add_unselected(writer, *ancestor);
    }
}

static void write_api(const Writer *writer, const ModuleFile *file, Class *class) {
    const Script *script = gdj_script(writer->registration, class);
    *writer->api = (ScriptApi){.qualified_name = name_of(writer, class->symbol),
                               .registered_name = script->names[writer->mode],
                               .path = file->source->path,
                               .engine_class = gdj_godot_base_name(writer->program, class),
                               .verdict = kept_verdict(writer, script->verdicts[writer->mode]),
                               .is_abstract = gdj_class_has(class, CLASS_ABSTRACT),
                               .is_tool = script->is_tool[writer->mode],
                               .is_from_dependency = class->file->artifact.length > 0};
    writer->api->has_unknowns = gdj_outcome(writer->api->verdict) == OUTCOME_UNKNOWN ||
                                gdj_header(writer->program, class)->unknown_supertype;
    if (gdj_may_have_members(writer->registration, class))
        add_members(writer, class);
    VEC_MOVE(writer->arena, writer->api->ancestors);
    VEC_MOVE(writer->arena, writer->api->members);
    VEC_MOVE(writer->arena, writer->api->unselected);
    gdj_api_index(writer->arena, &writer->api->members);
    gdj_api_index(writer->arena, &writer->api->unselected);
    gdj_api_seal(writer->api);
}

static const ScriptApi *api_of(Analysis *analysis, Class *class, Mode mode) {
    ModuleFile *file = class->file->owner;
    Memo *memo = &file->declared->results;
    Map *apis = &gdj_results_of(file)->apis[mode];
    const ScriptApi *known = gdj_map_get(apis, class->symbol->full_name);
    if (known)
        return known;
    Writer writer = {&analysis->registration, analysis->registration.program, gdj_memo_arena(memo), mode,
                     NULL};
    writer.api = NEW(writer.arena, ScriptApi);
    gdj_map_put(writer.arena, apis, class->symbol->full_name, writer.api);
    Memo *previous = gdj_enter(writer.program, memo);
    write_api(&writer, file, class);
    gdj_leave(writer.program, previous);
    gdj_program_clear_scratch(writer.program);
    return writer.api;
}

static void add_apis(Arena *arena, Analysis *analysis, const ModuleFile *file, Mode mode, ScriptApis *apis) {
    if (!file->is_present || !file->declared->unit ||
        (file->role != ROLE_SCRIPT && file->role != ROLE_GENERATED))
        return;
    VEC_EACH (class, file->declared->classes) {
        if (!gdj_is_reportable(*class))
            continue;
        Verdict verdict = gdj_script(&analysis->registration, *class)->verdicts[mode];
        if (verdict.is_intended || verdict.reason != REASON_NO_GODOT_BASE) {
            const ScriptApi *api = api_of(analysis, *class, mode);
            VEC_PUSH(arena, *apis, api);
        }
    }
}

ScriptApis gdj_file_apis(Arena *arena, Analysis *analysis, const ModuleFile *file, Mode mode) {
    ScriptApis apis = {0};
    add_apis(arena, analysis, file, mode, &apis);
    return apis;
}

ScriptApis gdj_all_apis(Arena *arena, Analysis *analysis, Mode mode) {
    ScriptApis apis = {0};
    gdj_analysis_roster(analysis, analysis->mode); // It lists the libraries' classes.
    VEC_EACH (file, analysis->files)
        if (!(*file)->compiled)
            add_apis(arena, analysis, *file, mode, &apis);
    VEC_EACH (file, analysis->compiled_files)
        add_apis(arena, analysis, *file, mode, &apis);
    return apis;
}

static Class *class_named(Analysis *analysis, Str qualified_name) {
    Program *program = analysis->registration.program;
    Class *class = qualified_name.length ? gdj_class(program, gdj_symbol(program, qualified_name)) : NULL;
    return gdj_is_user_class(class) && gdj_is_reportable(class) ? class : NULL;
}

const ScriptApi *gdj_api_named(Analysis *analysis, Str qualified_name, Mode mode) {
    Class *class = class_named(analysis, qualified_name);
    return class ? api_of(analysis, class, mode) : NULL;
}

Declaration gdj_declaration_named(Analysis *analysis, Str qualified_name, const ApiMember *member) {
    Class *class = class_named(analysis, member ? member->owner : qualified_name);
    if (!class || !member)
        return (Declaration){analysis, class, NULL};
    const Members *namesakes =
        gdj_map_get(&gdj_model(&analysis->registration, class)->by_name, member->jvm_name);
    for (uint32_t i = 0; namesakes && i < namesakes->count; i++)
        if (namesakes->items[i]->kind == member->kind &&
            gdj_str_equal(namesakes->items[i]->source.name, member->source_name))
            return (Declaration){analysis, class, namesakes->items[i]};
    return (Declaration){.analysis = analysis};
}
