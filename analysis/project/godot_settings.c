#include "analysis/project/godot_settings.h"

#include "analysis/project/gradle_value.h"

#define SETTERS "= set assign value"
#define ADDERS "+= add addAll"

// One statement's effect on a property.
typedef struct {
    const GradleStatement *statement;
    Str setter;
    Code value; // None if the statement may not run, or may be about something else.
} Change;
typedef VEC(Change) Changes;

static bool may_be_about_godot(const GradleStatement *statement) {
    Steps steps = statement->steps;
    return statement->is_conditional || gdj_map_get(&statement->script->variables, steps.items[0].name) ||
           gdj_steps_seek(&steps, "godot");
}

static bool is_plainly(const GradleStatement *statement, const char *names) {
    Steps steps = statement->steps;
    if (statement->is_conditional || !gdj_steps_take(&steps, "godot"))
        return false;
    gdj_steps_take(&steps, "registration");
    return gdj_steps_take(&steps, names);
}

// The changes to the property with one of `names`, in order.
static Changes changes_to(const GradleProject *project, const char *names) {
    Changes changes = {0};
    VEC_EACH (statement, project->statements) {
        Steps steps = statement->steps;
        if (!gdj_steps_seek(&steps, names) || !may_be_about_godot(statement))
            continue;
        bool is_plain = is_plainly(statement, names);
        for (const Step *setter;
             (setter = gdj_steps_take(&steps, SETTERS " " ADDERS " -= convention empty"));)
            VEC_PUSH(project->build->arena, changes,
                     (Change){statement, setter->name, is_plain ? setter->arguments : (Code){0}});
    }
    return changes;
}

// The last value set, or else the last convention. Its statement is NULL if there is neither.
static Change deciding_change(const GradleProject *project, const char *names) {
    Changes changes = changes_to(project, names);
    Change deciding = {0};
    VEC_EACH (change, changes)
        if (!gdj_str_is(change->setter, "convention") || !gdj_str_is_one_of(deciding.setter, SETTERS))
            deciding = *change;
    return deciding;
}

static Origin origin_of(Change change, bool is_readable) {
    if (!change.statement)
        return (Origin){0};
    return gdj_statement_origin(is_readable ? ORIGIN_FILE : ORIGIN_COMPUTED, change.statement);
}

// Gradle's enum constants start with a capital, so `explicit` is a variable; `'explicit'` is Groovy for one.
static Str constant_of(const GradleProject *project, Code code, const char *type_suffix) {
    Str name = gdj_gradle_constant(project->build->arena, code, type_suffix);
    bool is_capitalised = name.length && name.data[0] >= 'A' && name.data[0] <= 'Z';
    return is_capitalised || gdj_code_literal(code).length ? name : STR("");
}

static Str flag_of(const GradleProject *project, Change change) {
    return gdj_gradle_constant(project->build->arena, change.value, "Boolean");
}

static void read_name_mode(const GradleProject *project, Module *module) {
    Change change = deciding_change(project, "registrationNameMode nameMode");
    bool is_readable =
        gdj_name_mode_from_name(constant_of(project, change.value, "Mode"), &module->name_mode);
    if (!change.statement) {
        change = deciding_change(project, "isFqNameRegistrationEnabled");
        Str flag = flag_of(project, change);
        is_readable = gdj_str_is_one_of(flag, "true false");
        module->name_mode = gdj_str_is(flag, "true") ? NAME_MODE_FQ_NAME : NAME_MODE_SIMPLE_NAME;
    }
    module->name_mode_origin = origin_of(change, is_readable);
}

static bool add_languages(const GradleProject *project, Code code, uint32_t *languages) {
    CodeVec elements = gdj_code_elements(project->build->arena, code);
    VEC_EACH (element, elements) {
        Str name = constant_of(project, *element, "Language");
        int language = 0;
        while (!gdj_str_equal_ignoring_case(name, gdj_str(gdj_language_name((Language)language))))
            if (++language == SOURCE_LANGUAGE_COUNT)
                return false;
        *languages |= 1U << language;
    }
    return code.script != NULL;
}

// Adding to a property that was never set starts from nothing, not from its convention.
static void read_languages(const GradleProject *project, Module *module) {
    Changes changes = changes_to(project, "languages");
    uint32_t languages = 0;
    bool is_set = false, is_readable = true;
    VEC_EACH (change, changes) {
        bool is_convention = gdj_str_is(change->setter, "convention");
        if (is_convention && is_set)
            continue;
        if (!is_set || !gdj_str_is_one_of(change->setter, ADDERS))
            languages = 0, is_readable = true;
        is_set = !is_convention;
        is_readable &= add_languages(project, change->value, &languages) && !gdj_str_is(change->setter, "-=");
        module->languages = is_readable ? languages : ALL_LANGUAGES;
        module->languages_origin = origin_of(*change, is_readable);
    }
}

void gdj_read_godot_settings(const GradleProject *project, Module *module) {
    Change mode = deciding_change(project, "annotationProcessingMode");
    module->mode_origin =
        origin_of(mode, gdj_mode_from_name(constant_of(project, mode.value, "Mode"), &module->mode));
    read_name_mode(project, module);
    read_languages(project, module);
    module->is_library = gdj_str_is(flag_of(project, deciding_change(project, "isLibrary")), "true");
    Setting prefix = gdj_gradle_string(project, deciding_change(project, "classPrefix").value);
    module->class_prefix = gdj_is_known(prefix) ? prefix.text : STR("");
    Setting root = gdj_gradle_path(project, deciding_change(project, "godotProjectDirectory").value);
    if (gdj_is_known(root))
        module->godot_root = root.text;
}
