// Holds the binary against what upstream's processor made of each case. README.md describes the format.
#include "analysis/project/disk.h"
#include "analysis/registration/target.h"
#include "tests/support/command.h"
#include "tests/support/inputs.h"

#define CASES "tests/conformance/cases/*"
#define EACH_CHILD(item, array)                                                                              \
    for (const cJSON *item##_all = (array), *item = item##_all ? item##_all->child : NULL; item;             \
         (item) = (item)->next)

// A line of unknown.txt.
typedef struct {
    Str class_name, member;
    bool is_hint_only;
    bool is_used;
} Exemption;

typedef struct {
    Arena *arena;
    const char *folder;
    VEC(Exemption) exemptions;
    const char *mode;
    const cJSON *got, *want; // The report and upstream's answer, in `mode`.
    StrBuilder differences;
} Comparison;

static const char *const member_keys[] = {"properties", "signals", "functions"};

PRINTF_LIKE(2) static void differ(Comparison *comparison, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    gdj_append_format(&comparison->differences, "\n  [%s] %s", comparison->mode,
                      gdj_str_format_list(comparison->arena, format, arguments).data);
    va_end(arguments);
}

static void read_exemptions(Comparison *comparison) {
    Arena *arena = comparison->arena;
    Str path = gdj_str_format(arena, "%s/unknown.txt", comparison->folder);
    if (gdj_disk_kind(arena, gdj_path_absolute(arena, path)) == DISK_NOTHING)
        return;
    for (Str rest = gdj_input_text(arena, path.data); rest.length;) {
        Str line = gdj_str_cut(&rest, '\n'), words = gdj_str_trim(gdj_str_cut(&line, '#'));
        Exemption exemption = {.class_name = gdj_str_cut(&words, ' ')};
        exemption.member = gdj_str_cut(&words, ' ');
        exemption.is_hint_only = gdj_str_is(words, "hintString");
        cr_assert(exemption.is_hint_only || words.length == 0, "%s: what is `%.*s`?", path.data,
                  STR_ARG(words));
        if (exemption.class_name.length)
            VEC_PUSH(arena, comparison->exemptions, exemption);
    }
}

static bool is_about(const cJSON *entry, Str class_name, Str member) {
    return gdj_str_equal(gdj_json_follow_text(entry, "class"), class_name) &&
           gdj_str_equal(gdj_json_follow_text(entry, "member"), member);
}

static bool is_reported_unknown(const Comparison *comparison, const Exemption *exemption) {
    EACH_CHILD (entry, gdj_json_follow(comparison->got, "unknown"))
        if (is_about(entry, exemption->class_name, exemption->member))
            return true;
    return false;
}

static Exemption *exemption_for(const Comparison *comparison, Str class_name, Str member) {
    VEC_EACH (exemption, comparison->exemptions)
        if (gdj_str_equal(exemption->class_name, class_name) && gdj_str_equal(exemption->member, member))
            return exemption;
    return NULL;
}

static bool is_accepted(const cJSON *want) {
    return gdj_str_is(gdj_json_follow_text(want, "outcome"), "ok") &&
           gdj_str_is_one_of(gdj_json_follow_text(want, "registrar/status"), "ok compiled");
}

static const cJSON *find_by(const cJSON *array, const char *key, Str name) {
    EACH_CHILD (item, array)
        if (gdj_str_equal(gdj_json_follow_text(item, key), name))
            return item;
    return NULL;
}

static void compare_fields(Comparison *comparison, const char *title, const cJSON *got, const cJSON *want,
                           Exemption *hint_exemption) {
    static const cJSON null = {.type = cJSON_NULL};
    EACH_CHILD (field, want) {
        Str key = gdj_str(field->string);
        bool is_unrecorded = cJSON_IsNull(field) && gdj_str_is_one_of(key, "hint hintString");
        if (is_unrecorded || gdj_str_is_one_of(key, "properties signals functions"))
            continue;
        const cJSON *own = gdj_json_follow(got, field->string),
                    *expected = hint_exemption && gdj_str_is(key, "hintString") ? &null : field;
        if (!gdj_json_covers(own, expected))
            differ(comparison, "%s: %s is %s, expected %s", title, field->string,
                   gdj_json_shown(comparison->arena, own), gdj_json_shown(comparison->arena, expected));
    }
}

