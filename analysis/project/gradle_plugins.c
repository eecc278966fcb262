#include "analysis/project/gradle_plugins.h"

#include "analysis/project/gradle_value.h"

enum { DEEPEST_APPLICATION = 16 };

typedef struct {
    Setting id, version;
    bool is_applied;
} PluginRequest;

static void run_script(GradleProject *project, const GradleScript *script, bool is_conditional, int depth);

static bool is_godot_id(Str id) {
    return gdj_str_is_one_of(id, GODOT_PLUGIN_ID " " OLD_GODOT_PLUGIN_ID);
}

// `plugins { id("x") version "1" apply false }`, `plugins { alias(libs.plugins.x) }`, `plugins { x }`
static PluginRequest request_in_block(const GradleProject *project, const GradleStatement *statement,
                                      Steps steps) {
    PluginRequest request = {.is_applied = true};
    const Step *step = gdj_steps_take(&steps, "id alias");
    if (step)
        request.id = gdj_gradle_string(project, step->arguments);
    else if (steps.count == 1)
        request.id = (Setting){steps.items[0].name, gdj_statement_origin(ORIGIN_FILE, statement)};
    if (gdj_str_contains(request.id.text, STR(":"))) {
        request.version = request.id;
        request.id.text = gdj_str_cut(&request.version.text, ':');
    }
    while ((step = gdj_steps_take(&steps, "version apply"))) {
        if (gdj_str_is(step->name, "version"))
            request.version = gdj_gradle_string(project, step->arguments);
        else
            request.is_applied = !gdj_str_is(gdj_str_trim(gdj_code_text(step->arguments)), "false");
    }
    return request;
}

// Also `apply(plugin = "x")`, `plugins.apply("x")` and `apply { plugin("x") }`.
static PluginRequest plugin_request(const GradleProject *project, const GradleStatement *statement) {
    Steps steps = statement->steps;
    if (gdj_steps_take(&steps, "plugins") && steps.count && !gdj_str_is(steps.items[0].name, "apply"))
        return request_in_block(project, statement, steps);
    const Step *apply = gdj_steps_seek(&steps, "apply");
    if (!apply || gdj_str_is(statement->steps.items[0].name, "pluginManagement"))
        return (PluginRequest){0};
    const Step *plugin = gdj_steps_take(&steps, "plugin");
    Setting id = gdj_gradle_string(
        project, gdj_main_argument(project->build->arena, plugin ? plugin : apply, "plugin"));
    id.text = gdj_str_cut(&id.text, ':');
    return (PluginRequest){.id = id, .is_applied = true};
}

static bool applies_godot_class(Steps steps) {
    const Step *apply = gdj_steps_seek(&steps, "apply");
    Str type = apply ? gdj_code_text(apply->type_argument) : STR("");
    return gdj_str_is(gdj_str_after_last(type, '.'), "GodotPlugin");
}

static Str with_slashes(Arena *arena, Str dotted) {
    StrBuilder path = {.arena = arena};
    while (dotted.length) {
        gdj_append_char(&path, '/');
        gdj_append(&path, gdj_str_cut(&dotted, '.'));
    }
    return gdj_built(&path);
}

// The class that `gradlePlugin { plugins { create("x") { id = ...; implementationClass = ... } } }` names.
static Str plugin_class(const GradleProject *source, Str id) {
    Str registration = {0}, class_name = {0};
    bool has_id = false;
    VEC_EACH (statement, source->script->statements) {
        Steps steps = statement->steps;
        if (!gdj_steps_take(&steps, "gradlePlugin") || !gdj_steps_take(&steps, "plugins") || steps.count != 3)
            continue;
        if (!gdj_str_equal(registration, steps.items[0].name))
            has_id = false, class_name = STR("");
        registration = steps.items[0].name;
        Str value = gdj_gradle_string(source, steps.items[2].arguments).text;
        has_id |= gdj_str_is(steps.items[1].name, "id") && gdj_str_equal(value, id);
        class_name = gdj_str_is(steps.items[1].name, "implementationClass") ? value : class_name;
        if (has_id && class_name.length)
            return class_name;
    }
    return STR("");
}

