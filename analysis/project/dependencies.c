#include "analysis/project/dependencies.h"

#include "analysis/project/file_tree.h"
#include "analysis/project/gradle_plugins.h"
#include "analysis/project/gradle_value.h"

#include <ctype.h>

#define MAIN_CONFIGURATIONS                                                                                  \
    "implementation api compileOnly compileOnlyApi compile godotMain godotSingle godotGameImplementation "   \
    "godotSplitImplementation"

// `myLib` is the accessor of `my-lib` and of `my_lib`.
static Str accessor_of(Arena *arena, Str name) {
    StrBuilder accessor = {.arena = arena};
    bool starts_word = false;
    for (size_t i = 0; i < name.length; i++) {
        char c = name.data[i];
        if (c != '-' && c != '_')
            gdj_append_char(&accessor, (char)(starts_word ? toupper((unsigned char)c) : c));
        starts_word = c == '-' || c == '_';
    }
    return gdj_built(&accessor);
}

static GradleProject *child_by_accessor(const GradleProject *parent, Str accessor) {
    VEC_EACH (project, parent->build->projects) {
        bool is_candidate = (*project)->parent == parent || (*project == parent && !parent->parent);
        if (is_candidate &&
            gdj_str_equal_ignoring_case(accessor_of(parent->build->arena, (*project)->name), accessor))
            return *project;
    }
    return NULL;
}

// `project(":a:b")`, `projects.a.b`
static GradleProject *named_project(const GradleProject *from, Code code) {
    Arena *arena = from->build->arena;
    Steps steps = gdj_code_chain(arena, code);
    GradleProject *project = gdj_root_project(from->build);
    const Step *step = gdj_steps_take(&steps, "project projects rootProject");
    if (step && gdj_str_is(step->name, "project"))
        return gdj_gradle_project(from, gdj_gradle_string(from, gdj_main_argument(arena, step, "path")).text);
    for (uint32_t i = 0; step && project && i < steps.count; i++)
        project = child_by_accessor(project, steps.items[i].name);
    return step ? project : NULL;
}

static Str without_version(Str coordinates) {
    Str rest = coordinates;
    size_t length = gdj_str_cut(&rest, ':').length + 1;
    length += gdj_str_cut(&rest, ':').length;
    return length < coordinates.length ? gdj_str_slice(coordinates, 0, length) : coordinates;
}

static Str project_property(const GradleProject *project, const char *name) {
    Str value = gdj_gradle_property(project, gdj_str(name)).text;
    VEC_EACH (statement, project->statements) {
        Steps steps = statement->steps;
        const Step *property = gdj_steps_take(&steps, name);
        if (property)
            value = gdj_gradle_string(project, (steps.count ? steps.items : property)->arguments).text;
    }
    return value;
}

// Godot's plugin names the JAR itself, and `java-library` offers a folder of classes instead of one.
static Str artifact_name(const GradleProject *project) {
    if (project->applies_godot)
        return project->module->is_library ? project->name : STR("main");
    if (project->script && gdj_str_contains(project->script->file.text, STR("java-library")))
        return STR("main");
    Str version = project_property(project, "version");
    return gdj_str_format(project->build->arena, "%.*s%s%.*s", STR_ARG(project->name),
                          version.length ? "-" : "", STR_ARG(version));
}

static GradleBuild *configured_build(const GradleBuild *from, Str root) {
    GradleBuild *build = gdj_gradle_build(from->discovery, root);
    gdj_gradle_configure(build);
    return build;
}

// `includeBuild("x") { dependencySubstitution { substitute(module("g:n")).using(project(":")) } }`
static GradleProject *substitute_in(const GradleBuild *build, Steps steps, Str name) {
    const GradleProject *root = gdj_root_project(build);
    const Step *include = gdj_steps_seek(&steps, "includeBuild");
    const Step *substitute = include ? gdj_steps_seek(&steps, "substitute") : NULL;
    const Step *using = substitute ? gdj_steps_take(&steps, "using with") : NULL;
    if (!using)
        return NULL;
    Steps module = gdj_code_chain(build->arena, substitute->arguments);
    if (module.count != 1 || !gdj_str_equal(gdj_gradle_string(root, module.items[0].arguments).text, name))
        return NULL;
    Str included = gdj_gradle_path(root, include->arguments).text;
    return gdj_paths_include(&build->included_builds, included)
               ? named_project(gdj_root_project(configured_build(build, included)), using->arguments)
               : NULL;
}

