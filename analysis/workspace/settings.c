#include "analysis/workspace/settings.h"

#include "analysis/project/configuration.h"
#include "analysis/rules/filter.h"

static void choose_rules(Arena *arena, Module *module, const WorkspaceOptions *options) {
    Configuration *configuration = NEW(arena, Configuration);
    if (module->configuration)
        *configuration = *module->configuration;
    configuration->selected_rules = options->selected_rules;
    configuration->ignored_rules = options->ignored_rules;
    module->configuration = configuration;
}

static void apply_to_module(Arena *arena, Module *module, const WorkspaceOptions *options) {
    if (options->has_target) {
        module->target = options->target;
        module->target_origin.kind = ORIGIN_OVERRIDE;
    }
    if (options->has_mode) {
        module->chosen_mode = options->mode;
        module->chosen_mode_origin = (Origin){.kind = ORIGIN_OVERRIDE};
    }
    const Target *target = gdj_target(module->target);
    module->mode = gdj_available_mode(target, module->mode);
    if (gdj_available_mode(target, module->chosen_mode) != module->chosen_mode)
        module->chosen_mode_origin = (Origin){0};
    if (options->selected_rules.count || options->ignored_rules.count)
        choose_rules(arena, module, options);
}

void gdj_apply_options(Arena *arena, Project *project, const WorkspaceOptions *options) {
    VEC_EACH (module, project->modules)
        apply_to_module(arena, *module, options);
}

bool gdj_settle_settings(Workspace *workspace) {
    gdj_apply_options(workspace->arena, workspace->project, &workspace->options);
    Mistake mistake = gdj_configuration_mistake(workspace->arena, workspace->project);
    if (mistake.message.length == 0)
        return true;
    Finding finding = {.rule = RULE_INVALID_CONFIGURATION,
                       .severity = SEVERITY_ERROR,
                       .span = mistake.origin.span,
                       .message = mistake.message};
    VEC_PUSH(workspace->arena, workspace->setting_findings,
             (SettingFinding){mistake.origin.path, mistake.origin.text, finding});
    return false;
}

Findings gdj_filter_in_script(Arena *arena, const Module *module, Str path, Str text, Findings findings) {
    SourceUnit script = {.text = text, .language = gdj_language_of_build_script(path)};
    FileCheck check = {.findings = findings};
    gdj_filter_findings(arena, module->configuration, path, &script, &check);
    return check.findings;
}

void gdj_add_setting_finding(Workspace *workspace, const Module *module, SettingFinding setting) {
    VEC_EACH (finding, gdj_filter_in_script(workspace->arena, module, setting.path, setting.text,
                                            (Findings){&setting.finding, 1, 1}))
        VEC_PUSH(workspace->arena, workspace->setting_findings,
                 (SettingFinding){setting.path, setting.text, *finding});
}

void gdj_check_module_settings(Workspace *workspace, const Module *module) {
    const Mode *chosen_mode = gdj_has_chosen_mode(module) ? &module->chosen_mode : NULL;
    VEC_EACH (setting, gdj_check_settings(workspace->arena, module, chosen_mode))
        gdj_add_setting_finding(workspace, module, *setting);
    Finding unread = {.rule = RULE_INVALID_CONFIGURATION,
                      .severity = SEVERITY_WARNING,
                      .message = STR("this file is not read, since it lies inside the module being checked; "
                                     "move it to the project's root or to the module's folder")};
    VEC_EACH (path, module->unread_configurations)
        gdj_add_setting_finding(workspace, module, (SettingFinding){*path, STR(""), unread});
}