static Str convention_file(const GradleProject *source, Str id) {
    Arena *arena = source->build->arena;
    Str class_name = plugin_class(source, id);
    Str names = class_name.length
                    ? gdj_str_format(arena, "src/main/kotlin%s.kt", with_slashes(arena, class_name).data)
                    : gdj_str_format(arena,
                                     "src/main/kotlin/%.*s.gradle.kts src/main/kotlin%s.gradle.kts "
                                     "src/main/groovy/%.*s.gradle",
                                     STR_ARG(id), with_slashes(arena, id).data, STR_ARG(id));
    return gdj_consult(source->build->discovery, source->directory, names.data);
}

static void apply_script(GradleProject *project, Str path, bool is_conditional, int depth) {
    if (depth == DEEPEST_APPLICATION || gdj_map_get(&project->applied_scripts, path))
        return;
    gdj_map_put(project->build->arena, &project->applied_scripts, path, project);
    run_script(project, gdj_gradle_script(project->build->discovery, path), is_conditional, depth + 1);
}

static void apply_convention(GradleProject *project, Str id, bool is_conditional, int depth) {
    VEC_EACH (root, project->build->included_builds) {
        const GradleBuild *included = gdj_gradle_build(project->build->discovery, *root);
        VEC_EACH (source, included->projects) {
            Str path = (*source)->script ? convention_file(*source, id) : STR("");
            if (path.length) {
                apply_script(project, path, is_conditional, depth);
                return;
            }
        }
    }
}

// `apply(from = "x.gradle")`; empty for any other statement, and for a script that is not on the disk.
static Str applied_file(const GradleProject *project, Steps steps) {
    const Step *apply = gdj_steps_take(&steps, "apply");
    if (!apply)
        return STR("");
    const Step *from = gdj_steps_take(&steps, "from");
    Arena *arena = project->build->arena;
    Str path =
        gdj_gradle_path(project, from ? from->arguments : gdj_named_argument(arena, apply, "from")).text;
    return gdj_disk_kind(arena, path) == DISK_NOTHING ? STR("") : path;
}

static void move_build_directory(GradleProject *project, Steps steps) {
    gdj_steps_take(&steps, "layout");
    const Step *setter =
        gdj_steps_take(&steps, "buildDir buildDirectory") ? gdj_steps_take(&steps, "= set") : NULL;
    Setting path = setter ? gdj_gradle_path(project, setter->arguments) : (Setting){0};
    if (gdj_is_known(path))
        project->build_directory = path.text;
}

static void run_statement(GradleProject *project, GradleStatement statement, int depth) {
    VEC_PUSH(project->build->arena, project->statements, statement);
    move_build_directory(project, statement.steps);
    bool applied_before = project->applies_godot;
    PluginRequest request = plugin_request(project, &statement);
    Str file = applied_file(project, statement.steps);
    project->applies_godot |= applies_godot_class(statement.steps);
    if (file.length) {
        apply_script(project, file, statement.is_conditional, depth);
    } else if (request.is_applied && is_godot_id(request.id.text)) {
        project->applies_godot = true;
        project->godot_id = request.id;
    } else if (request.is_applied && request.id.text.length) {
        apply_convention(project, request.id.text, statement.is_conditional, depth);
    }
    if (project->applies_godot && !applied_before)
        project->plugin_origin = gdj_statement_origin(ORIGIN_FILE, &statement);
}

static bool is_below(const GradleProject *project, const GradleProject *ancestor) {
    while (project && project->parent != ancestor)
        project = project->parent;
    return project != NULL;
}

// Whether a list of projects that starts with `scope`, in the script of `owner`, has `project`.
static bool scope_has(const GradleProject *owner, const Step *scope, const GradleProject *project) {
    if (gdj_str_is(scope->name, "project"))
        return project == gdj_gradle_project(owner, gdj_gradle_string(owner, scope->arguments).text);
    if (gdj_str_is(scope->name, "rootProject"))
        return project->parent == NULL;
    return is_below(project, owner) || (project == owner && gdj_str_is(scope->name, "allprojects"));
}

