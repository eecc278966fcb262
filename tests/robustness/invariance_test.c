// Layout, the order of members and the folders of files change no verdict.
#include "analysis/project/disk.h"
#include "analysis/syntax/lexer.h"
#include "tests/support/fixture.h"
#include "tests/support/inputs.h"
#include "tests/support/random.h"
#include "tests/support/workspaces.h"

typedef struct {
    Arena *arena;
    uint64_t state;
    Str path;
    const SourceUnit *unit;
} Variation;

// Changes `path` or returns another text.
typedef Str Vary(Variation *variation);

static Str pick(Variation *variation, const char *const *choices, size_t count) {
    return gdj_str(choices[gdj_random_below(&variation->state, count)]);
}

// Line breaks and indentation carry meaning, so they are only multiplied.
static Str reformatted(Variation *variation) {
    static const char *const spaces[] = {" ", "  ", "\t", " /* é */ "};
    static const char *const breaks[] = {"\n", "\r\n", "\n\n", " // A note.\n", "\t\n"};
    Str text = variation->unit->text;
    StrBuilder result = {.arena = variation->arena};
    Lexer lexer = gdj_lexer(variation->unit->language, text, (Span){0, (uint32_t)text.length});
    uint32_t end = 0;
    for (Token token; (token = gdj_lexer_next(&lexer)).kind != TOKEN_END; end = token.span.end) {
        Str gap = gdj_str_slice(text, end, token.span.start), indent = gdj_str_after_last(gap, '\n');
        if (indent.length < gap.length && gdj_str_trim(indent).length == 0) {
            gdj_append(&result, pick(variation, breaks, COUNT_OF(breaks)));
            gdj_append_format(&result, "%.*s%.*s", STR_ARG(indent), STR_ARG(indent));
        } else {
            gdj_append(&result, gdj_str_is(gap, " ") ? pick(variation, spaces, COUNT_OF(spaces)) : gap);
        }
        gdj_append(&result, gdj_span_text(text, token.span));
    }
    return gdj_built(&result);
}

static bool has_own_lines(Str text, const Decl *member) {
    Str before = gdj_str_after_last(gdj_str_slice(text, 0, member->span.start), '\n');
    return (member->kind == DECL_PROPERTY || member->kind == DECL_FUNCTION) &&
           gdj_str_trim(before).length == 0 &&
           gdj_str_starts_with(gdj_str_from(text, member->span.end), STR("\n"));
}

// Shuffles the members of each top-level class among their places.
static Str reordered(Variation *variation) {
    Str text = variation->unit->text;
    StrBuilder result = {.arena = variation->arena};
    uint32_t end = 0;
    VEC_EACH (class, variation->unit->declarations) {
        DeclVec places = {0}, left = {0};
        VEC_EACH (member, (*class)->extras->members)
            if (has_own_lines(text, *member) &&
                (places.count == 0 || VEC_LAST(places)->span.end <= (*member)->span.start)) {
                VEC_PUSH(variation->arena, places, *member);
                VEC_PUSH(variation->arena, left, *member);
            }
        VEC_EACH (place, places) {
            Decl **drawn = &left.items[gdj_random_below(&variation->state, left.count)];
            gdj_append(&result, gdj_str_slice(text, end, (*place)->span.start));
            gdj_append(&result, gdj_span_text(text, (*drawn)->span));
            *drawn = left.items[--left.count];
            end = (*place)->span.end;
        }
    }
    gdj_append(&result, gdj_str_from(text, end));
    return gdj_built(&result);
}

static Str moved(Variation *variation) {
    static const char *const folders[] = {"a", "z/z", "Salle à part"};
    Str name = gdj_path_name(variation->path);
    variation->path =
        gdj_str_format(variation->arena, "%.*s%s/%s", (int)(variation->path.length - name.length),
                       variation->path.data, pick(variation, folders, COUNT_OF(folders)).data, name.data);
    return variation->unit->text;
}

static void write_varied(Sandbox *sandbox, const Fixture *fixture, Vary *vary) {
    Parser *parser = gdj_parser_new();
    Variation variation = {sandbox->arena, .state = gdj_str_hash(0, gdj_str(fixture->path))};
    VEC_EACH (file, fixture->files) {
        Language language;
        variation.path = file->path;
        variation.unit = vary && gdj_language_of_path(file->path, &language)
                             ? gdj_parse(sandbox->arena, parser, language, file->text)
                             : NULL;
        Str text = variation.unit && variation.unit->errors.count == 0 ? vary(&variation) : file->text;
        gdj_sandbox_write(sandbox, variation.path.data, text);
    }
    gdj_parser_free(parser);
}

static Str verdicts_of(Arena *arena, const Fixture *fixture, Vary *vary) {
    Sandbox *sandbox = gdj_sandbox_new();
    write_varied(sandbox, fixture, vary);
    Workspace *workspace = gdj_open_sandbox(sandbox, fixture->target, MODE_EXPLICIT, &fixture->name_mode);
    StrVec lines = {0};
    VEC_EACH (source, workspace->store->files)
        for (Mode mode = 0; mode <= gdj_last_mode(gdj_target(fixture->target)); mode++)
            VEC_EACH (declaration, gdj_declarations_in(arena, workspace, (*source)->path, mode))
                VEC_PUSH(arena, lines, gdj_description_line(arena, *declaration, mode));
    gdj_workspace_free(workspace);
    gdj_sandbox_free(sandbox);
    return gdj_sorted_list(arena, lines, "\n");
}

ParameterizedTestParameters(invariance, of_every_fixture) {
    return gdj_input_parameters(ALL_FIXTURES);
}

ParameterizedTest(Input *input, invariance, of_every_fixture) {
    static const struct {
        const char *name;
        Vary *vary;
    } ways[] = {{"reformatted", reformatted}, {"reordered", reordered}, {"moved", moved}};
    Arena *arena = gdj_arena_new();
    Fixture fixture = gdj_fixture_read(arena, input->path);
    Str expected = verdicts_of(arena, &fixture, NULL);
    for (size_t i = 0; i < COUNT_OF(ways); i++) {
        const char *difference =
            gdj_first_difference(arena, verdicts_of(arena, &fixture, ways[i].vary), expected);
        cr_expect_null(difference, "%s, %s: %s", input->path, ways[i].name, difference);
    }
    gdj_arena_free(arena);
}
