#include "analysis/scenes/scene.h"
#include "tests/support/random.h"
#include "tests/support/sandbox.h"

#include <criterion/criterion.h>

static Sandbox *sandbox;

static void open_sandbox(void) {
    sandbox = gdj_sandbox_new();
}

static void close_sandbox(void) {
    gdj_sandbox_free(sandbox);
}

TestSuite(scene_reader, .init = open_sandbox, .fini = close_sandbox);

#define HEAD "[gd_scene format=3]\n[node name=\"A\"]\n"

static const Scene *streamed(Arena *arena, Str text) {
    return gdj_read_scene(arena, gdj_sandbox_write(sandbox, "a.tscn", text));
}

static const struct {
    const char *written;
    SavedKind kind;
    const char *text;
} values[] = {
    {"null", SAVED_NULL, ""},
    {"true", SAVED_BOOL, ""},
    {"-12", SAVED_INT, "-12"},
    {"1e-05", SAVED_FLOAT, "1e-05"},
    {"-inf", SAVED_FLOAT, "-inf"},
    {"inf_neg", SAVED_FLOAT, ""},
    {"\"a\\\\\"", SAVED_STRING, "a\\"},
    {"\"é\\u00e9\\n\n[node ;\\\"\"", SAVED_STRING, "éé\n\n[node ;\""},
    {"&\"a\"", SAVED_STRING_NAME, "a"},
    {"NodePath(\"a/b:c\")", SAVED_NODE_PATH, "a/b:c"},
    {"ExtResource( 3 )", SAVED_EXT_RESOURCE, "3"},
    {"SubResource(\"r_1\")", SAVED_SUB_RESOURCE, "r_1"},
    {"[1, \"]\", ; )\r\n[2]]", SAVED_ARRAY, ""},
    {"Array[ExtResource(\"2\")]([null])", SAVED_ARRAY, ""},
    {"Dictionary[String, int]({\r\"a\": 1})", SAVED_DICTIONARY, ""},
    {"Object(InputEventKey,\"keycode\":0)", SAVED_CONSTRUCTED, "Object"},
    {"#ff0000", SAVED_CONSTRUCTED, "Color"},
};

Test(scene_reader, every_form_of_value) {
    for (size_t i = 0; i < COUNT_OF(values); i++) {
        Str text = gdj_str_format(sandbox->arena, "\xEF\xBB\xBF" HEAD "clé.1-a=%s ; note\r\nnext = 1",
                                  values[i].written);
        const Scene *scene = streamed(sandbox->arena, text);
        cr_assert_eq(scene->sections.count, 2, "%s: %s", values[i].written, scene->fault.data);
        SceneEntries keys = scene->sections.items[1].keys;
        cr_assert_eq(keys.count, 2);
        SavedValue value = keys.items[0].value;
        cr_expect(gdj_str_is(keys.items[0].name, "clé.1-a"));
        cr_expect(value.kind == values[i].kind && gdj_str_is(gdj_saved_text(&value), values[i].text), "%s",
                  values[i].written);
        cr_expect(
            gdj_str_is(gdj_span_text(gdj_scene_text(sandbox->arena, scene), value.span), values[i].written));
    }
}

Test(scene_reader, project_settings) {
    Str text = STR("; note\nconfig_version=5\n[odd name]\na/b=1\n[input]\nui/jump={\n\"events\": "
                   "[]\n}\n\"move left\"={}\n");
    SceneSection input = VEC_LAST(gdj_parse_scene(sandbox->arena, STR("project.godot"), text)->sections);
    cr_assert(input.kind == SECTION_INPUT && input.keys.count == 2);
    cr_expect(gdj_str_is(input.keys.items[0].name, "ui/jump") &&
              gdj_str_is(input.keys.items[1].name, "move left"));
    cr_expect_eq(gdj_parse_scene(sandbox->arena, STR("project.godot"), STR("config_version=4\n[input]\n"))
                     ->sections.count,
                 0);
}

static void expect_fault(const char *text, FaultKind kind, const char *words) {
    const Scene *scene = streamed(sandbox->arena, gdj_str(text));
    cr_expect(scene->fault_kind == kind && gdj_str_contains(scene->fault, gdj_str(words)), "%s", text);
}

