#include "analysis/project/gradle_value.h"

#include "analysis/project/catalog.h"
#include "analysis/project/disk.h"

// Bounds both the depth and the total work, since variables may refer to each other.
enum { MOST_EVALUATIONS = 128 };

typedef struct {
    Arena *arena;
    const GradleProject *project;
    int remaining;
} Evaluator;

static Setting evaluate(Evaluator *evaluator, Code code);

static Setting known(Str text, Code code) {
    return (Setting){text, gdj_origin(ORIGIN_FILE, &code.script->file, code.span)};
}

static Setting concatenated(Evaluator *evaluator, Setting first, const char *separator, Setting second) {
    if (!gdj_is_known(first) || !gdj_is_known(second))
        return (Setting){0};
    Str text =
        gdj_str_format(evaluator->arena, "%.*s%s%.*s", STR_ARG(first.text), separator, STR_ARG(second.text));
    return (Setting){text, second.text.length ? second.origin : first.origin};
}

static void add_property(Arena *arena, Map *properties, const TextFile *file, Span whole_line) {
    Str line = gdj_str_trim(gdj_span_text(file->text, whole_line));
    size_t sign = 0;
    while (sign < line.length && line.data[sign] != '=' && line.data[sign] != ':')
        sign++;
    if (sign == line.length)
        return;
    uint32_t start = (uint32_t)(line.data - file->text.data);
    Setting *setting = NEW(arena, Setting);
    *setting = (Setting){gdj_str_trim(gdj_str_from(line, sign + 1)),
                         gdj_origin(ORIGIN_FILE, file, (Span){start, start + (uint32_t)line.length})};
    gdj_map_put(arena, properties, gdj_str_trim(gdj_str_slice(line, 0, sign)), setting);
}

// A `Setting *` by name. The file is read once, however many names are sought.
static const Map *properties_in(Discovery *discovery, Str folder) {
    Arena *arena = discovery->arena;
    Map *properties = gdj_map_get(&discovery->properties, folder);
    if (properties)
        return properties;
    properties = NEW(arena, Map);
    gdj_map_put(arena, &discovery->properties, folder, properties);
    const TextFile *file = gdj_discovery_read(discovery, gdj_consult(discovery, folder, "gradle.properties"));
    if (!file)
        return properties;
    gdj_discovery_refuse(discovery, file, gdj_binary_oddity(file->text));
    LineIndex lines = gdj_lines_index(arena, file->text);
    for (uint32_t i = 0; i < lines.count; i++)
        add_property(arena, properties, file, gdj_lines_span(&lines, file->text, i));
    return properties;
}

Setting gdj_gradle_property(const GradleProject *project, Str name) {
    for (; project && name.length; project = project->parent) {
        const Setting *found =
            gdj_map_get(properties_in(project->build->discovery, project->directory), name);
        if (found)
            return *found;
    }
    return (Setting){0};
}

// An extra property of this project or of one above it, or else one from gradle.properties.
static Setting project_property(Evaluator *evaluator, Str name) {
    for (const GradleProject *project = evaluator->project; project; project = project->parent) {
        const GradleVariable *extra = project->script ? gdj_map_get(&project->script->variables, name) : NULL;
        if (extra && extra->is_extra)
            return evaluate(evaluator, extra->value);
    }
    return gdj_gradle_property(evaluator->project, name);
}

static Setting variable(Evaluator *evaluator, const GradleScript *script, Str name) {
    const GradleVariable *found = gdj_map_get(&script->variables, name);
    return found && !found->is_project_property ? evaluate(evaluator, found->value)
                                                : project_property(evaluator, name);
}

// Having read a `$` in a string, the code that is substituted.
static Code read_template(Arena *arena, Code *rest) {
    ChainReader reader = gdj_chain_reader(arena, *rest);
    Code code = *rest;
    if (gdj_token_is(gdj_chain_peek(&reader), "{")) {
        code = gdj_chain_read_brackets(&reader);
    } else {
        Str name = gdj_lexer_next(&reader.lexer).text;
        reader.lexer.at = code.span.end = code.span.start + (uint32_t)gdj_str_cut(&name, '$').length;
    }
    rest->span.start = reader.lexer.at;
    return code;
}

