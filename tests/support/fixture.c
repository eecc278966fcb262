#include "tests/support/fixture.h"

#include "tests/support/inputs.h"

typedef struct {
    Arena *arena;
    Fixture fixture;
    uint32_t line;
    uint32_t code_offset; // Of the last line that is no marker, in the current file.
} Reading;

static void require(const Reading *reading, bool holds, const char *complaint) {
    if (!holds)
        cr_assert_fail("%s:%u: %s", reading->fixture.path, reading->line, complaint);
}

// Removes `separator` and what follows it, and returns the latter.
static Str cut_tail(Str *text, Str separator) {
    ptrdiff_t at = gdj_str_find(*text, separator);
    if (at < 0)
        return STR("");
    Str tail = gdj_str_from(*text, (size_t)at + separator.length);
    *text = gdj_str_slice(*text, 0, (size_t)at);
    return tail;
}

static unsigned cut_modes(const Reading *reading, Str *text) {
    Str list = gdj_str_before_last(cut_tail(text, STR(" [")), ']');
    unsigned modes = list.length ? 0 : (1U << MODE_COUNT) - 1;
    while (list.length) {
        Mode mode = 0;
        require(reading, gdj_mode_from_name(gdj_str_trim(gdj_str_cut(&list, ',')), &mode), "unknown mode");
        modes |= 1U << mode;
    }
    return modes;
}

static void read_claim(const Reading *reading, Str text, Expectation *expectation) {
    Str word = gdj_str_cut(&text, ' ');
    if (gdj_str_is(word, "is")) {
        expectation->kind = EXPECT_VERDICT;
        expectation->qualifier = gdj_str_before_last(text, ' ');
        text = gdj_str_after_last(text, ' ');
    } else if (gdj_str_is(word, "inherits")) {
        expectation->kind = EXPECT_INHERITED;
    } else {
        require(reading, gdj_str_is_one_of(word, "error warning info"), "unknown kind of marker");
        expectation->qualifier = word;
    }
    expectation->name = text;
}

static void read_marker(Reading *reading, Str line) {
    require(reading, reading->fixture.files.count > 0, "a marker comes before any file");
    uint32_t start = (uint32_t)gdj_str_find(line, STR("^"));
    Str text = gdj_str_from(line, start), carets = gdj_str_cut(&text, ' ');
    start += reading->code_offset;
    Expectation expectation = {.span = {start, start + (uint32_t)carets.length}};
    expectation.details = cut_tail(&text, STR(" with "));
    expectation.signature = cut_tail(&text, STR(" as "));
    unsigned modes = cut_modes(reading, &text);
    read_claim(reading, text, &expectation);
    Str names = expectation.name;
    bool has_one_per_mode = gdj_str_contains(names, STR("/"));
    for (Mode mode = 0; mode < MODE_COUNT; mode++) {
        expectation.mode = mode;
        expectation.name = has_one_per_mode ? gdj_str_cut(&names, '/') : names;
        require(reading, expectation.name.length > 0, "the marker names nothing for some mode");
        if (modes & 1U << mode)
            VEC_PUSH(reading->arena, VEC_LAST(reading->fixture.files).expectations, expectation);
    }
}

// `rest` is the text after the line.
static void read_directive(Reading *reading, Str value, Str rest) {
    Fixture *fixture = &reading->fixture;
    Str name = gdj_str_cut(&value, ' ');
    if (gdj_str_is(name, "file")) {
        cut_tail(&rest, STR("//@ file "));
        VEC_PUSH(reading->arena, fixture->files,
                 (FixtureFile){.path = gdj_str_copy(reading->arena, value),
                               .text = rest,
                               .first_line = reading->line + 1});
    } else if (gdj_str_is(name, "target")) {
        require(reading, gdj_target_from_name(value, &fixture->target), "unknown target");
    } else {
        require(reading, gdj_str_is(name, "name-mode") && gdj_name_mode_from_name(value, &fixture->name_mode),
                "unknown directive");
    }
}

bool gdj_is_marker_line(Str line) {
    line = gdj_str_trim(line);
    return gdj_str_starts_with(line, STR("//")) &&
           gdj_str_starts_with(gdj_str_trim(gdj_str_from(line, 2)), STR("^"));
}

Fixture gdj_fixture_read(Arena *arena, const char *path) {
    Reading reading = {.arena = arena,
                       .fixture = {.path = path, .text = gdj_input_text(arena, path), .target = TARGET_0_17}};
    for (Str rest = reading.fixture.text; rest.length;) {
        const char *start = rest.data;
        Str line = gdj_str_cut(&rest, '\n');
        reading.line++;
        if (gdj_str_starts_with(line, STR("//@ ")))
            read_directive(&reading, gdj_str_from(line, strlen("//@ ")), rest);
        else if (gdj_is_marker_line(line))
            read_marker(&reading, line);
        else if (reading.fixture.files.count)
            reading.code_offset = (uint32_t)(start - VEC_LAST(reading.fixture.files).text.data);
    }
    return reading.fixture;
}
