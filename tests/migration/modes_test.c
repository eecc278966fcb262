// Moves each conformance case between all modes. Whatever `report` then says differently must have been
// listed.
#include "analysis/project/disk.h"
#include "analysis/registration/target.h"
#include "tests/migration/expect.h"

#define CASES "tests/conformance/cases/*"

// Godot cannot tell a class's own members from inherited ones.
#define LISTS "properties signals functions inherited"

typedef struct {
    const char *label;
    const cJSON *notes;
} Move;

TestSuite(migration_modes, .init = open_sandbox, .fini = close_sandbox);

static void copy_folder(const char *from, const char *to) {
    Arena *arena = sandbox->arena;
    Listing listing = {0};
    cr_assert_null(gdj_list_folder(arena, gdj_path_absolute(arena, gdj_str(from)), &listing));
    VEC_EACH (entry, listing) {
        const char *source = gdj_str_format(arena, "%s/%.*s", from, STR_ARG(entry->name)).data,
                   *copy = gdj_str_format(arena, "%s/%.*s", to, STR_ARG(entry->name)).data;
        if (entry->kind == DISK_FOLDER)
            copy_folder(source, copy);
        else
            gdj_sandbox_write(sandbox, copy, gdj_input_text(arena, source));
    }
}

static const cJSON *named(const cJSON *list, const char *key, Str name) {
    for (const cJSON *item = list ? list->child : NULL; item; item = item->next)
        if (gdj_str_equal(gdj_json_follow_text(item, key), name))
            return item;
    return NULL;
}

// A member is listed once, with the class that declares it. With no `member`, this is about the class.
static bool is_listed(const Move *move, Str class_name, const Str *member) {
    for (const cJSON *note = move->notes->child; note; note = note->next) {
        Str listed = gdj_json_follow_text(note, "member");
        bool is_about_member = member && (gdj_str_equal(listed, *member) ||
                                          gdj_str_equal(gdj_json_follow_text(note, "jvmName"), *member));
        if (gdj_str_is(gdj_json_follow_text(note, "kind"), "api") &&
            (listed.length ? is_about_member
                           : gdj_str_equal(gdj_json_follow_text(note, "class"), class_name)))
            return true;
    }
    return false;
}

static bool is_same(const cJSON *a, const cJSON *b) {
    if (!a || !b)
        return false;
    for (const cJSON *value = a->child; value; value = value->next)
        if (!gdj_str_is_one_of(gdj_str(value->string), "path line column reason message kind from " LISTS) &&
            !cJSON_Compare(value, cJSON_GetObjectItemCaseSensitive(b, value->string), true))
            return false;
    return true;
}

typedef VEC(const cJSON *) JsonMembers;

static JsonMembers members_of(const cJSON *class) {
    JsonMembers members = {0};
    for (const cJSON *list = class->child; list; list = list->next)
        for (const cJSON *member = list->child; member && gdj_str_is_one_of(gdj_str(list->string), LISTS);
             member = member->next)
            VEC_PUSH(sandbox->arena, members, member);
    return members;
}

static void expect_members(const Move *move, const cJSON *class, const cJSON *other) {
    Str class_name = gdj_json_follow_text(class, "fqName");
    JsonMembers twins = members_of(other);
    VEC_EACH (member, members_of(class)) {
        Str name = gdj_json_follow_text(*member, "name");
        bool has_twin = false;
        VEC_EACH (twin, twins)
            has_twin |= is_same(*member, *twin);
        cr_expect(has_twin || is_listed(move, class_name, &name), "%s: %s.%s differs, and is not listed",
                  move->label, class_name.data, name.data);
    }
}

static void expect_covered(const Move *move, const cJSON *classes, const cJSON *others) {
    for (const cJSON *class = classes->child; class; class = class->next) {
        Str name = gdj_json_follow_text(class, "fqName");
        const cJSON *other = named(others, "fqName", name);
        cr_expect(is_same(class, other) || is_listed(move, name, NULL), "%s: %s differs, and is not listed",
                  move->label, name.data);
        if (other)
            expect_members(move, class, other);
    }
}

static const cJSON *classes_in(const cJSON *report, const char *mode) {
    const cJSON *classes =
        gdj_json_follow(report, gdj_str_format(sandbox->arena, "modules/0/modes/%s/classes", mode).data);
    cr_assert_not_null(classes, "the build's mode is not %s", mode);
    return classes;
}

static void move_between(const char *folder, const char *from, const char *to) {
    Arena *arena = sandbox->arena;
    copy_folder(gdj_str_format(arena, "%s/src", folder).data, "src");
    gdj_sandbox_write(sandbox, "settings.gradle.kts", STR("rootProject.name = \"game\"\n"));
    gdj_sandbox_write(
        sandbox, "build.gradle.kts",
        gdj_str_format(
            arena,
            PLUGINS_AT(
                "0.17.1-4.7.2") "godot { annotationProcessingMode.set(AnnotationProcessingMode.%s) }\n",
            from));
    cJSON *before = GDJLS_JSON("report"), *migration = GDJLS_JSON("migrate", "--to-mode", to),
          *after = GDJLS_JSON("report");
    Move move = {gdj_str_format(arena, "%s, %s to %s", folder, from, to).data,
                 gdj_json_follow(migration, "notes")};
    expect_covered(&move, classes_in(before, from), classes_in(after, to));
    expect_covered(&move, classes_in(after, to), classes_in(before, from));
    cJSON_Delete(before);
    cJSON_Delete(migration);
    cJSON_Delete(after);
}

ParameterizedTestParameters(migration_modes, keep_or_list) {
    return gdj_input_parameters(CASES);
}

ParameterizedTest(Input *input, migration_modes, keep_or_list) {
    for (Mode from = 0; from < MODE_COUNT; from++)
        for (Mode to = 0; to < MODE_COUNT; to++)
            if (from != to)
                move_between(input->path, gdj_mode_name(from), gdj_mode_name(to));
}
