#include "analysis/project/file_tree.h"

#include "analysis/project/gradle_value.h"

typedef struct {
    const GradleProject *project;
    Arena *arena;
    Str folder;
    FileTree *tree;
} Reader;

// Unlike ours, Gradle's patterns always start at the folder.
static void add_pattern(const Reader *reader, Globs *globs, Str pattern) {
    VEC_PUSH(reader->arena, *globs,
             gdj_glob(reader->arena, reader->folder, gdj_str_concat(reader->arena, STR("./"), pattern)));
}

static bool read_patterns(const Reader *reader, Str kind, Code code) {
    Globs *globs =
        gdj_str_starts_with(kind, STR("include")) ? &reader->tree->includes : &reader->tree->excludes;
    CodeVec elements = gdj_code_elements(reader->arena, code);
    VEC_EACH (element, elements) {
        Setting pattern = gdj_gradle_string(reader->project, *element);
        if (pattern.text.length == 0 || gdj_glob_fault(gdj_str_copy(reader->arena, pattern.text)))
            return false;
        add_pattern(reader, globs, pattern.text);
    }
    return true;
}

static bool read_filter(const Reader *reader, const Step *step) {
    return gdj_str_is_one_of(step->name, "include exclude") && !step->block.script &&
           read_patterns(reader, step->name, step->arguments);
}

static bool read_block(const Reader *reader, Code block) {
    ChainReader chain = gdj_chain_reader(reader->arena, block);
    while (gdj_chain_peek(&chain).kind != TOKEN_END) {
        if (gdj_chain_accept(&chain, ";"))
            continue;
        Steps steps = gdj_chain_read_statement(&chain);
        if (steps.count != 1 || !read_filter(reader, steps.items))
            return false;
    }
    return true;
}

bool gdj_read_file_tree(const GradleProject *project, Steps steps, FileTree *tree) {
    static const char *const keys[] = {"include", "includes", "exclude", "excludes"};
    Arena *arena = project->build->arena;
    const Step *call = gdj_steps_take(&steps, "fileTree");
    Reader reader = {project, arena, gdj_gradle_path(project, gdj_main_argument(arena, call, "dir")).text,
                     tree};
    *tree = (FileTree){0};
    bool is_known = reader.folder.length && read_block(&reader, call->block);
    for (size_t i = 0; is_known && i < COUNT_OF(keys); i++)
        is_known = read_patterns(&reader, gdj_str(keys[i]), gdj_named_argument(arena, call, keys[i]));
    VEC_EACH (step, steps)
        is_known = is_known &&
                   (gdj_str_is_one_of(step->name, "matching apply files") ? read_block(&reader, step->block)
                                                                          : read_filter(&reader, step));
    if (is_known && tree->includes.count == 0)
        add_pattern(&reader, &tree->includes, STR("**/*"));
    return is_known;
}
