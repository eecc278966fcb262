// Carries out an example from a rule's page, by the convention that README.md describes.
#ifndef GDJ_MANUAL_EXAMPLE_H
#define GDJ_MANUAL_EXAMPLE_H
#include "tests/cli/expect.h"
#include "tests/support/built_game.h"
#include "tests/support/inputs.h"

#include <ctype.h>
#include <spawn.h>
#include <sys/wait.h>

#define PLUGIN_BLOCK PLUGINS_AT("0.17.1-4.7.2")
#define GODOT_IMPORTS                                                                                        \
    "import godot.annotation.*;\nimport godot.annotation.Script;\nimport godot.api.*;\nimport "              \
    "godot.core.*;\n"
#define FENCE STR("```")

extern char **environ;

typedef struct {
    Str caption;   // The path that the text gives for the next block, if any.
    Str last_path; // Of the last file written.
    Str options;
} Example;

static inline Example start_example(void) {
    write_files(FILE_AT("build.gradle.kts") PLUGIN_BLOCK FILE_AT("project.godot") "config_version=5\n");
    gdj_sandbox_make_folder(sandbox, "src/main/kotlin");
    return (Example){0};
}

static inline Str path_of_source(Str language, Str code) {
    Str name = STR("");
    while (code.length) {
        Str line = gdj_str_cut(&code, '\n');
        ptrdiff_t at = gdj_str_find(line, STR("class "));
        if (at < 0 || line.data[0] == ' ')
            continue;
        line = gdj_str_from(line, (size_t)at + strlen("class "));
        for (name = (Str){line.data, 0}; name.length < line.length && isalnum(line.data[name.length]);)
            name.length++;
    }
    cr_assert(name.length, "a block with no class needs a caption");
    Str extension = gdj_str_is(language, "kotlin") ? STR("kt") : language;
    return gdj_str_format(sandbox->arena, "src/main/%.*s/%.*s.%.*s", STR_ARG(language), STR_ARG(name),
                          STR_ARG(extension));
}

static inline Str with_implied_lines(Str path, Str code) {
    if (gdj_str_is(path, "build.gradle.kts") && !gdj_str_contains(code, STR("plugins")))
        return gdj_str_concat(sandbox->arena, STR(PLUGIN_BLOCK), code);
    if (!gdj_str_is_one_of(gdj_str_after_last(path, '.'), "kt java scala") ||
        gdj_str_contains(code, STR("import ")))
        return code;
    Str package = gdj_str_starts_with(code, STR("package ")) ? gdj_str_cut(&code, '\n') : STR("");
    return gdj_str_format(sandbox->arena, "%.*s\n" GODOT_IMPORTS "%.*s", STR_ARG(package), STR_ARG(code));
}

static inline Str patched(Str path, Str diff) {
    StrBuilder old = {.arena = sandbox->arena}, new = {.arena = sandbox->arena};
    while (diff.length) {
        Str line = gdj_str_cut(&diff, '\n');
        cr_assert(line.length, "a line of a diff starts with `-`, `+` or a space");
        if (line.data[0] != '+')
            gdj_append_format(&old, "%.*s\n", STR_ARG(gdj_str_from(line, 1)));
        if (line.data[0] != '-')
            gdj_append_format(&new, "%.*s\n", STR_ARG(gdj_str_from(line, 1)));
    }
    Str text = gdj_sandbox_read(sandbox, path.data);
    ptrdiff_t at = gdj_str_find(text, gdj_built(&old));
    cr_assert(at >= 0 && old.length, "%s lacks:\n%s", path.data, gdj_built(&old).data);
    return gdj_str_format(sandbox->arena, "%.*s%s%s", (int)at, text.data, gdj_built(&new).data,
                          text.data + at + old.length);
}

static inline void run_in_shell(Str script) {
    Str command = gdj_str_concat(sandbox->arena, STR("cd \"$0\"\n"), script);
    pid_t shell;
    int status = -1;
    const char *const *words = WORDS("sh", "-ec", command.data, sandbox->root.data);
    cr_assert_eq(posix_spawnp(&shell, "sh", NULL, NULL, (char *const *)words, environ), 0);
    cr_assert(waitpid(shell, &status, 0) == shell && status == 0, "this failed:\n%.*s", STR_ARG(script));
}

static inline void carry_out_block(Example *example, Str language, Str code) {
    if (gdj_str_is(language, "sh")) {
        run_in_shell(code);
        return;
    }
    bool is_diff = gdj_str_is(language, "diff");
    Str path = example->caption.length ? example->caption
               : is_diff               ? example->last_path
                                       : path_of_source(language, code);
    cr_assert(path.length, "a diff needs a file");
    gdj_sandbox_write(sandbox, path.data, is_diff ? patched(path, code) : with_implied_lines(path, code));
    example->last_path = path;
}

static inline void carry_out_text(Example *example, Str line) {
    example->caption = STR("");
    while (gdj_str_cut(&line, '`'), line.length) {
        Str quoted = gdj_str_cut(&line, '`');
        if (gdj_str_is(quoted, "gdjls build"))
            gdj_build_game(sandbox, ".");
        else if (gdj_str_starts_with(quoted, STR("--")))
            example->options = quoted;
        else if (gdj_str_is(line, ":"))
            example->caption = gdj_str_copy(sandbox->arena, quoted);
    }
}

static inline void carry_out(Example *example, Str section) {
    while (section.length) {
        Str line = gdj_str_cut(&section, '\n');
        if (gdj_str_starts_with(line, FENCE)) {
            ptrdiff_t end = gdj_str_find(section, FENCE);
            cr_assert_geq(end, 0, "a block is not closed");
            carry_out_block(example, gdj_str_from(line, FENCE.length),
                            gdj_str_slice(section, 0, (size_t)end));
            section = gdj_str_from(section, (size_t)end + FENCE.length);
            example->caption = STR("");
        } else if (line.length) {
            carry_out_text(example, line);
        }
    }
}

static inline CommandResult check_example(const Example *example) {
    VEC(const char *) words = {0};
    Str line = gdj_str_concat(sandbox->arena, STR("check --output-format json "), example->options);
    while (line.length)
        VEC_PUSH(sandbox->arena, words, gdj_str_copy(sandbox->arena, gdj_str_cut(&line, ' ')).data);
    VEC_PUSH(sandbox->arena, words, NULL);
    return gdj_command(sandbox->arena, sandbox->root.data, words.items);
}
#endif
