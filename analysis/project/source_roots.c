#include "analysis/project/source_roots.h"

#include "analysis/project/gradle_value.h"

#define DIRECTORY_SETTERS "srcDir srcDirs setSrcDirs"

// Each language has a list of folders, and some of them feed a second compiler.
static const struct {
    const char *name;
    uint32_t languages;
} directory_sets[SOURCE_LANGUAGE_COUNT] = {
    [LANGUAGE_KOTLIN] = {"kotlin", 1 << LANGUAGE_KOTLIN},
    [LANGUAGE_JAVA] = {"java", 1 << LANGUAGE_JAVA | 1 << LANGUAGE_KOTLIN},
    [LANGUAGE_SCALA] = {"scala", 1 << LANGUAGE_SCALA | 1 << LANGUAGE_JAVA},
};

typedef struct {
    const GradleProject *project;
    Arena *arena;
    StrVec main[SOURCE_LANGUAGE_COUNT];
    StrVec others; // The folders of the other source sets.
    Origin origin;
} SourceSets;

static bool add_directories(SourceSets *sets, Code code, StrVec *directories) {
    bool is_readable = true;
    CodeVec elements = gdj_code_elements(sets->arena, code);
    VEC_EACH (element, elements) {
        Setting path = gdj_gradle_path(sets->project, *element);
        if (gdj_is_known(path))
            VEC_PUSH(sets->arena, *directories, path.text);
        is_readable &= gdj_is_known(path);
    }
    return is_readable;
}

// `srcDir(x)`, `setSrcDirs(x)`, `srcDirs = x`, `srcDirs += x`. Returns whether all of it could be read.
static bool change_directories(SourceSets *sets, Steps steps, bool is_conditional, StrVec *directories) {
    const Step *setter = gdj_steps_take(&steps, DIRECTORY_SETTERS);
    const Step *assignment = setter ? gdj_steps_take(&steps, "= += -=") : NULL;
    if (!setter || (assignment && gdj_str_is(assignment->name, "-=")))
        return false;
    if (!is_conditional && gdj_str_is_one_of(assignment ? assignment->name : setter->name, "= setSrcDirs"))
        directories->count = 0;
    return add_directories(sets, (assignment ? assignment : setter)->arguments, directories) &&
           !is_conditional;
}

static bool change_main(SourceSets *sets, Steps steps, bool is_conditional) {
    for (int i = 0; i < SOURCE_LANGUAGE_COUNT; i++)
        if (gdj_steps_take(&steps, directory_sets[i].name))
            return change_directories(sets, steps, is_conditional, &sets->main[i]);
    return false;
}

static void read_other_set(SourceSets *sets, Steps steps) {
    Str folder = gdj_str_format(sets->arena, "src/%.*s", STR_ARG(steps.items[0].name));
    VEC_PUSH(sets->arena, sets->others, gdj_path_join(sets->arena, sets->project->directory, folder));
    if (!gdj_steps_seek(&steps, "kotlin java scala"))
        return;
    StrVec directories = {0};
    change_directories(sets, steps, false, &directories);
    VEC_EACH (directory, directories)
        VEC_PUSH(sets->arena, sets->others, *directory);
}

static bool changes_source_directories(Steps steps) {
    Steps resources = steps;
    const Step *setter = gdj_steps_seek(&steps, DIRECTORY_SETTERS);
    return setter && (setter->arguments.script || gdj_steps_take(&steps, "= += -=")) &&
           !gdj_steps_seek(&resources, "resources proto antlr groovy");
}

static void read_statement(SourceSets *sets, const GradleStatement *statement) {
    Steps steps = statement->steps;
    gdj_steps_take(&steps, "kotlin java");
    bool is_source_set = gdj_steps_take(&steps, "sourceSets") && steps.count;
    bool is_main = is_source_set && gdj_steps_take(&steps, "main all configureEach");
    if (is_source_set && !is_main && !steps.items[0].arguments.script &&
        !gdj_steps_take(&steps, "forEach each")) {
        read_other_set(sets, steps);
    } else if (changes_source_directories(steps)) {
        bool is_readable = is_main && change_main(sets, steps, statement->is_conditional);
        if (sets->origin.kind != ORIGIN_COMPUTED)
            sets->origin = gdj_statement_origin(is_readable ? ORIGIN_FILE : ORIGIN_COMPUTED, statement);
    }
}

static SourceSets source_sets_of(const GradleProject *project) {
    SourceSets sets = {.project = project, .arena = project->build->arena};
    for (int i = 0; i < SOURCE_LANGUAGE_COUNT; i++) {
        Str standard = gdj_str_format(sets.arena, "src/main/%s", directory_sets[i].name);
        VEC_PUSH(sets.arena, sets.main[i], gdj_path_join(sets.arena, project->directory, standard));
    }
    VEC_EACH (statement, project->statements)
        read_statement(&sets, statement);
    return sets;
}

void gdj_add_source_root(Arena *arena, Module *module, Str path, uint32_t languages) {
    VEC_EACH (root, module->roots) {
        if (gdj_str_equal(root->path, path)) {
            root->languages |= languages;
            return;
        }
    }
    VEC_PUSH(arena, module->roots,
             (SourceRoot){path, languages, gdj_path_is_within(path, module->build_directory)});
}

// What lies in one of the module's own roots is compiled into it, whoever else uses it.
static void exclude(Arena *arena, Module *module, const StrVec *folders) {
    VEC_EACH (folder, *folders) {
        bool is_excluded = gdj_path_is_within(*folder, module->directory);
        VEC_EACH (root, module->roots)
            is_excluded &=
                !gdj_path_is_within(*folder, root->path) || gdj_path_is_within(module->directory, root->path);
        if (is_excluded)
            gdj_map_put(arena, &module->excluded, *folder, module);
    }
}

// Every module asks this of every other project.
static const StrVec *folders_of(GradleProject *project) {
    StrVec *folders = &project->folders;
    if (folders->count)
        return folders;
    SourceSets sets = source_sets_of(project);
    *folders = sets.others;
    VEC_PUSH(sets.arena, *folders, project->directory);
    for (int i = 0; i < SOURCE_LANGUAGE_COUNT; i++)
        VEC_EACH (folder, sets.main[i])
            VEC_PUSH(sets.arena, *folders, *folder);
    return folders;
}

void gdj_read_source_roots(const GradleProject *project, Module *module) {
    SourceSets sets = source_sets_of(project);
    module->roots_origin = sets.origin;
    for (int i = 0; i < SOURCE_LANGUAGE_COUNT; i++)
        VEC_EACH (directory, sets.main[i])
            gdj_add_source_root(sets.arena, module, *directory, directory_sets[i].languages);
    exclude(sets.arena, module, &sets.others);
    VEC_EACH (other, project->build->projects)
        if (*other != project)
            exclude(sets.arena, module, folders_of(*other));
}
