// `gdjls explain`
#include "lsp/cli/explain.h"

#include "analysis/registration/godot_types.h"
#include "lsp/cli/commands.h"

typedef enum { ANSWER_YES, ANSWER_NO, ANSWER_UNKNOWN } Answer;
static const char *const answer_names[] = {"yes", "no", "unknown"};

typedef struct {
    const char *question;
    Answer answer;
} Step;

// One declaration's way through the stages in one mode.
typedef struct {
    Mode mode;
    Description description;
    VEC(Step) steps;
    Findings findings; // Those that say more than the verdict.
} Walk;

static Findings findings_at(Explainer *explainer, Declaration declaration, Mode mode, uint32_t offset) {
    const ModuleFile *file = gdj_file_of(declaration);
    if (explainer->checked[mode] != file)
        explainer->findings[mode] =
            gdj_analysis_check(declaration.analysis, explainer->placer->selection->arena, file, mode)
                .findings;
    explainer->checked[mode] = file;
    return gdj_findings_within(&explainer->findings[mode], (Span){offset, offset + 1});
}

static Walk walk_stages(Explainer *explainer, Declaration declaration, Mode mode) {
    Arena *arena = gdj_scratch_of(declaration);
    Walk walk = {.mode = mode, .description = gdj_describe(declaration, mode)};
    Verdict verdict = walk.description.verdict;
    bool is_base_unknown =
        gdj_header(declaration.analysis->registration.program, declaration.class)->unknown_ancestor;
    Stage last = gdj_is_selected(verdict) ? STAGE_CLASS : gdj_stage(verdict);
    for (Stage stage = STAGE_SOURCE; stage <= last; stage++) {
        Step step = {gdj_stage_text(stage, walk.description.kind),
                     is_base_unknown && stage <= STAGE_PLACE ? ANSWER_UNKNOWN : ANSWER_YES};
        if (stage == last && !gdj_is_selected(verdict))
            step.answer = gdj_outcome(verdict) == OUTCOME_UNKNOWN ? ANSWER_UNKNOWN : ANSWER_NO;
        if (step.question)
            VEC_PUSH(arena, walk.steps, step);
    }
    if (gdj_outcome(verdict) != OUTCOME_NOT_SELECTED)
        walk.findings = findings_at(explainer, declaration, mode, walk.description.span.start);
    return walk;
}

static void print_walk(Printer *out, const Module *module, const Walk *walk) {
    static const Style styles[] = {
        [ANSWER_YES] = STYLE_GOOD, [ANSWER_NO] = STYLE_BAD, [ANSWER_UNKNOWN] = STYLE_WARNING};
    const Description *description = &walk->description;
    gdj_end_line(out);
    gdj_print(out, STYLE_STRONG, "%s%s: %s", gdj_mode_name(walk->mode),
              gdj_is_builds_mode(module, walk->mode) ? " (the build's mode)" : "",
              gdj_verdict_word(description->verdict));
    gdj_end_line(out);
    VEC_EACH (step, walk->steps) {
        gdj_print(out, styles[step->answer], "  %-8s", answer_names[step->answer]);
        gdj_print(out, STYLE_PLAIN, "%s", step->question);
        gdj_end_line(out);
    }
    Str gets = gdj_is_selected(description->verdict)
                   ? gdj_str_format(out->arena, "%.*s%s%.*s%s", STR_ARG(description->signature),
                                    description->details.length ? " (" : "", STR_ARG(description->details),
                                    description->details.length ? ")" : "")
                   : STR("");
    const struct {
        const char *label;
        Str text;
    } lines[] = {{"Because", description->explanation.why},
                 {"To get it in", description->explanation.advice},
                 {"Godot gets", gets}};
    for (size_t i = 0; i < COUNT_OF(lines); i++) {
        if (lines[i].text.length) {
            gdj_print(out, STYLE_PLAIN, "  %s: %.*s", lines[i].label, STR_ARG(lines[i].text));
            gdj_end_line(out);
        }
    }
    VEC_EACH (finding, walk->findings) {
        gdj_print(out, STYLE_PLAIN, "  ");
        gdj_print_finding(out, finding);
        gdj_end_line(out);
    }
}

static void add_walk_json(const Placer *placer, cJSON *modes, Declaration declaration, const Walk *walk) {
    const Description *description = &walk->description;
    cJSON *object = cJSON_AddObjectToObject(modes, gdj_mode_name(walk->mode));
    cJSON_AddStringToObject(object, "outcome", gdj_verdict_word(description->verdict));
    cJSON_AddStringToObject(object, "reason", gdj_reason_name(description->verdict.reason));
    gdj_json_add_string(object, "message", description->explanation.why);
    gdj_json_add_string_or_null(object, "advice", description->explanation.advice);
    gdj_json_add_string(object, "godotName", description->godot_name);
    gdj_json_add_string(object, "signature", description->signature);
    cJSON *steps = cJSON_AddArrayToObject(object, "stages"),
          *findings = cJSON_AddArrayToObject(object, "findings");
    VEC_EACH (step, walk->steps) {
        cJSON *item = gdj_json_append_object(steps);
        cJSON_AddStringToObject(item, "stage", step->question);
        cJSON_AddStringToObject(item, "passed", answer_names[step->answer]);
    }
    VEC_EACH (finding, walk->findings) {
        PlacedFinding placed =
            gdj_place_finding(placer->selection, gdj_file_of(declaration)->source, *finding);
        cJSON_AddItemToArray(findings, gdj_placed_finding_json(placer, &placed));
    }
}