Test(scene_reader, files_that_are_no_scenes) {
    expect_fault("", FAULT_BROKEN, "does not start with");
    expect_fault("\xFF\xFE[", FAULT_BROKEN, "UTF-16");
    expect_fault("version https://git-lfs.example/spec/v1\n", FAULT_OPAQUE, "git lfs pull");
    expect_fault("[gd_scene format=5]\n", FAULT_OPAQUE, "newer");
    cr_expect(gdj_str_contains(streamed(sandbox->arena, STR(HEAD "a = \"\0\""))->fault, STR("UTF-8")));
    const Scene *absent = gdj_read_scene(sandbox->arena, gdj_sandbox_path(sandbox, "absent.tscn"));
    cr_expect(absent->fault.length && absent->fault_kind == FAULT_UNREAD);
}

Test(scene_reader, a_line_without_a_value_is_a_fault_only_where_godot_loses_something) {
    expect_fault(HEAD "# note\nkey = 1\n", FAULT_GARBLED, "no `=`");
    expect_fault(HEAD "one\ntwo\n[node name=\"B\"]\n", FAULT_GARBLED, "no `=`");
    expect_fault(HEAD "key\n=======\n", FAULT_BROKEN, "merge conflict");
    const char *const harmless[] = {HEAD "key ; note\n= 1\n", HEAD "key = 1\nlast\nwords",
                                    HEAD "words\n\"key\" = 1\n"};
    for (size_t i = 0; i < COUNT_OF(harmless); i++) {
        const Scene *scene = streamed(sandbox->arena, gdj_str(harmless[i]));
        cr_assert_eq(scene->sections.count, 2, "%s", harmless[i]);
        cr_expect(gdj_str_is(gdj_saved_text(gdj_saved_value(&scene->sections.items[1].keys, "key")), "1"));
    }
}

Test(scene_reader, keys_that_no_script_can_get_leave_only_their_lines) {
    const Scene *scene = streamed(
        sandbox->arena,
        STR("[gd_scene]\n[sub_resource type=\"Curve\"]\na = 1\r\nb = \"\n\"\n\n[node type=\"Node\"]\nc = 1\n"
            "[node type=\"Node\"]\nd = 1\nscript = null\n[node]\ne = 1\n"));
    cr_expect_str_eq(gdj_scene_text(sandbox->arena, scene).data,
                     "[gd_scene]\n[sub_resource type=\"Curve\"]\n\n\n\n\n[node type=\"Node\"]\n\n"
                     "[node type=\"Node\"]\nd = 1\nscript = null\n[node]\ne = 1\n");
    const uint32_t counts[] = {0, 0, 0, 2, 1};
    cr_assert_eq(scene->sections.count, COUNT_OF(counts));
    for (size_t i = 0; i < COUNT_OF(counts); i++)
        cr_expect_eq(scene->sections.items[i].keys.count, counts[i]);
}

static void append_times(StrBuilder *text, const char *piece, size_t times) {
    while (times--)
        gdj_append(text, gdj_str(piece));
}

Test(scene_reader, any_depth_of_brackets) {
    StrBuilder text = {.arena = sandbox->arena};
    gdj_append(&text, STR(HEAD "[connection binds="));
    append_times(&text, "[Array([", 100000);
    append_times(&text, "])]", 100000);
    gdj_append(&text, STR("]\n"));
    cr_expect_eq(streamed(sandbox->arena, gdj_built(&text))->sections.count, 3);
}

Test(scene_reader, too_many_values_are_refused) {
    StrBuilder text = {.arena = sandbox->arena};
    gdj_append(&text, STR(HEAD));
    append_times(&text, "a=1\n", 2000000);
    expect_fault(gdj_built(&text).data, FAULT_UNREAD, "2,000,000");
}

static size_t memory_for(size_t times) {
    StrBuilder text = {.arena = sandbox->arena};
    gdj_append(&text, STR(HEAD "mesh = PackedInt32Array("));
    append_times(&text, "1, ", times);
    gdj_append(&text, STR("1)\nframes = ["));
    append_times(&text, "{\n},\n", times);
    gdj_append(&text, STR("]\nnotes = \""));
    append_times(&text, "a\n", times);
    gdj_append(&text, STR("\"\n"));
    append_times(&text, "0:0/0/terrain = 1\n", times);
    Arena *arena = gdj_arena_new();
    cr_expect_eq(streamed(arena, gdj_built(&text))->sections.items[1].keys.count, 3);
    size_t size = gdj_arena_size(arena);
    gdj_arena_free(arena);
    return size;
}

