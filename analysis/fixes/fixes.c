// Leads from a finding back to its declaration, and on to the fixer of its rule.
#include "analysis/fixes/fixer.h"
#include "analysis/project/configuration.h"
#include "analysis/registration/exposure.h"
#include "analysis/registration/godot_types.h"
#include "analysis/rules/named_calls.h"

typedef enum { NEEDS_TEXT, NEEDS_CLASS, NEEDS_MEMBER, NEEDS_EITHER } Need;

// Each rule's page describes its fixes.
static const struct {
    Fixer *fixer;
    Need need;
} fixers[RULE_COUNT] = {
    [RULE_MISSING_GODOT_BASE] = {gdj_fix_missing_base, NEEDS_CLASS},
    [RULE_INACCESSIBLE_CLASS] = {gdj_fix_inaccessible_class, NEEDS_CLASS},
    [RULE_UNSUPPORTED_INTERFACE] = {gdj_fix_hidden_interface, NEEDS_CLASS},
    [RULE_MISSING_CONSTRUCTOR] = {gdj_fix_missing_constructor, NEEDS_CLASS},
    [RULE_INVALID_CONSTRUCTOR] = {gdj_fix_invalid_constructor, NEEDS_CLASS},
    [RULE_IGNORED_ANNOTATION] = {gdj_fix_unselected, NEEDS_EITHER},
    [RULE_AMBIGUOUS_ANNOTATION] = {gdj_fix_ambiguity, NEEDS_EITHER},
    [RULE_INDIRECT_ANNOTATION] = {gdj_fix_indirect, NEEDS_EITHER},
    [RULE_NON_PUBLIC_MEMBER] = {gdj_fix_hidden_member, NEEDS_MEMBER},
    [RULE_UNREGISTERED_OVERRIDE] = {gdj_fix_unselected, NEEDS_MEMBER},
    [RULE_UNREGISTERED_SIGNAL] = {gdj_fix_unselected, NEEDS_MEMBER},
    [RULE_UNREGISTERED_RPC] = {gdj_fix_unselected, NEEDS_MEMBER},
    [RULE_NULLABLE_CORE_TYPE] = {gdj_fix_nullable, NEEDS_MEMBER},
    [RULE_LATEINIT_CORE_TYPE] = {gdj_fix_lateinit, NEEDS_MEMBER},
    [RULE_READ_ONLY_PROPERTY] = {gdj_fix_read_only, NEEDS_MEMBER},
    [RULE_UNEXPORTED_HINT] = {gdj_fix_unexported_hint, NEEDS_MEMBER},
    [RULE_MULTIPLE_HINTS] = {gdj_fix_multiple_hints, NEEDS_MEMBER},
    [RULE_HINT_TYPE_MISMATCH] = {gdj_fix_hint_mismatch, NEEDS_MEMBER},
    [RULE_INCOMPLETE_ACCESSORS] = {gdj_fix_accessors, NEEDS_MEMBER},
    [RULE_INVALID_NOTIFICATION] = {gdj_fix_notification, NEEDS_MEMBER},
    [RULE_IGNORED_RPC_CHANNEL] = {gdj_fix_rpc_channel, NEEDS_MEMBER},
    [RULE_NOT_A_SIGNAL] = {gdj_fix_not_a_signal, NEEDS_MEMBER},
    [RULE_MUTABLE_SIGNAL] = {gdj_fix_mutable_signal, NEEDS_MEMBER},
    [RULE_TOO_MANY_SIGNAL_NAMES] = {gdj_fix_signal_names, NEEDS_MEMBER},
    [RULE_SIGNAL_NAME_MISMATCH] = {gdj_fix_signal_string, NEEDS_MEMBER},
    [RULE_UNSUPPORTED_PROPERTY_TYPE] = {gdj_fix_typed_callable, NEEDS_MEMBER},
    [RULE_UNSUPPORTED_FUNCTION_TYPE] = {gdj_fix_typed_callable, NEEDS_MEMBER},
    [RULE_UNSUPPORTED_SIGNAL_TYPE] = {gdj_fix_typed_callable, NEEDS_MEMBER},
    [RULE_UNSUPPORTED_ENUM] = {gdj_fix_scala_enum, NEEDS_MEMBER},
    [RULE_INTERNAL_MEMBER] = {gdj_fix_hidden_member, NEEDS_MEMBER},
    [RULE_STATIC_MEMBER] = {gdj_fix_static, NEEDS_MEMBER},
    [RULE_UNREFERENCEABLE_MEMBER] = {gdj_fix_jvm_name, NEEDS_MEMBER},
    [RULE_DUPLICATE_MEMBER_NAME] = {gdj_fix_jvm_overloads, NEEDS_MEMBER},
    [RULE_UNREGISTERED_CALL] = {gdj_fix_call, NEEDS_TEXT},
    [RULE_INVALID_RPC_CALL] = {gdj_fix_call, NEEDS_TEXT},
    [RULE_LOST_WRITE] = {gdj_fix_lost_write, NEEDS_TEXT},
    [RULE_UNUSED_IGNORE] = {gdj_fix_unused_ignore, NEEDS_TEXT},
};

