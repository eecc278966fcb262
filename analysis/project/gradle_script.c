#include "analysis/project/gradle_chain.h"

enum { DEEPEST_BLOCK = 24 };

// What a block passes on to the statements in it.
typedef struct {
    Steps steps;
    Str parameter; // The lambda's own name for `it`.
    bool is_conditional;
    Span guard;
    int depth;
} Surroundings;

typedef struct {
    ChainReader reader;
    GradleScript *script;
} BlockReader;

static void read_block(Arena *arena, GradleScript *script, Code block, Surroundings around);

const Step *gdj_steps_take(Steps *steps, const char *names) {
    if (steps->count == 0 || !gdj_str_is_one_of(steps->items[0].name, names))
        return NULL;
    steps->count--;
    return steps->items++;
}

const Step *gdj_steps_seek(Steps *steps, const char *names) {
    for (Steps rest = *steps; rest.count; rest.items++, rest.count--) {
        const Step *step = gdj_steps_take(&rest, names);
        if (step) {
            *steps = rest;
            return step;
        }
    }
    return NULL;
}

// `configure<GodotExtension>` is `godot`, and `getByName("main")` is `main`. Empty for any other step.
static Str looked_up_name(Arena *arena, const Step *step) {
    static const struct {
        const char *key, *name;
    } keys[] = {{"GodotExtension", "godot"},
                {"SourceSetContainer", "sourceSets"},
                {"KotlinJvmProjectExtension", "kotlin"},
                {"KotlinProjectExtension", "kotlin"},
                {"JavaPluginExtension", "java"},
                {"MAIN_SOURCE_SET_NAME", "main"},
                {"TEST_SOURCE_SET_NAME", "test"}};
    if (step->head.kind == TOKEN_STRING)
        return gdj_span_text(step->head.text,
                             (Span){1, (uint32_t)step->head.text.length - !step->head.is_unclosed});
    if (!gdj_str_is_one_of(step->name,
                           "[ configure the getByType findByType getByName findByName named create "
                           "register maybeCreate"))
        return STR("");
    Code key = gdj_main_argument(arena, step, "name");
    for (size_t i = 0; i < COUNT_OF(keys); i++)
        if (gdj_str_contains(gdj_code_text(step->type_argument), gdj_str(keys[i].key)) ||
            gdj_str_contains(gdj_code_text(key), gdj_str(keys[i].key)))
            return gdj_str(keys[i].name);
    return gdj_code_literal(key);
}

// Whether the step only hands on what precedes it.
static bool is_transparent(const Step *step, const Surroundings *around) {
    if (gdj_str_is(step->name, "withConvention"))
        return true;
    if (gdj_str_trim(gdj_code_text(step->arguments)).length)
        return false;
    return gdj_str_equal(step->name, around->parameter) ||
           gdj_str_is_one_of(step->name,
                             "it this delegate project extensions get run also let with configure");
}

static void push_step(Arena *arena, Surroundings *around, Step step) {
    if (around->steps.count < MOST_STEPS)
        VEC_PUSH(arena, around->steps, step);
}

static bool ends_with_step(const Steps *steps, const char *names) {
    return steps->count && gdj_str_is_one_of(VEC_LAST(*steps).name, names);
}

static void add_step(Arena *arena, Surroundings *around, Step step) {
    Str name = looked_up_name(arena, &step);
    bool has_arguments = step.arguments.script != NULL;
    if (name.length) {
        step.name = name;
        step.arguments = step.head.kind == TOKEN_STRING ? step.arguments : (Code){0};
        push_step(arena, around, step);
    } else if (gdj_str_is(step.name, "with") && has_arguments) {
        Steps receiver = gdj_code_chain(arena, step.arguments);
        VEC_EACH (part, receiver)
            if (!gdj_str_is(part->name, "with"))
                add_step(arena, around, *part);
    } else if (gdj_str_is_one_of(step.name, "withId withPlugin withType") &&
               ends_with_step(&around->steps, "plugins pluginManager")) {
        around->steps.count--;
        around->is_conditional |= !gdj_str_contains(gdj_code_text(step.arguments), STR("com.utopia-rise"));
    } else if (gdj_str_is(step.name, "apply") && !has_arguments && step.block.script &&
               ends_with_step(&around->steps, "godot registration sourceSets main kotlin java scala")) {
        return; // Kotlin's scope function, not Gradle's `apply { plugin(...) }`.
    } else if (!is_transparent(&step, around)) {
        push_step(arena, around, step);
    }
}

