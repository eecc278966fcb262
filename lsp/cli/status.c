// `gdjls status`
#include "lsp/cli/commands.h"
#include "lsp/cli/findings.h"
#include "lsp/status_json.h"

enum { EXIT_STALE = 1, NAME_COLUMN = 15, WIDEST_NAME = 48 };

static const struct {
    const char *word;
    Style style;
} states[SCRIPT_STATE_COUNT] = {
    [SCRIPT_FRESH] = {"fresh", STYLE_GOOD},
    [SCRIPT_STALE] = {"stale", STYLE_WARNING},
    [SCRIPT_NEVER_BUILT] = {"never built", STYLE_WARNING},
    [SCRIPT_ONLY_IN_JAR] = {"only in JAR", STYLE_PLAIN},
    [SCRIPT_UNBOUND] = {"unbound", STYLE_BAD},
    [SCRIPT_DUPLICATE] = {"duplicate", STYLE_BAD},
};

static void print_detail(Printer *out, Style style, Str text) {
    gdj_print_gap(out, NAME_COLUMN + 2);
    gdj_print(out, style, "%.*s", STR_ARG(text));
    gdj_end_line(out);
}

static void print_script(const Selection *selection, Printer *out, const ScriptStatus *script,
                         size_t name_width) {
    gdj_print(out, states[script->state].style, "  %s", states[script->state].word);
    gdj_print_gap(out, NAME_COLUMN);
    gdj_print(out, STYLE_STRONG, "%.*s", STR_ARG(script->class_name));
    if (script->path.length) {
        gdj_print_gap(out, NAME_COLUMN + name_width + 2);
        gdj_print(out, STYLE_FAINT, "%.*s", STR_ARG(gdj_shown_path(selection, script->path)));
    }
    gdj_end_line(out);
    VEC_EACH (clause, script->differences)
        print_detail(out, STYLE_PLAIN, *clause);
    if (script->note.length)
        print_detail(out, STYLE_FAINT, script->note);
    if (script->godot_warns)
        print_detail(
            out, STYLE_FAINT,
            STR("Godot will still warn that it is out of date, but nothing that matters has changed"));
}

static void print_heading(const Selection *selection, Printer *out, const Module *module,
                          const ModuleStatus *status) {
    if (selection->modules.count > 1)
        gdj_print(out, STYLE_STRONG, "%.*s: ", STR_ARG(gdj_shown_path(selection, module->directory)));
    gdj_print(out, status->summary.freshness == FRESHNESS_FRESH ? STYLE_GOOD : STYLE_WARNING, "%.*s",
              STR_ARG(gdj_freshness_text(selection->arena, status->summary)));
    if (status->jar.length)
        gdj_print(out, STYLE_PLAIN, " (%.*s)", STR_ARG(gdj_shown_path(selection, status->jar)));
    if (status->fault.length)
        gdj_print(out, STYLE_PLAIN, ": %.*s", STR_ARG(status->fault));
    if (module->is_library)
        gdj_print(out, STYLE_PLAIN, ": a library's scripts are built by the games that use it");
    gdj_end_line(out);
}

static void print_module(const Selection *selection, Printer *out, const Module *module,
                         const ModuleStatus *status) {
    print_heading(selection, out, module, status);
    size_t name_width = 0;
    VEC_EACH (script, status->scripts)
        if (script->class_name.length > name_width && script->class_name.length <= WIDEST_NAME)
            name_width = script->class_name.length;
    VEC_EACH (script, status->scripts)
        print_script(selection, out, script, name_width);
    VEC_EACH (change, status->other_changes) {
        gdj_print(out, STYLE_WARNING, "  changed");
        gdj_print_gap(out, NAME_COLUMN);
        gdj_print(out, STYLE_PLAIN, "%.*s", STR_ARG(change->message));
        gdj_end_line(out);
    }
}

static int exit_status_of(const Module *module, Freshness freshness) {
    if (freshness == FRESHNESS_UNREADABLE)
        return EXIT_TROUBLE;
    return freshness == FRESHNESS_FRESH || module->is_library ? 0 : EXIT_STALE;
}

static int show_status(const Arguments *arguments, const Selection *selection, Printer *out) {
    cJSON *document = arguments->format == FORMAT_JSON ? cJSON_CreateObject() : NULL;
    cJSON *modules = document ? cJSON_AddArrayToObject(document, "modules") : NULL;
    int worst = 0;
    VEC_EACH (selected, selection->modules) {
        const Module *module = selected->analysis->module;
        ModuleStatus status = gdj_module_status(selection->arena, selected->workspace, module);
        if (document)
            gdj_add_status_json(modules, selection->arena, selection->working_directory, module, &status);
        else
            print_module(selection, out, module, &status);
        int own = exit_status_of(module, status.summary.freshness);
        worst = own > worst ? own : worst;
    }
    if (document)
        gdj_print_json(out, document);
    return worst;
}

int gdj_run_status(const Arguments *arguments, Printer *out) {
    return gdj_act_on_selection(arguments, show_status, out);
}
