// The settings in `godot { }`.
#include "analysis/migration/build_edits.h"
#include "analysis/project/gradle_value.h"

#define SETTERS "= set assign value convention"
#define GENERATOR "godot.registrar.generator."

typedef enum { VALUE_KEPT, VALUE_FLAG, VALUE_PATH, VALUE_KOTLIN_VERSION } ValueChange;

typedef struct {
    const char *names[DIALECT_COUNT]; // NULL where there is no such setting.
    ValueChange change;
    const char *class, *if_true, *if_false; // What a flag becomes. Without a class, another flag.
    const char *successor;                  // For a setting that is gone.
} SettingRow;

enum { MODE_ROW };

static const SettingRow rows[] = {
    [MODE_ROW] = {.names = {NULL, "annotationProcessingMode", "registration.annotationProcessingMode"}},
    {.names = {"isFqNameRegistrationEnabled", "registrationNameMode", "registration.nameMode"},
     VALUE_FLAG,
     GENERATOR "RegisteredNameMode",
     "FQ_NAME",
     "SIMPLE_NAME"},
    {.names = {"isRegistrationFileHierarchyEnabled", "registrationFilesLayoutMode",
               "registration.gdjFilesLayoutMode"},
     VALUE_FLAG,
     GENERATOR "RegistrationFileLayoutMode",
     "HIERARCHICAL",
     "FLAT"},
    {.names = {"isRegistrationFileGenerationEnabled", "disableGdj", "registration.disableGdj"},
     VALUE_FLAG,
     NULL,
     "false",
     "true"},
    {.names = {"registrationFileBaseDir", "registrationFilesDirectory", "registration.gdjFilesDirectory"}},
    {.names = {NULL, "registrationFilesIndentation", "registration.gdjFilesIndentation"}},
    {.names = {NULL, "registrarIncrementalFullBuildThreshold", "registration.incrementalFullBuildThreshold"}},
    {.names = {NULL, "javaVersion", "toolchain.javaVersion"}},
    {.names = {NULL, "kotlinVersion", "toolchain.kotlinVersion"}, VALUE_KOTLIN_VERSION},
    {.names = {NULL, "scalaVersion", "toolchain.scalaVersion"}},
    {.names = {"d8ToolPath", "d8ToolPath", "android.d8ToolPath"}, VALUE_PATH},
    {.names = {"androidCompileSdkDir", "androidCompileSdkDirectory", "android.compileSdkDirectory"},
     VALUE_PATH},
    {.names = {"androidMinApi", "androidMinApiLevel", "android.minApiLevel"}},
    {.names = {"graalVmDirectory", "graalVmHomeDirectory", "graal.homeDirectory"}, VALUE_PATH},
    {.names = {"windowsDeveloperVCVarsPath", "windowsDeveloperVcVarsPath",
               "graal.windowsDeveloperVcVarsPath"},
     VALUE_PATH},
    {.names = {"isGraalVmNativeImageGenerationVerbose", "isGraalNativeImageVerboseEnabled", "graal.verbose"}},
    {.names = {NULL, "additionalGraalJniConfigurationFiles", "graal.additionalJniConfigurationFiles"}},
    {.names = {NULL, "additionalGraalReflectionConfigurationFiles",
               "graal.additionalReflectionConfigurationFiles"}},
    {.names = {NULL, "additionalGraalResourceConfigurationFiles",
               "graal.additionalResourceConfigurationFiles"}},
    {.names = {"isAndroidExportEnabled"}, .successor = "Android has Gradle tasks of its own"},
    {.names = {"isGraalNativeImageExportEnabled"},
     .successor = "native images have Gradle tasks of their own"},
    {.names = {"isIOSExportEnabled"}, .successor = "iOS has Gradle tasks of its own"},
    {.names = {"classPrefix"}, .successor = "`@Script` can give a class its name"},
    {.names = {"projectName"}, .successor = "Gradle's name for the project is used"},
};

static Draft *draft_of(BuildEdits *build, const GradleScript *script) {
    return gdj_build_draft(build, script->file.path, script->file.text);
}

static Str spell_constant(BuildEdits *build, const GradleScript *script, const char *class,
                          const char *name) {
    Str spelling = gdj_spell_in_script(draft_of(build, script), class);
    return gdj_str_format(build->arena, "%.*s.%s", STR_ARG(spelling), name);
}

// Without the space and comments around it.
static Span tight_span(const Draft *draft, Code code) {
    return (Span){gdj_draft_tokens(draft, code.span).next.span.start,
                  gdj_last_token(draft, code.span).span.end};
}

static void convert_flag(BuildEdits *build, const GradleStatement *statement, const SettingRow *row,
                         Code value) {
    Str flag = gdj_gradle_constant(build->arena, value, "Boolean");
    const char *name = gdj_str_is(flag, "true") ? row->if_true : row->if_false;
    Draft *draft = draft_of(build, statement->script);
    if (gdj_str_is_one_of(flag, "true false"))
        gdj_replace(draft, tight_span(draft, value),
                    row->class ? spell_constant(build, statement->script, row->class, name) : gdj_str(name));
    else
        NOTE_BUILD(build, gdj_statement_origin(ORIGIN_FILE, statement), NOTE_BUILD_CHANGE,
                   "this setting was `%s`; give it `%s` where that was true, and otherwise `%s`",
                   row->names[DIALECT_FLAGS], row->if_true, row->if_false);
}