static Setting string_literal(Evaluator *evaluator, const GradleScript *script, Token token) {
    Code whole = {script, token.span}, rest = {script, gdj_string_content(token)};
    Setting value = token.is_unclosed ? (Setting){0} : known(STR(""), whole);
    while (gdj_is_known(value) && !gdj_span_is_empty(rest.span)) {
        Str text = gdj_code_text(rest);
        ptrdiff_t dollar = token.text.data[0] == '"' ? gdj_str_find(text, STR("$")) : -1;
        Str plain = dollar < 0 ? text : gdj_str_slice(text, 0, (size_t)dollar);
        value = concatenated(evaluator, value, "", known(plain, whole));
        if (dollar < 0)
            break;
        rest.span.start += (uint32_t)dollar + 1;
        value =
            concatenated(evaluator, value, "", evaluate(evaluator, read_template(evaluator->arena, &rest)));
    }
    return value;
}

static Setting catalog_entry(Evaluator *evaluator, const Catalog *catalog, Steps *steps) {
    Discovery *discovery = evaluator->project->build->discovery;
    if (discovery->mistake.message.length == 0)
        discovery->mistake = gdj_catalog_mistake(catalog);
    StrBuilder accessor = {.arena = evaluator->arena};
    for (; steps->count && !steps->items[0].arguments.script; steps->items++, steps->count--)
        gdj_append_format(&accessor, "%s%.*s", accessor.length ? "." : "", STR_ARG(steps->items[0].name));
    return gdj_catalog_find(catalog, gdj_built(&accessor));
}

static Setting below(Evaluator *evaluator, Setting folder, Code code) {
    Setting path = evaluate(evaluator, code);
    return gdj_path_is_absolute(evaluator->arena, path.text) ? path
                                                             : concatenated(evaluator, folder, "/", path);
}

// `file("a")`, `File(rootDir, "a")`
static Setting file_call(Evaluator *evaluator, Setting folder, const Step *step) {
    CodeVec parts = gdj_code_split(evaluator->arena, step->arguments, ",");
    VEC_EACH (part, parts)
        folder = below(evaluator, folder, *part);
    return folder;
}

// Removes the steps that lead to a project, such as `rootProject.layout`.
static const GradleProject *take_project(Evaluator *evaluator, Steps *steps) {
    const GradleProject *project = evaluator->project;
    const Step *step;
    while (project && (step = gdj_steps_take(steps, "project rootProject settings layout providers extra ext "
                                                    "properties"))) {
        if (gdj_str_is(step->name, "rootProject"))
            project = gdj_root_project(project->build);
        else if (step->arguments.script)
            project = gdj_gradle_project(project, evaluate(evaluator, step->arguments).text);
    }
    return project;
}

static Setting take_first_value(Evaluator *evaluator, Code code, Steps *steps) {
    const GradleProject *project = take_project(evaluator, steps);
    if (!project || steps->count == 0)
        return (Setting){0};
    const Step *step = steps->items++;
    steps->count--;
    const Catalog *catalog = gdj_map_get(&project->build->catalogs, step->name);
    if (step->head.kind == TOKEN_STRING)
        return string_literal(evaluator, code.script, step->head);
    if (catalog)
        return catalog_entry(evaluator, catalog, steps);
    if (gdj_str_is_one_of(step->name, "projectDir projectDirectory"))
        return known(project->directory, code);
    if (gdj_str_is_one_of(step->name, "rootDir settingsDir settingsDirectory"))
        return known(project->build->root, code);
    if (gdj_str_is_one_of(step->name, "buildDir buildDirectory"))
        return known(project->build_directory, code);
    if (gdj_str_is_one_of(step->name, "file File"))
        return file_call(evaluator, known(project->directory, code), step);
    if (gdj_str_is_one_of(step->name, "[ property findProperty gradleProperty"))
        return project_property(evaluator, evaluate(evaluator, step->arguments).text);
    if (gdj_str_is(step->name, "("))
        return evaluate(evaluator, step->arguments);
    return step->arguments.script ? (Setting){0} : variable(evaluator, code.script, step->name);
}

static Setting member_of(Evaluator *evaluator, Setting value, const Step *step) {
    if (gdj_str_is_one_of(step->name, "resolve dir file"))
        return below(evaluator, value, step->arguments);
    if (gdj_str_is_one_of(step->name, "parent parentFile"))
        return concatenated(evaluator, value, "/", (Setting){STR(".."), value.origin});
    bool keeps_value =
        gdj_str_is_one_of(step->name, "get asProvider asFile getAsFile toString toPath toFile path "
                                      "absolutePath absoluteFile canonicalPath canonicalFile "
                                      "normalize pluginId also apply");
    return keeps_value ? value : (Setting){0};
}

