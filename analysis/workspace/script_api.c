#include "analysis/workspace/script_api.h"

#include "analysis/registration/godot_types.h"
#include "analysis/registration/member_api.h"
#include "analysis/workspace/file_results.h"

typedef struct {
    const Registration *registration;
    Program *program;
    MemberPool *members;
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

// Its class and all heirs share it, so what it is made from counts as read by the class's members.
static const ApiMember *shared_api(const Writer *writer, const Member *member) {
    const ApiMember **api = &((Member *)member)->apis[writer->mode];
    if (!*api) {
        Memo *previous = gdj_enter(writer->program, &member->owner->file->members);
        ApiMember result = gdj_member_api(writer->registration, member, writer->mode);
        gdj_leave(writer->program, previous);
        *api = gdj_pooled_member(writer->members, &result);
    }
    return *api;
}

static void add_member(const Writer *writer, const Member *member) {
    const ApiMember *result = shared_api(writer, member);
    ApiMembers *list =
        gdj_is_selected(result->details->verdict) ? &writer->api->members : &writer->api->unselected;
    writer->api->has_unknowns |= gdj_outcome(result->details->verdict) == OUTCOME_UNKNOWN ||
                                 (gdj_is_selected(result->details->verdict) && result->is_uncertain);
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
    const ScriptApi **known =
        &gdj_results_of(file)->apis[gdj_class_place(class->file, class->first_decl)][mode];
    if (*known)
        return *known;
    Writer writer = {&analysis->registration,
                     analysis->registration.program,
                     analysis->api_members,
                     gdj_memo_arena(memo),
                     mode,
                     NULL};
    *known = writer.api = NEW(writer.arena, ScriptApi);
    Memo *previous = gdj_enter(writer.program, memo);
    write_api(&writer, file, class);
    gdj_leave(writer.program, previous);
    gdj_program_clear_scratch(writer.program);
    return writer.api;
}

static void add_apis(Arena *arena, Analysis *analysis, const ModuleFile *file, Mode mode, ScriptApis *apis) {
    if (!file->is_present || !file->declared->unit || !gdj_build_compiles(file->role))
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
    Class *class = class_named(analysis, member ? *member->owner : qualified_name);
    if (!class || !member)
        return (Declaration){analysis, class, NULL};
    const Members *namesakes =
        gdj_map_get(&gdj_model(&analysis->registration, class)->by_name, member->names->jvm);
    for (uint32_t i = 0; namesakes && i < namesakes->count; i++)
        if (namesakes->items[i]->kind == member->kind &&
            gdj_str_equal(namesakes->items[i]->source.name, member->names->source))
            return (Declaration){analysis, class, namesakes->items[i]};
    return (Declaration){.analysis = analysis};
}
