// `gdjls classify`
#include "lsp/cli/commands.h"
#include "lsp/cli/findings.h"
#include "lsp/status_json.h"

enum { REASON_COLUMN = 16 };

static const struct {
    int exit_status;
    Style style;
    const char *advice;
} classes[] = {
    [EDIT_UNCHANGED] = {0, STYLE_GOOD, "no build is needed"},
    [EDIT_METHOD_ONLY] = {10, STYLE_PLAIN, "the code differs, but not what is registered"},
    [EDIT_STRUCTURAL] = {11, STYLE_WARNING, "a full build is needed"},
    [EDIT_INCOMPATIBLE] = {3, STYLE_BAD, "saved data or the running editor cannot follow"},
};

static void print_reason(const Selection *selection, Printer *out, const Change *reason) {
    gdj_print(out, classes[reason->edit].style, "  %s", gdj_edit_class_name(reason->edit));
    gdj_print_gap(out, REASON_COLUMN);
    gdj_print(out, STYLE_PLAIN, "%.*s", STR_ARG(reason->message));
    gdj_end_line(out);
    VEC_EACH (scene, reason->scenes) {
        gdj_print_gap(out, REASON_COLUMN + 2);
        gdj_print(out, STYLE_FAINT, "%.*s", STR_ARG(gdj_shown_path(selection, *scene)));
        gdj_end_line(out);
    }
}

static void print_module(const Selection *selection, Printer *out, const Module *module,
                         const Classification *result) {
    if (selection->modules.count > 1)
        gdj_print(out, STYLE_STRONG, "%.*s: ", STR_ARG(gdj_shown_path(selection, module->directory)));
    gdj_print(out, classes[result->edit].style, "%s", gdj_edit_class_name(result->edit));
    gdj_print(out, STYLE_PLAIN, ": %s", classes[result->edit].advice);
    gdj_end_line(out);
    VEC_EACH (reason, result->reasons)
        print_reason(selection, out, reason);
}

static void add_module_json(const Selection *selection, cJSON *modules, const Module *module,
                            const Classification *result) {
    cJSON *object = gdj_json_append_object(modules);
    gdj_json_add_string(object, "path", gdj_shown_path(selection, module->directory));
    cJSON_AddStringToObject(object, "edit", gdj_edit_class_name(result->edit));
    gdj_add_changes_json(cJSON_AddArrayToObject(object, "reasons"), selection->arena,
                         selection->working_directory, &result->reasons);
}

// A library has no build of its own to compare with, so it counts only where there is no game.
static bool has_game(const Selection *selection) {
    VEC_EACH (selected, selection->modules)
        if (!selected->analysis->module->is_library)
            return true;
    return false;
}

static int classify(const Arguments *arguments, const Selection *selection, Printer *out) {
    cJSON *document = arguments->format == FORMAT_JSON ? cJSON_CreateObject() : NULL;
    cJSON *modules = document ? cJSON_AddArrayToObject(document, "modules") : NULL;
    EditClass gravest = EDIT_UNCHANGED;
    VEC_EACH (selected, selection->modules) {
        const Module *module = selected->analysis->module;
        if (module->is_library && has_game(selection))
            continue;
        Classification result = gdj_classify(selection->arena, selected->workspace, module);
        if (document)
            add_module_json(selection, modules, module, &result);
        else
            print_module(selection, out, module, &result);
        gravest = result.edit > gravest ? result.edit : gravest;
    }
    if (document) {
        cJSON_AddStringToObject(document, "edit", gdj_edit_class_name(gravest));
        gdj_print_json(out, document);
    }
    return classes[gravest].exit_status;
}

int gdj_run_classify(const Arguments *arguments, Printer *out) {
    return gdj_act_on_selection(arguments, classify, out);
}