// `member` is empty for a class. Returns whether both sides have the declaration.
static bool compare_declaration(Comparison *comparison, Str class_name, Str member, const cJSON *got,
                                const cJSON *want) {
    const char *title =
        gdj_str_format(comparison->arena, "%.*s %.*s", STR_ARG(class_name), STR_ARG(member)).data;
    Exemption *exemption = exemption_for(comparison, class_name, member);
    if (exemption && !exemption->is_hint_only) {
        if (got || !is_reported_unknown(comparison, exemption))
            differ(comparison, "%s: listed in unknown.txt, but not reported as unknown", title);
        return false;
    }
    if (got)
        compare_fields(comparison, title, got, want, exemption);
    else
        differ(comparison, "%s: absent", title);
    return got;
}

static void report_extras(Comparison *comparison, Str owner, const cJSON *got, const cJSON *want,
                          const char *key) {
    EACH_CHILD (item, got)
        if (!find_by(want, key, gdj_json_follow_text(item, key)))
            differ(comparison, "%s %s: selected, but upstream leaves it out", owner.data,
                   gdj_json_follow_text(item, key).data);
}

static void compare_members(Comparison *comparison, Str class_name, const cJSON *got, const cJSON *want) {
    report_extras(comparison, class_name, got, want, "name");
    EACH_CHILD (member, want) {
        Str name = gdj_json_follow_text(member, "name");
        const cJSON *own = find_by(got, "name", name);
        // Overloads share a name.
        EACH_CHILD (candidate, got)
            own = gdj_json_covers(candidate, member) ? candidate : own;
        compare_declaration(comparison, class_name, name, own, member);
    }
}

static void compare_model(Comparison *comparison) {
    if (!is_accepted(comparison->want))
        return;
    const cJSON *got = gdj_json_follow(comparison->got, "classes"),
                *want = gdj_json_follow(comparison->want, "classes");
    report_extras(comparison, STR("class"), got, want, "fqName");
    EACH_CHILD (class, want) {
        Str name = gdj_json_follow_text(class, "fqName");
        const cJSON *own = find_by(got, "fqName", name);
        if (!compare_declaration(comparison, name, STR(""), own, class))
            continue;
        for (size_t i = 0; i < COUNT_OF(member_keys); i++)
            compare_members(comparison, name, gdj_json_follow(own, member_keys[i]),
                            gdj_json_follow(class, member_keys[i]));
    }
}

static cJSON *ask(const Comparison *comparison, const char *command, const char *mode) {
    return gdj_command_json(gdj_command(
        comparison->arena, ".",
        WORDS(command, comparison->folder, "--target", "0.17", "--mode", mode, "--output-format", "json")));
}

static bool is_error(const cJSON *finding) {
    return gdj_str_is(gdj_json_follow_text(finding, "severity"), "error");
}

// A fault with no member is anywhere in its class.
static bool is_fault_at(const cJSON *fault, Str class_name, Str member) {
    return is_about(fault, class_name, member) || is_about(fault, class_name, STR(""));
}

// With no `fault`, whether any listed declaration is unknown in this mode.
static bool is_excused(const Comparison *comparison, const cJSON *fault) {
    VEC_EACH (exemption, comparison->exemptions)
        if (!exemption->is_hint_only && is_reported_unknown(comparison, exemption) &&
            (!fault || is_fault_at(fault, exemption->class_name, exemption->member)))
            return true;
    return false;
}