const char *gdj_safety_name(Safety safety) {
    static const char *const names[] = {
        [FIX_SAFE] = "safe", [FIX_UNSAFE] = "unsafe", [FIX_CHOICE] = "choice"};
    return names[safety];
}

bool gdj_is_editable(const ProgramFile *declared) {
    const ModuleFile *file = declared ? declared->owner : NULL;
    // A compiled class has a unit of its own making, which is not that of any source.
    return file && file->is_present && file->role != ROLE_GENERATED && declared->unit &&
           declared->unit == file->source->unit && declared->unit->errors.count == 0 &&
           !gdj_is_excluded(file->owner->configuration, file->source->path);
}

Draft gdj_draft_in(const Problem *problem, ProgramFile *file) {
    Draft draft = gdj_draft_of(problem->arena, problem->registration, file);
    draft.index = gdj_index_in_batch(problem->batch, file);
    return draft;
}

void gdj_offer(const Problem *problem, const Draft *draft, Safety safety, const char *format, ...) {
    if (draft->is_spoilt || draft->edits.count == 0)
        return;
    for (uint32_t i = 1; i < draft->edits.count; i++)
        if (draft->edits.items[i].span.start < draft->edits.items[i - 1].span.end)
            return;
    va_list arguments;
    va_start(arguments, format);
    Str title = gdj_str_format_list(problem->arena, format, arguments);
    va_end(arguments);
    Fix fix = {.title = title, .safety = safety};
    VEC_PUSH(problem->arena, fix.files, (FileEdits){draft->file->path, draft->edits});
    VEC_PUSH(problem->arena, *problem->fixes, fix);
}

static bool holds(Span outer, Span inner) {
    return outer.start <= inner.start && inner.end <= outer.end;
}

static bool is_class_of(Program *program, const Class *class, const Finding *finding) {
    return class && gdj_is_reportable(class) &&
           gdj_str_equal(gdj_model_class_name(program->scratch, class->symbol), finding->class_name);
}

// The place tells namesakes apart. A facade has none, and a Scala class also answers for its companion.
static Class *class_of_finding(Program *program, const ProgramFile *file, const Finding *finding) {
    for (const Decl *decl = gdj_decl_up_to(file->unit, finding->span.start); decl; decl = decl->parent)
        if (is_class_of(program, gdj_declared_class(file, decl), finding))
            return gdj_declared_class(file, decl);
    for (uint32_t i = file->classes.count; i-- > 0;)
        if (is_class_of(program, file->classes.items[i], finding))
            return file->classes.items[i];
    return NULL;
}

static bool take_member(Problem *problem, Class *owner, const Member *member) {
    const Finding *finding = problem->finding;
    if (!gdj_str_equal(member->source.name, finding->member) ||
        !gdj_str_equal(member->name, finding->jvm_name.length ? finding->jvm_name : finding->member) ||
        member->verdicts[problem->mode].is_unlisted || !gdj_is_editable(owner->file))
        return false;
    const Decl *decl = gdj_member_decl(owner->file, member->source);
    if (!decl || (owner == problem->class && !holds(decl->span, finding->span)))
        return false;
    problem->file = owner->file;
    problem->class = owner;
    problem->member = member;
    problem->decl = decl;
    return true;
}

static bool find_member_in(Problem *problem, Class *owner, Str godot_name) {
    Members namesakes = gdj_members_called(problem->registration, owner, godot_name);
    if (namesakes.count > MOST_OVERLOADS)
        return false;
    VEC_EACH (member, namesakes)
        if ((owner == problem->class || gdj_is_selected((*member)->verdicts[problem->mode])) &&
            take_member(problem, owner, *member))
            return true;
    return false;
}

static bool find_member(Problem *problem) {
    Str name = gdj_snake_case(problem->program->scratch, problem->finding->member);
    if (find_member_in(problem, problem->class, name))
        return true;
    VEC_EACH (relative, gdj_family(problem->program, problem->class))
        if (find_member_in(problem, *relative, name))
            return true;
    return false;
}