static Surroundings copy_of(Arena *arena, Surroundings around) {
    Steps shared = around.steps;
    around.steps = (Steps){0};
    VEC_EACH (step, shared)
        VEC_PUSH(arena, around.steps, *step);
    return around;
}

static void define(BlockReader *block, Str name, GradleVariable variable, bool is_conditional) {
    Arena *arena = block->reader.arena;
    MapEntry *entry = gdj_map_entry(arena, &block->script->variables, name);
    GradleVariable *stored = NEW(arena, GradleVariable);
    *stored = variable;
    if (entry->value || is_conditional)
        stored->value = (Code){0};
    entry->value = stored;
}

// `ext.name = value` defines a variable, and `name = value` changes one.
static void note_assignment(BlockReader *block, const GradleStatement *statement, Steps written) {
    Steps steps = statement->steps;
    if (!ends_with_step(&steps, "= += -=") || steps.count < 2)
        return;
    Str name = steps.items[steps.count - 2].name;
    GradleVariable variable = {.value = VEC_LAST(steps).arguments};
    variable.is_extra = gdj_steps_seek(&steps, "ext extra") && steps.count == 2;
    if (variable.is_extra || (written.count == 2 && gdj_map_get(&block->script->variables, name)))
        define(block, name, variable, statement->is_conditional);
}

static void add_statement(BlockReader *block, Steps written, Span span, Surroundings around) {
    Arena *arena = block->reader.arena;
    around = copy_of(arena, around);
    bool has_block = false;
    VEC_EACH (step, written) {
        add_step(arena, &around, *step);
        // The predicate of `subprojects.filter { ... }.forEach { ... }` is read too, which does no harm.
        if (step->block.script)
            read_block(arena, block->script, step->block, around);
        has_block = step->block.script && !step->arguments.script;
    }
    GradleStatement statement = {block->script, around.steps, span, around.is_conditional, around.guard};
    if (!has_block)
        VEC_PUSH(arena, block->script->statements, statement);
    note_assignment(block, &statement, written);
}

static void read_import(BlockReader *block) {
    ChainReader *reader = &block->reader;
    gdj_chain_accept(reader, "static");
    Token name = gdj_lexer_next(&reader->lexer);
    Span span = name.span;
    while (gdj_chain_accept(reader, ".")) {
        name = gdj_lexer_next(&reader->lexer);
        span.end = name.span.end;
    }
    if (gdj_chain_accept(reader, "as"))
        name = gdj_lexer_next(&reader->lexer);
    Str *qualified = NEW(reader->arena, Str);
    *qualified = gdj_span_text(block->script->file.text, span);
    gdj_map_put(reader->arena, &block->script->imports, name.text, qualified);
}

// Up to the value or the body, or to the end of the line.
static void skip_header(ChainReader *reader) {
    for (Token next; (next = gdj_chain_peek(reader)).kind != TOKEN_END && !next.starts_line;) {
        if (next.kind != TOKEN_STRING && gdj_str_is_one_of(next.text, "= { ; by"))
            return;
        if (gdj_token_nesting(next) > 0)
            gdj_chain_read_brackets(reader);
        else
            gdj_lexer_next(&reader->lexer);
    }
}