Test(scene_reader, memory_does_not_grow_with_values) {
    cr_expect_eq(memory_for(100000), memory_for(1000));
}

// -- Streaming against parsing in memory

typedef struct {
    StrBuilder *outline;
    LineIndex lines;
} Outliner;

static void add_span(const Outliner *outliner, Span span) {
    uint32_t first = gdj_lines_find(&outliner->lines, span.start),
             last = gdj_lines_find(&outliner->lines, span.end);
    gdj_append_format(outliner->outline, " %u:%u-%u:%u", first, span.start - outliner->lines.items[first],
                      last, span.end - outliner->lines.items[last]);
}

static void add_entries(const Outliner *outliner, SceneEntries entries) {
    VEC_EACH (entry, entries) {
        gdj_append_format(outliner->outline, "\n%.*s %d %.*s", STR_ARG(entry->name), entry->value.kind,
                          STR_ARG(gdj_saved_text(&entry->value)));
        add_span(outliner, entry->span);
        add_span(outliner, entry->value.span);
    }
}

static Str outline_of(Arena *arena, const Scene *scene) {
    Outliner outliner = {&(StrBuilder){.arena = arena}, gdj_lines_index(arena, gdj_scene_text(arena, scene))};
    gdj_append(outliner.outline, scene->fault);
    add_span(&outliner, scene->fault_span);
    VEC_EACH (section, scene->sections) {
        add_span(&outliner, section->span);
        add_entries(&outliner, section->attributes);
        add_entries(&outliner, section->keys);
    }
    return gdj_built(outliner.outline);
}

static void append_key(uint64_t *random, StrBuilder *text) {
    static const char *const endings[] = {"\n", "\r\n", "\r", "\n\n", " ; note\n", "\n[node name=\"B\"]\n",
                                          "\n", " "};
    static const char *const forms[][3] = {
        {"Packed(", "1, ", ")"}, {"\"", "é\r\n\\\\", "\""}, {"[", "{\n\"a\": \")\"},", "]"}};
    gdj_append(text, gdj_str(gdj_random_below(random, 3) ? "key = " : "tile/key = "));
    const char *const *form = forms[gdj_random_below(random, COUNT_OF(forms))];
    if (gdj_random_below(random, 2)) {
        gdj_append(text, gdj_str(values[gdj_random_below(random, COUNT_OF(values))].written));
    } else {
        gdj_append(text, gdj_str(form[0]));
        append_times(text, form[1], gdj_random_below(random, gdj_random_below(random, 20) ? 80 : 15000));
        gdj_append(text, gdj_str(form[2]));
    }
    gdj_append(
        text,
        gdj_str(endings[gdj_random_below(random, COUNT_OF(endings) - (gdj_random_below(random, 50) > 0))]));
}

Test(scene_reader, streaming_keeps_every_line_and_column) {
    for (uint64_t seed = 1; seed <= 40; seed++) {
        Arena *arena = gdj_arena_new();
        uint64_t random = seed;
        StrBuilder builder = {.arena = arena};
        gdj_append(&builder, STR(HEAD));
        for (int i = 0; i < 200; i++)
            append_key(&random, &builder);
        Str text = gdj_built(&builder);
        if (seed % 2) // Cut anywhere, and sometimes by a merge.
            text = gdj_str_concat(arena, gdj_str_slice(text, 0, gdj_random_below(&random, text.length)),
                                  gdj_str(seed % 4 == 1 ? "\n<<<<<<< HEAD\n" : ""));
        const Scene *whole = gdj_parse_scene(arena, STR("a.tscn"), text);
        cr_expect(seed % 2 || whole->fault.length == 0, "seed %d: %s", (int)seed, whole->fault.data);
        cr_expect(gdj_str_equal(outline_of(arena, streamed(arena, text)), outline_of(arena, whole)),
                  "seed %d", (int)seed);
        gdj_arena_free(arena);
    }
}