static Setting evaluate_chain(Evaluator *evaluator, Code code) {
    if (evaluator->remaining-- <= 0)
        return (Setting){0};
    Steps steps = gdj_code_chain(evaluator->arena, code);
    Setting value = take_first_value(evaluator, code, &steps);
    VEC_EACH (step, steps)
        value = member_of(evaluator, value, step);
    return value;
}

static Setting evaluate(Evaluator *evaluator, Code code) {
    CodeVec terms = gdj_code_split(evaluator->arena, code, "+");
    Setting value = terms.count ? known(STR(""), code) : (Setting){0};
    for (uint32_t i = 0; i < terms.count && gdj_is_known(value); i++)
        value = concatenated(evaluator, value, "", evaluate_chain(evaluator, terms.items[i]));
    return value;
}

static Evaluator evaluator_for(const GradleProject *project) {
    return (Evaluator){project->build->arena, project, MOST_EVALUATIONS};
}

Setting gdj_gradle_string(const GradleProject *project, Code code) {
    Evaluator evaluator = evaluator_for(project);
    return evaluate(&evaluator, code);
}

Setting gdj_gradle_path(const GradleProject *project, Code code) {
    Setting path = gdj_gradle_string(project, code);
    if (gdj_is_known(path))
        path.text = gdj_path_join(project->build->arena, project->directory, path.text);
    return path;
}

bool gdj_spells_coordinates_apart(const GradleProject *project, const Step *step) {
    Arena *arena = project->build->arena;
    if (gdj_named_argument(arena, step, "name").script)
        return true;
    CodeVec arguments = gdj_code_split(arena, step->arguments, ",");
    Str first = arguments.count > 1 ? gdj_gradle_string(project, arguments.items[0]).text : STR("");
    return first.length && !gdj_str_contains(first, STR(":")) && !gdj_str_contains(first, STR("/"));
}

// The argument that has this name, or else the one at `position` if that has none.
static Code argument_at(Arena *arena, const Step *step, const char *name, uint32_t position) {
    Code named = gdj_named_argument(arena, step, name);
    CodeVec arguments = gdj_code_split(arena, step->arguments, ",");
    if (named.script || position >= arguments.count)
        return named;
    Code argument = arguments.items[position];
    bool has_name = gdj_code_split(arena, argument, "=").count > 1 ||
                    gdj_code_split(arena, argument, ":").count > 1 ||
                    gdj_code_split(arena, argument, "to").count > 1;
    return has_name ? named : argument;
}

Setting gdj_gradle_coordinates(const GradleProject *project, const Step *step) {
    static const struct {
        const char *name, *separator;
        uint32_t position;
    } parts[] = {{"name", ":", 1}, {"version", ":", 2}, {"classifier", ":", 4}, {"ext", "@", 5}};
    Evaluator evaluator = evaluator_for(project);
    Arena *arena = evaluator.arena;
    Setting coordinates = evaluate(&evaluator, gdj_main_argument(arena, step, "group"));
    if (!gdj_spells_coordinates_apart(project, step))
        return coordinates;
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        Code part = argument_at(arena, step, parts[i].name, parts[i].position);
        if (part.script)
            coordinates =
                concatenated(&evaluator, coordinates, parts[i].separator, evaluate(&evaluator, part));
    }
    return coordinates;
}

Str gdj_gradle_constant(Arena *arena, Code code, const char *type_suffix) {
    Steps steps = gdj_code_chain(arena, code);
    if (steps.count == 1 && steps.items[0].head.kind == TOKEN_STRING)
        return gdj_code_literal((Code){code.script, steps.items[0].head.span});
    StrBuilder qualified = {.arena = arena};
    VEC_EACH (step, steps) {
        bool is_first = step == steps.items;
        if (step->arguments.script || step->block.script ||
            (is_first && gdj_map_get(&code.script->variables, step->name)))
            return STR("");
        const Str *imported = is_first ? gdj_map_get(&code.script->imports, step->name) : NULL;
        gdj_append_format(&qualified, "%s%.*s", is_first ? "" : ".",
                          STR_ARG(imported ? *imported : step->name));
    }
    Str type = gdj_str_before_last(gdj_built(&qualified), '.');
    bool is_constant = type.length == 0 || gdj_str_ends_with(type, gdj_str(type_suffix));
    return is_constant ? gdj_str_after_last(gdj_built(&qualified), '.') : STR("");
}