static GradleProject *included_project(const GradleBuild *build, Str coordinates) {
    Str name = without_version(coordinates);
    VEC_EACH (statement, build->settings) {
        GradleProject *project = substitute_in(build, statement->steps, name);
        if (project)
            return project;
    }
    Str group = gdj_str_cut(&name, ':');
    VEC_EACH (root, build->included_builds) {
        const GradleBuild *included = configured_build(build, *root);
        VEC_EACH (project, included->projects)
            if (gdj_str_equal((*project)->name, name) &&
                gdj_str_equal(project_property(*project, "group"), group))
                return *project;
    }
    return NULL;
}

// The call that declares a dependency, with only the dependency as its arguments. A call
// with a block comes once for each statement in that.
static bool as_declaration(Arena *arena, Steps steps, Step *declaration) {
    if (!gdj_steps_take(&steps, "dependencies") || steps.count == 0 || !steps.items[0].arguments.script)
        return false;
    *declaration = steps.items[0];
    CodeVec arguments = gdj_code_split(arena, declaration->arguments, ",");
    if (gdj_str_is(declaration->name, "add") && arguments.count >= 2) {
        declaration->name = gdj_code_literal(arguments.items[0]);
        declaration->arguments = arguments.items[1];
    }
    return true;
}

static GradleProject *project_named_by(const GradleProject *from, const GradleBuild *outermost,
                                       Step declaration) {
    GradleProject *project = named_project(from, declaration.arguments);
    Setting coordinates = gdj_gradle_coordinates(from, &declaration);
    if (project || !gdj_is_known(coordinates))
        return project;
    project = included_project(from->build, coordinates.text);
    return project || outermost == from->build ? project : included_project(outermost, coordinates.text);
}

static void add_coordinates(const GradleProject *project, StrVec *list, Setting setting) {
    VEC_PUSH(project->build->arena, *list, gdj_is_known(setting) ? setting.text : STR(""));
}

// `fileTree(dir)`, one of the paths in `files(a, b)`, or what names a published module.
static void add_external(const GradleProject *project, Code code) {
    Arena *arena = project->build->arena;
    Steps steps = gdj_code_chain(arena, code);
    gdj_steps_take(&steps, "project");
    FileTree tree;
    if (steps.count && gdj_str_is(steps.items[0].name, "fileTree") &&
        gdj_read_file_tree(project, steps, &tree)) {
        VEC_PUSH(arena, project->module->file_trees, tree);
        return;
    }
    Setting named = gdj_gradle_coordinates(project, &(Step){.arguments = code});
    bool is_path = gdj_str_contains(named.text, STR("/")) || !gdj_str_contains(named.text, STR(":"));
    add_coordinates(project, &project->module->coordinates, is_path ? gdj_gradle_path(project, code) : named);
}

// The engine's classes then come from a JAR that the build makes.
static bool enables_custom_api(Arena *arena, Steps steps) {
    return gdj_steps_seek(&steps, "isCustomApiEnabled") && steps.count &&
           !gdj_str_is(gdj_gradle_constant(arena, steps.items[0].arguments, "Boolean"), "false");
}

GradleProjects gdj_read_dependencies(const GradleProject *project, const GradleBuild *outermost) {
    Arena *arena = project->build->arena;
    GradleProjects dependencies = {0};
    VEC_EACH (statement, project->statements) {
        if (enables_custom_api(arena, statement->steps))
            add_coordinates(project, &project->module->coordinates, (Setting){0});
        Step declaration;
        if (!as_declaration(arena, statement->steps, &declaration))
            continue;
        if (gdj_str_is(declaration.name, "runtimeOnly"))
            add_coordinates(project, &project->module->runtime_coordinates,
                            gdj_gradle_coordinates(project, &declaration));
        if (!gdj_str_is_one_of(declaration.name, MAIN_CONFIGURATIONS))
            continue;
        // Groovy takes several dependencies in one call, and also one dependency in several parts.
        CodeVec parts = gdj_spells_coordinates_apart(project, &declaration)
                            ? (CodeVec){&declaration.arguments, 1, 1}
                            : gdj_code_elements(arena, declaration.arguments);
        VEC_EACH (part, parts) {
            GradleProject *found = project_named_by(project, outermost, (Step){.arguments = *part});
            if (found)
                VEC_PUSH(arena, dependencies, found);
            else
                add_external(project, *part);
        }
    }
    project->module->artifact_name = artifact_name(project);
    project->module->has_external_dependencies =
        project->module->coordinates.count || project->module->file_trees.count;
    return dependencies;
}