static const char *kind_name(Declaration declaration) {
    return gdj_kind_name(declaration.member ? declaration.member->kind : KIND_CLASS);
}

void gdj_add_explanation_json(Explainer *explainer, cJSON *array, Declaration declaration, ModeRange modes) {
    const Placer *placer = explainer->placer;
    Arena *arena = placer->selection->arena;
    const Module *module = declaration.analysis->module;
    cJSON *object = gdj_json_append_object(array);
    gdj_json_add_string(object, "class", gdj_model_class_name(arena, declaration.class->symbol));
    gdj_json_add_string(object, "member", declaration.member ? declaration.member->source.name : (Str){0});
    cJSON_AddStringToObject(object, "kind", kind_name(declaration));
    gdj_add_place_json(placer, object, declaration);
    cJSON_AddStringToObject(object, "target", gdj_target(module->target)->name);
    cJSON_AddStringToObject(object, "buildMode", gdj_mode_name(module->mode));
    cJSON *walks = cJSON_AddObjectToObject(object, "modes");
    for (Mode mode = modes.first; mode <= modes.last; mode++) {
        Walk walk = walk_stages(explainer, declaration, mode);
        add_walk_json(placer, walks, declaration, &walk);
    }
    gdj_program_clear_scratch(declaration.analysis->registration.program);
}

static void print_explanation(Explainer *explainer, Printer *out, Declaration declaration, ModeRange modes) {
    const Selection *selection = explainer->placer->selection;
    const Member *member = declaration.member;
    const Module *module = declaration.analysis->module;
    gdj_print(out, STYLE_STRONG, "%s %.*s%s%.*s", kind_name(declaration),
              STR_ARG(gdj_model_class_name(selection->arena, declaration.class->symbol)), member ? "." : "",
              STR_ARG(member ? member->source.name : STR("")));
    gdj_print(out, STYLE_FAINT, "  %s, target %s", gdj_place_text(selection, declaration).data,
              gdj_target(module->target)->name);
    gdj_end_line(out);
    for (Mode mode = modes.first; mode <= modes.last; mode++) {
        Walk walk = walk_stages(explainer, declaration, mode);
        print_walk(out, module, &walk);
    }
    gdj_program_clear_scratch(declaration.analysis->registration.program);
}

static void explain(const Arguments *arguments, const Selection *selection, const Declarations *found,
                    Printer *out) {
    cJSON *document = arguments->format == FORMAT_JSON ? cJSON_CreateObject() : NULL;
    cJSON *array = document ? cJSON_AddArrayToObject(document, "declarations") : NULL;
    Explainer explainer = {.placer = &(Placer){.selection = selection}};
    VEC_EACH (declaration, *found) {
        const Analysis *analysis = declaration->analysis;
        ModeRange modes = arguments->options.has_mode
                              ? (ModeRange){analysis->mode, analysis->mode}
                              : (ModeRange){MODE_EXPLICIT, gdj_last_mode(analysis->registration.target)};
        if (!document && declaration != found->items)
            gdj_end_line(out);
        if (document)
            gdj_add_explanation_json(&explainer, array, *declaration, modes);
        else
            print_explanation(&explainer, out, *declaration, modes);
    }
    if (document)
        gdj_print_json(out, document);
}

static void complain_of_name(Arena *arena, const Lookup *lookup) {
    StrBuilder hint = {.arena = arena};
    for (size_t i = 0; i < COUNT_OF(lookup->nearest) && lookup->nearest[i].name.length; i++)
        gdj_append_format(&hint, "%s`%.*s`", i ? " or " : "; did you mean ",
                          STR_ARG(lookup->nearest[i].name));
    gdj_complain(arena, "no class or member is called `%.*s`%s%s", STR_ARG(lookup->name),
                 gdj_built(&hint).data, hint.length ? "?" : "");
}

static int look_up(const Arguments *arguments, const Selection *selection, Printer *out) {
    Lookup lookup = {.name = arguments->name};
    VEC_EACH (module, selection->modules)
        gdj_look_up_in_module(selection->arena, &lookup, module);
    if (!lookup.found.count) {
        complain_of_name(selection->arena, &lookup);
        return EXIT_TROUBLE;
    }
    explain(arguments, selection, &lookup.found, out);
    return 0;
}

int gdj_run_explain(const Arguments *arguments, Printer *out) {
    return gdj_act_on_selection(arguments, look_up, out);
}