static bool find_declaration(Problem *problem, Need need) {
    bool is_of_member = problem->finding->member.length > 0;
    problem->class = class_of_finding(problem->program, problem->file, problem->finding);
    if (!problem->class || need == (is_of_member ? NEEDS_CLASS : NEEDS_MEMBER))
        return false;
    problem->decl = problem->class->decl;
    return is_of_member ? find_member(problem) : problem->decl != NULL;
}

Problem gdj_problem(FixBatch *batch, Analysis *analysis, ProgramFile *file, Fixes *fixes) {
    gdj_move_batch_to(batch, analysis, file);
    return (Problem){.arena = batch->arena,
                     .batch = batch,
                     .analysis = analysis,
                     .mode = analysis->mode,
                     .registration = &analysis->registration,
                     .program = analysis->registration.program,
                     .fixes = fixes,
                     .file = file};
}

typedef struct ReadyFixes {
    Fixes fixes;
} ReadyFixes;

Fixes gdj_fixes(FixBatch *batch, Analysis *analysis, const ModuleFile *file, const Finding *finding) {
    if (finding->ready_fixes)
        return finding->ready_fixes->fixes;
    Fixes fixes = {0};
    if (!fixers[finding->rule].fixer || !gdj_is_editable(file->declared))
        return fixes;
    if (batch->file && batch->file != file->declared)
        gdj_program_rest(analysis->registration.program);
    Problem problem = gdj_problem(batch, analysis, file->declared, &fixes);
    problem.finding = finding;
    Need need = fixers[finding->rule].need;
    if (need == NEEDS_TEXT || find_declaration(&problem, need))
        fixers[finding->rule].fixer(&problem);
    gdj_program_clear_scratch(problem.program);
    return fixes;
}

static void *start_sequel(Arena *arena) {
    return gdj_fix_batch_new(arena);
}

static void ready_fixes(void *state, Analysis *analysis, ModuleFile *file) {
    FixBatch *batch = state;
    VEC_EACH (finding, file->check.findings) {
        ReadyFixes ready = {gdj_fixes(batch, analysis, file, finding)};
        finding->ready_fixes = COPY(batch->arena, &ready);
    }
}

static void stop_sequel(void *state) {
    gdj_fix_batch_free(state);
}

const Sequel gdj_fixing_sequel = {start_sequel, ready_fixes, stop_sequel};

Fixes gdj_batch_fixes(FixBatch *batch, Workspace *workspace, Str path, const Finding *finding) {
    Fixes fixes = {0};
    VEC_EACH (analysis, workspace->analyses) {
        const ModuleFile *file = gdj_map_get(&(*analysis)->files_by_path, path);
        if (file && fixes.count == 0)
            fixes = gdj_fixes(batch, *analysis, file, finding);
    }
    for (uint32_t i = 0; i < workspace->surveys.count; i++) {
        Survey survey = workspace->surveys.items[i];
        if (survey.kind->add_fixes && gdj_rule(finding->rule)->basis == BASIS_SURVEY)
            survey.kind->add_fixes(survey.state, batch->arena, path, finding, &fixes);
    }
    return fixes;
}

static void add_namesake(Arena *arena, Analysis *analysis, const ModuleFile *file, Finding *finding) {
    Program *program = analysis->registration.program;
    const Class *class = class_of_finding(program, file->declared, finding);
    Symbol *namesake =
        class ? gdj_standing(gdj_analysis_roster(analysis, analysis->mode), class).namesake : NULL;
    // Both may even have one qualified name.
    for (uint32_t i = 0; namesake && finding->related.count == 0 && i < namesake->sites.count; i++) {
        Site site = namesake->sites.items[i];
        if (site.class && site.decl && site.class != class && !site.class->compiled)
            VEC_PUSH(
                arena, finding->related,
                (Related){site.file->path, site.decl->name_span, STR("the other script with this name")});
    }
    gdj_program_clear_scratch(program);
}

void gdj_add_related_places(Arena *arena, Workspace *workspace, Str path, Finding *finding) {
    if (finding->rule != RULE_DUPLICATE_CLASS_NAME)
        return;
    VEC_EACH (analysis, workspace->analyses) {
        const ModuleFile *file = gdj_map_get(&(*analysis)->files_by_path, path);
        if (file)
            add_namesake(arena, *analysis, file, finding);
    }
}