// It was a File, and is now a String.
static void convert_path(BuildEdits *build, const GradleStatement *statement, Code value) {
    Steps steps = gdj_code_chain(build->arena, value);
    Draft *draft = draft_of(build, statement->script);
    if (steps.count && gdj_str_is_one_of(VEC_LAST(steps).name, "File file resolve"))
        gdj_insert(draft, tight_span(draft, value).end, STR(".absolutePath"));
    else if (gdj_plugin_release(build->move->route.from)->dialect == DIALECT_FLAGS)
        NOTE_BUILD(build, gdj_statement_origin(ORIGIN_FILE, statement), NOTE_BUILD_CHANGE,
                   "this setting now takes a String instead of a File");
}

static void remove_setting(BuildEdits *build, const GradleStatement *statement, const SettingRow *row) {
    Draft *draft = draft_of(build, statement->script);
    Origin origin = gdj_statement_origin(ORIGIN_FILE, statement);
    if (statement->is_conditional) {
        NOTE_BUILD(build, origin, NOTE_BUILD_CHANGE, "`%s` is gone, so remove it; %s", row->names[0],
                   row->successor);
        return;
    }
    gdj_remove(draft, statement->span);
    NOTE_BUILD(build, origin, NOTE_REMOVAL, "removed `%.*s`, since the setting is gone; %s",
               STR_ARG(gdj_span_text(draft->text, statement->span)), row->successor);
}

static void rename_setting(BuildEdits *build, const GradleStatement *statement, const Step *step,
                           const SettingRow *row, Code value) {
    const char *name = row->names[gdj_plugin_release(build->move->route.to)->dialect];
    if (!name) {
        remove_setting(build, statement, row);
        return;
    }
    if (!gdj_str_is(step->name, name))
        gdj_replace(draft_of(build, statement->script), step->head.span, gdj_str(name));
    if (row->change == VALUE_FLAG && gdj_str_is(step->name, row->names[DIALECT_FLAGS]))
        convert_flag(build, statement, row, value);
    else if (row->change == VALUE_PATH)
        convert_path(build, statement, value);
    else if (row->change == VALUE_KOTLIN_VERSION)
        gdj_raise_kotlin_version(build, value);
}

static const SettingRow *row_named(Str name) {
    for (size_t i = 0; i < COUNT_OF(rows); i++)
        for (Dialect dialect = 0; dialect < DIALECT_NESTED; dialect++)
            if (rows[i].names[dialect] && gdj_str_is(name, rows[i].names[dialect]))
                return &rows[i];
    return NULL;
}

static void move_imports(BuildEdits *build, const GradleScript *script) {
    Str old = STR("godot.entrygenerator.settings.");
    for (uint32_t i = 0; i < script->imports.capacity; i++) {
        const Str *path = script->imports.entries[i].value;
        if (!path || !gdj_str_starts_with(*path, old))
            continue;
        uint32_t start = (uint32_t)(path->data - script->file.text.data);
        gdj_replace(draft_of(build, script), (Span){start, start + (uint32_t)old.length}, STR(GENERATOR));
    }
}

void gdj_rename_settings(BuildEdits *build) {
    VEC_EACH (statement, build->project->statements) {
        Steps steps = statement->steps;
        const Step *step = gdj_steps_take(&steps, "godot") && steps.count ? steps.items : NULL;
        const SettingRow *row = step ? row_named(step->name) : NULL;
        if (!row)
            continue;
        const Step *setter = gdj_steps_seek(&steps, SETTERS);
        rename_setting(build, statement, step, row, setter ? setter->arguments : (Code){0});
        move_imports(build, statement->script);
    }
}

// Kotlin has the name `godot` only for a plugin that `plugins { }` applies.
static bool knows_extension_by_name(const GradleScript *script) {
    bool has_plugins = false;
    VEC_EACH (statement, script->statements) {
        Steps steps = statement->steps;
        if (gdj_steps_take(&steps, "apply"))
            return false;
        has_plugins |= gdj_steps_take(&steps, "plugins") != NULL;
    }
    return has_plugins;
}

static void replace_mode(BuildEdits *build, const GradleStatement *statement) {
    Draft *draft = draft_of(build, statement->script);
    Code value = VEC_LAST(statement->steps).arguments;
    Str mode = gdj_str(gdj_mode_name(build->move->route.new_mode));
    Token first = gdj_draft_tokens(draft, value.span).next, last = gdj_last_token(draft, value.span);
    if (last.kind == TOKEN_STRING)
        gdj_replace(draft, gdj_string_content(last), mode);
    else if (first.span.start < last.span.start && gdj_token_is_name(last))
        gdj_replace(draft, last.span, mode);
    else
        gdj_replace(draft, tight_span(draft, value), gdj_spell_mode(draft, build->move->route.new_mode));
}

// A script that other modules share is left alone, since the module's own comes later and overrides it.
bool gdj_set_mode(BuildEdits *build, Dialect dialect) {
    const Route *route = &build->move->route;
    const GradleScript *script = build->project->script;
    Origin origin = route->module->mode_origin;
    Mode built = origin.kind == ORIGIN_DEFAULT ? MODE_INFERRED : route->module->mode;
    if (route->module->is_library || (origin.kind != ORIGIN_COMPUTED && built == route->new_mode))
        return true;
    if (origin.kind == ORIGIN_COMPUTED || !script) {
        NOTE_BUILD(build, origin.path.length ? origin : (Origin){.path = route->module->directory},
                   NOTE_BUILD_CHANGE, "gdjls cannot set this module's mode; make it %s",
                   gdj_mode_name(route->new_mode));
        return false;
    }
    VEC_EACH (statement, script->statements) {
        if (gdj_str_equal(origin.path, script->file.path) && statement->span.start == origin.span.start) {
            replace_mode(build, statement);
            return true;
        }
    }
    gdj_add_mode_setting(draft_of(build, script), rows[MODE_ROW].names[dialect], route->new_mode,
                         knows_extension_by_name(script));
    return true;
}