static void expect_error_for(Comparison *comparison, const cJSON *findings, const cJSON *fault) {
    EACH_CHILD (finding, findings) {
        Str class_name = gdj_json_follow_text(finding, "class");
        if (is_error(finding) && (is_fault_at(fault, class_name, gdj_json_follow_text(finding, "member")) ||
                                  is_fault_at(fault, class_name, gdj_json_follow_text(finding, "jvmName"))))
            return;
    }
    if (!is_excused(comparison, fault))
        differ(comparison, "no error for %s", gdj_json_shown(comparison->arena, fault));
}

static void compare_failures(Comparison *comparison) {
    bool accepts = is_accepted(comparison->want);
    const cJSON *registers = gdj_json_follow(comparison->got, "registers");
    if (!(accepts ? cJSON_IsTrue : cJSON_IsFalse)(registers) &&
        !(cJSON_IsNull(registers) && is_excused(comparison, NULL)))
        differ(comparison, "registers is %s, expected %s", gdj_json_shown(comparison->arena, registers),
               accepts ? "true" : "false");
    cJSON *check = ask(comparison, "check", comparison->mode);
    const cJSON *findings = gdj_json_follow(check, "findings");
    EACH_CHILD (finding, findings)
        if (accepts && is_error(finding))
            differ(comparison, "false error: %s", gdj_json_follow_text(finding, "message").data);
    EACH_CHILD (problem, gdj_json_follow(comparison->want, "problems"))
        if (is_error(problem))
            expect_error_for(comparison, findings, problem);
    EACH_CHILD (error, gdj_json_follow(comparison->want, "registrar/errors"))
        expect_error_for(comparison, findings, error);
    cJSON_Delete(check);
}

static void note_used_exemptions(Comparison *comparison) {
    VEC_EACH (exemption, comparison->exemptions) {
        const cJSON *class =
            find_by(gdj_json_follow(comparison->got, "classes"), "fqName", exemption->class_name),
                    *property = find_by(gdj_json_follow(class, "properties"), "name", exemption->member);
        exemption->is_used |= exemption->is_hint_only ? cJSON_IsNull(gdj_json_follow(property, "hintString"))
                                                      : is_reported_unknown(comparison, exemption);
    }
}

static void compare_in_every_mode(const char *folder, void (*compare)(Comparison *)) {
    Arena *arena = gdj_arena_new();
    Comparison comparison = {.arena = arena, .folder = folder, .differences = {.arena = arena}};
    read_exemptions(&comparison);
    cJSON *expected =
              cJSON_Parse(gdj_input_text(arena, gdj_str_format(arena, "%s/expected.json", folder).data).data),
          *report = ask(&comparison, "report", "all");
    for (Mode mode = 0; mode < MODE_COUNT; mode++) {
        comparison.mode = gdj_mode_name(mode);
        comparison.got = gdj_json_follow(gdj_json_follow(report, "modules/0/modes"), comparison.mode);
        comparison.want = gdj_json_follow(expected, comparison.mode);
        cr_assert(comparison.got && comparison.want, "%s: nothing for %s", folder, comparison.mode);
        note_used_exemptions(&comparison);
        compare(&comparison);
    }
    VEC_EACH (exemption, comparison.exemptions)
        cr_expect(exemption->is_used,
                  "%s: `%.*s %.*s` is not unknown in any mode; take it out of unknown.txt", folder,
                  STR_ARG(exemption->class_name), STR_ARG(exemption->member));
    cr_expect_eq(comparison.differences.length, 0, "%s%s", folder, gdj_built(&comparison.differences).data);
    cJSON_Delete(expected);
    cJSON_Delete(report);
    gdj_arena_free(arena);
}

ParameterizedTestParameters(conformance, model) {
    return gdj_input_parameters(CASES);
}

ParameterizedTest(Input *input, conformance, model) {
    compare_in_every_mode(input->path, compare_model);
}

ParameterizedTestParameters(conformance, failures) {
    return gdj_input_parameters(CASES);
}

ParameterizedTest(Input *input, conformance, failures) {
    compare_in_every_mode(input->path, compare_failures);
}