static void read_variable(BlockReader *block, Surroundings around) {
    ChainReader *reader = &block->reader;
    Str name = gdj_lexer_next(&reader->lexer).text;
    skip_header(reader);
    bool is_delegated = gdj_chain_accept(reader, "by");
    Code value = is_delegated || gdj_chain_accept(reader, "=") ? gdj_chain_read_value(reader) : (Code){0};
    Steps steps = gdj_code_chain(reader->arena, value);
    GradleVariable variable = {.value = value};
    if (is_delegated && ends_with_step(&steps, "project settings extra")) {
        variable.value = VEC_LAST(steps).arguments;
        variable.is_extra = variable.value.script != NULL;
        variable.is_project_property = !variable.is_extra;
    } else if (is_delegated && ends_with_step(&steps, "getting existing creating registering")) {
        VEC_LAST(steps).name = name; // `val main by getting { ... }` is `main { ... }`.
    }
    define(block, name, variable, false);
    if (steps.count && VEC_LAST(steps).block.script)
        add_statement(block, steps, value.span, around);
}

// Reads what makes the next statement or block conditional.
static bool read_condition(ChainReader *reader, Span previous, Span *guard) {
    if (gdj_chain_accept(reader, "if for while when switch catch")) {
        if (gdj_token_is(gdj_chain_peek(reader), "("))
            *guard = gdj_chain_read_brackets(reader).span;
    } else if (gdj_chain_accept(reader, "->")) {
        *guard = previous;
    } else if (gdj_chain_accept(reader, "fun class object")) {
        skip_header(reader);
        gdj_chain_accept(reader, "=");
    } else {
        return gdj_chain_accept(reader, "else try finally do ? : ?: && ||");
    }
    return true;
}

static void read_statement(BlockReader *block, Surroundings around) {
    ChainReader *reader = &block->reader;
    Token first = gdj_chain_peek(reader);
    if (gdj_chain_accept(reader, "import")) {
        read_import(block);
    } else if (gdj_chain_accept(reader, "val var def String")) {
        read_variable(block, around);
    } else if (gdj_token_is(first, "{")) {
        around.is_conditional = true;
        read_block(reader->arena, block->script, gdj_chain_read_brackets(reader), around);
    } else if (!gdj_chain_accept(reader, "override private internal public open abstract const final")) {
        Steps written = gdj_chain_read_statement(reader);
        if (written.count)
            add_statement(block, written, (Span){first.span.start, reader->lexer.at}, around);
        else
            gdj_lexer_next(&reader->lexer);
    }
}

static Str read_parameter(ChainReader *reader) {
    ChainReader ahead = *reader;
    Token name = gdj_lexer_next(&ahead.lexer);
    if (name.kind != TOKEN_WORD || !gdj_chain_accept(&ahead, "->"))
        return STR("it");
    *reader = ahead;
    return name.text;
}

static void read_block(Arena *arena, GradleScript *script, Code code, Surroundings around) {
    if (around.depth++ == DEEPEST_BLOCK)
        return;
    BlockReader block = {gdj_chain_reader(arena, code), script};
    around.parameter = read_parameter(&block.reader);
    Span previous = {0};
    while (gdj_chain_peek(&block.reader).kind != TOKEN_END) {
        Surroundings here = around;
        while (read_condition(&block.reader, previous, &here.guard))
            here.is_conditional = true;
        previous.start = gdj_chain_peek(&block.reader).span.start;
        read_statement(&block, here);
        previous.end = block.reader.lexer.at;
    }
}

const GradleScript *gdj_gradle_script(Discovery *discovery, Str path) {
    GradleScript *script = gdj_map_get(&discovery->scripts, path);
    const TextFile *file = script ? NULL : gdj_discovery_read(discovery, path);
    if (!file)
        return script;
    script = NEW(discovery->arena, GradleScript);
    script->file = *file;
    script->language = gdj_language_of_build_script(path);
    Span whole = {0, (uint32_t)file->text.length};
    gdj_discovery_refuse(discovery, file, gdj_code_oddity(script->language, file->text, whole));
    read_block(discovery->arena, script, (Code){script, whole}, (Surroundings){0});
    gdj_map_put(discovery->arena, &discovery->scripts, path, script);
    return script;
}