// `configure(listOf(project(":a"), project(":b")))`. A list that is filtered may have any of its projects.
static bool list_has(const GradleProject *owner, Code list, const GradleProject *project,
                     bool *is_conditional) {
    CodeVec elements = gdj_code_elements(owner->build->arena, list);
    VEC_EACH (element, elements) {
        Steps steps = gdj_code_chain(owner->build->arena, *element);
        const Step *scope = gdj_steps_take(&steps, "allprojects subprojects project rootProject");
        if (scope ? scope_has(owner, scope, project) : is_below(project, owner)) {
            *is_conditional |= !scope || steps.count;
            return true;
        }
    }
    return false;
}

static void run_in_scope(GradleProject *owner, GradleStatement statement, int depth) {
    const Step *scope =
        gdj_steps_take(&statement.steps, "allprojects subprojects project rootProject configure");
    if (!scope) {
        run_statement(owner, statement, depth);
        return;
    }
    while (gdj_steps_take(&statement.steps, "filter filterNot findAll"))
        statement.is_conditional = true;
    gdj_steps_take(&statement.steps, "forEach each");
    VEC_EACH (project, owner->build->projects) {
        GradleStatement handed = statement;
        if (gdj_str_is(scope->name, "configure")
                ? list_has(owner, scope->arguments, *project, &handed.is_conditional)
                : scope_has(owner, scope, *project))
            run_statement(*project, handed, depth);
    }
}

static void run_script(GradleProject *project, const GradleScript *script, bool is_conditional, int depth) {
    for (uint32_t i = 0; script && i < script->statements.count; i++) {
        GradleStatement statement = script->statements.items[i];
        statement.is_conditional |= is_conditional;
        run_in_scope(project, statement, depth);
    }
}

void gdj_gradle_configure(GradleBuild *build) {
    if (build->is_configured)
        return;
    build->is_configured = true;
    VEC_EACH (project, build->projects)
        run_script(*project, (*project)->script, false, 0);
}

// The plugin as a dependency: its own artifact, or the marker that Gradle derives from its id.
static Setting version_in_coordinates(Setting coordinates) {
    Str group = gdj_str_cut(&coordinates.text, ':'), name = gdj_str_cut(&coordinates.text, ':');
    bool is_plugin = is_godot_id(group) ||
                     (gdj_str_is(group, "com.utopia-rise") && gdj_str_is(name, "godot-gradle-plugin"));
    return is_plugin ? coordinates : (Setting){0};
}

static Setting version_in_statement(const GradleProject *project, GradleStatement statement) {
    gdj_steps_take(&statement.steps, "pluginManagement");
    PluginRequest request = plugin_request(project, &statement);
    if (is_godot_id(request.id.text))
        return request.version;
    const Step *step =
        gdj_steps_seek(&statement.steps, "classpath implementation api compileOnly useModule useVersion");
    if (!step)
        return (Setting){0};
    if (!gdj_str_is(step->name, "useVersion"))
        return version_in_coordinates(gdj_gradle_coordinates(project, step));
    Str guard = gdj_span_text(statement.script->file.text, statement.guard);
    return gdj_str_contains(guard, STR("com.utopia-rise")) ? gdj_gradle_string(project, step->arguments)
                                                           : (Setting){0};
}

static bool find_version(const GradleProject *project, GradleStatements statements, Setting *version) {
    VEC_EACH (statement, statements) {
        *version = version_in_statement(project, *statement);
        if (version->text.length)
            return true;
    }
    return false;
}

// Convention plugins take the version from the dependencies of the build that defines them.
static bool find_version_in_included(const GradleBuild *build, Setting *version) {
    VEC_EACH (root, build->included_builds) {
        const GradleBuild *included = gdj_gradle_build(build->discovery, *root);
        VEC_EACH (source, included->projects)
            if ((*source)->script && find_version(*source, (*source)->script->statements, version))
                return true;
    }
    return false;
}

Setting gdj_godot_plugin_version(const GradleProject *project) {
    const GradleBuild *build = project->build;
    Setting version = {0};
    for (; project; project = project->parent)
        if (find_version(project, project->statements, &version))
            return version;
    bool is_found = find_version(gdj_root_project(build), build->settings, &version) ||
                    find_version_in_included(build, &version);
    return is_found ? version : (Setting){0};
}
