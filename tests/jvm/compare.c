// Holds the model read from each case's classes against the one read from its sources.
#include "analysis/base/map.h"
#include "analysis/project/project.h"
#include "analysis/syntax/parser.h"
#include "tests/jvm/built.h"
#include "tests/support/command.h"
#include "tests/support/inputs.h"

// The cases are compiled together, and told apart by their packages.
static void copy_classes(Sandbox *sandbox, const char *folder) {
    Arena *arena = sandbox->arena;
    Str error;
    const Project *project = gdj_project_discover(arena, gdj_str(folder), &error);
    cr_assert(project, "%.*s", STR_ARG(error));
    Parser *parser = gdj_parser_new();
    VEC_EACH (source, project->modules.items[0]->sources)
        VEC_EACH (decl, gdj_parse(arena, parser, source->language, gdj_input_text(arena, source->path.data))
                            ->declarations) {
            BuiltClasses classes = gdj_built_classes(arena, (*decl)->extras->package);
            gdj_write_class_folders(sandbox, &classes);
        }
    gdj_parser_free(parser);
}

static bool is_unknown(const cJSON *mode, Str class_name, Str member) {
    const cJSON *entry, *entries = gdj_json_follow(mode, "unknown");
    cJSON_ArrayForEach(entry, entries) {
        Str named = gdj_json_follow_text(entry, "member");
        if (gdj_str_equal(gdj_json_follow_text(entry, "class"), class_name) &&
            (!named.length || gdj_str_equal(named, member)))
            return true;
    }
    return false;
}

// Its own values, without its place or its members. A hint string is a line of its own, as it may be unknown.
// It has the values of an enum's entries, so they are left out of a property's type.
static void add_lines(Arena *arena, Map *lines, Str title, const cJSON *declaration) {
    StrBuilder line = {.arena = arena};
    gdj_append(&line, title);
    if (gdj_json_follow(declaration, "hintString"))
        cJSON_DeleteItemFromObjectCaseSensitive(cJSON_GetObjectItemCaseSensitive(declaration, "godotType"),
                                                "entries");
    const cJSON *field;
    cJSON_ArrayForEach(field, declaration) {
        if (!gdj_str_is_one_of(gdj_str(field->string),
                               "path line column message properties signals functions inherited hintString"))
            gdj_append_format(&line, " %s=%s", field->string, gdj_json_shown(arena, field));
    }
    gdj_map_put(arena, lines, gdj_built(&line), declaration);
}

// What one mode selects, leaving out what the sources alone cannot tell.
static Map model_of(Arena *arena, const cJSON *mode, const cJSON *from_source) {
    Map lines = {0};
    const cJSON *class, *classes = gdj_json_follow(mode, "classes");
    cJSON_ArrayForEach(class, classes) {
        Str name = gdj_json_follow_text(class, "fqName");
        if (is_unknown(from_source, name, STR("")))
            continue;
        // The source reader finds Scala's anonymous classes, but does not look inside them.
        if (gdj_str_contains(name, STR("..anon."))) {
            gdj_map_put(arena, &lines, name, class);
            continue;
        }
        add_lines(arena, &lines, STR("class"), class);
        for (Str keys = STR("properties signals functions"); keys.length;) {
            const cJSON *member,
                *members = gdj_json_follow(class, gdj_str_copy(arena, gdj_str_cut(&keys, ' ')).data);
            cJSON_ArrayForEach(member, members) {
                if (!is_unknown(from_source, name, gdj_json_follow_text(member, "name")))
                    add_lines(arena, &lines, gdj_str_format(arena, "%s %s", name.data, members->string),
                              member);
            }
        }
    }
    return lines;
}

static void add_differences(StrBuilder *differences, const char *mode, const char *side, const Map *own,
                            const Map *other) {
    for (uint32_t i = 0; i < own->capacity; i++) {
        const cJSON *declaration = own->entries[i].value;
        const cJSON *twin = declaration ? gdj_map_get(other, own->entries[i].key) : NULL;
        const cJSON *hint = gdj_json_follow(declaration, "hintString"),
                    *other_hint = gdj_json_follow(twin, "hintString");
        bool may_differ = !hint || cJSON_IsNull(hint) || cJSON_IsNull(other_hint);
        if (declaration && (!twin || !(may_differ || cJSON_Compare(hint, other_hint, true))))
            gdj_append_format(differences, "\n  [%s] only from %s: %s hintString=%s", mode, side,
                              own->entries[i].key.data, gdj_json_shown(differences->arena, hint));
    }
}

static void compare_mode(StrBuilder *differences, const cJSON *source, const cJSON *built) {
    Map from_source = model_of(differences->arena, source, source),
        from_classes = model_of(differences->arena, built, source);
    add_differences(differences, source->string, "source", &from_source, &from_classes);
    add_differences(differences, source->string, "classes", &from_classes, &from_source);
    const cJSON *registers = gdj_json_follow(source, "registers");
    if (!cJSON_IsNull(registers) && !cJSON_Compare(registers, gdj_json_follow(built, "registers"), true))
        gdj_append_format(differences, "\n  [%s] registers is %s from source only", source->string,
                          gdj_json_shown(differences->arena, registers));
}

static cJSON *report(Arena *arena, const char *folder, const char *origin) {
    return gdj_command_json(gdj_command(arena, ".",
                                        WORDS("report", folder, "--from", origin, "--target", "0.17",
                                              "--mode", "all", "--output-format", "json")));
}

ParameterizedTestParameters(jvm, classes_agree_with_sources) {
    return gdj_input_parameters("tests/conformance/cases/*");
}

ParameterizedTest(Input *input, jvm, classes_agree_with_sources) {
    Sandbox *sandbox = gdj_sandbox_new();
    copy_classes(sandbox, input->path);
    cJSON *source = report(sandbox->arena, input->path, "source"),
          *built = report(sandbox->arena, sandbox->root.data, "classes");
    StrBuilder differences = {.arena = sandbox->arena};
    const cJSON *mode, *modes = gdj_json_follow(source, "modules/0/modes");
    cr_assert_eq(cJSON_GetArraySize(modes), MODE_COUNT);
    cJSON_ArrayForEach(mode, modes) {
        compare_mode(&differences, mode,
                     gdj_json_follow(gdj_json_follow(built, "modules/0/modes"), mode->string));
    }
    cr_expect_eq(differences.length, 0, "%s%s", input->path, gdj_built(&differences).data);
    cJSON_Delete(source);
    cJSON_Delete(built);
    gdj_sandbox_free(sandbox);
}
