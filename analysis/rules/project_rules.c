// Findings about the build's settings, and about files that it does not compile.
#include "analysis/registration/godot_types.h"
#include "analysis/rules/check.h"

const char gdj_automatic_mode_message[] =
    "in this release Automatic also selects the Godot library's internal `Dummy` classes, whose registrars "
    "do not compile, so an Automatic build will probably fail";

FileCheck gdj_check_stray_file(const Registration *registration, Mode mode, Arena *arena, ProgramFile *file,
                               SourceRole role) {
    FileCheck result = {0};
    const char *language = gdj_language_name(file->unit->language);
    VEC_EACH (class, file->classes) {
        Verdict verdict = gdj_script(registration, *class)->verdicts[mode];
        if (!gdj_is_reportable(*class) || !(verdict.is_intended || gdj_is_selected(verdict)))
            continue;
        Finding finding = {.severity = SEVERITY_WARNING,
                           .span = gdj_class_source(*class).name_span,
                           .class_name = gdj_model_class_name(arena, (*class)->symbol)};
        Str name = (*class)->symbol->name;
        finding.rule = role == ROLE_OUTSIDE_ROOTS ? RULE_OUTSIDE_SOURCE_ROOT : RULE_LANGUAGE_LEFT_OUT;
        finding.message =
            role == ROLE_OUTSIDE_ROOTS
                ? gdj_str_format(arena,
                                 "`%.*s` is outside every source root, so it is never compiled or "
                                 "registered; move it into one, or add its folder with `srcDir`",
                                 STR_ARG(name))
                : gdj_str_format(arena,
                                 "the build compiles no %s in this folder, so `%.*s` is never registered; "
                                 "check that `languages` lists %s and that this is a %s source root",
                                 language, STR_ARG(name), language, language);
        VEC_PUSH(arena, result.findings, finding);
    }
    return result;
}

FileCheck gdj_check_unreadable_file(Arena *arena, const char *reason) {
    FileCheck result = {.may_fail = true};
    VEC_PUSH(arena, result.findings,
             (Finding){.rule = RULE_UNREADABLE_FILE,
                       .message = gdj_str_format(arena, "this file was not checked: %s", reason)});
    return result;
}

static void add(Arena *arena, const Module *module, SettingFindings *findings, const Origin *origin,
                RuleId rule, Severity severity, Str message) {
    Finding finding = {.rule = rule, .severity = severity, .span = origin->span, .message = message};
    VEC_PUSH(arena, *findings,
             (SettingFinding){origin->path.length ? origin->path : module->directory, origin->text, finding});
}

static void add_if_computed(Arena *arena, const Module *module, SettingFindings *findings,
                            const Origin *origin, const char *setting, const char *assumption,
                            Severity severity) {
    if (origin->kind == ORIGIN_COMPUTED)
        add(arena, module, findings, origin, RULE_COMPUTED_SETTING, severity,
            gdj_str_format(arena, "only Gradle can compute %s, so gdjls assumes %s", setting, assumption));
}

// The nearest setting that a file shows. A source that only betrayed the release is none, and may be edited.
static const Origin *place_of_mode(const Module *module) {
    const Origin *in_use = gdj_origin_of_mode_in_use(module);
    if (in_use->path.length)
        return in_use;
    Language language;
    bool is_source = gdj_language_of_path(module->target_origin.path, &language);
    return module->mode_origin.path.length || is_source ? &module->mode_origin : &module->target_origin;
}

SettingFindings gdj_check_settings(Arena *arena, const Module *module, const Mode *chosen_mode) {
    SettingFindings findings = {0};
    const Target *target = gdj_target(module->target);
    if (module->predates_targets)
        add(arena, module, &findings, &module->target_origin, RULE_OLD_RELEASE, SEVERITY_INFO,
            gdj_str_format(arena,
                           "this release is older than any that gdjls knows, so it is checked as %s, whose "
                           "rules and engine classes may differ",
                           target->name));
    Str assumed_mode = gdj_str_format(arena, "%s; say which it is with `mode` in gdjls.json, or `--mode`",
                                      gdj_mode_name(module->mode));
    if (!chosen_mode && !gdj_target_has(target, TRAIT_EXPLICIT_ONLY))
        add_if_computed(arena, module, &findings, &module->mode_origin, "this mode", assumed_mode.data,
                        SEVERITY_WARNING);
    add_if_computed(arena, module, &findings, &module->name_mode_origin, "this name mode",
                    gdj_name_mode_name(module->name_mode), SEVERITY_INFO);
    add_if_computed(arena, module, &findings, &module->languages_origin, "these languages", "all three",
                    SEVERITY_INFO);
    add_if_computed(arena, module, &findings, &module->roots_origin, "this source root",
                    "that every source in the module is compiled", SEVERITY_INFO);

    if ((chosen_mode ? *chosen_mode : module->mode) == MODE_AUTOMATIC &&
        gdj_target_has(target, TRAIT_SELECTS_DUMMIES))
        add(arena, module, &findings, place_of_mode(module), RULE_AUTOMATIC_MODE, SEVERITY_WARNING,
            gdj_str(gdj_automatic_mode_message));
    return findings;
}
