#include "analysis/project/disk.h"
#include "analysis/project/replacement.h"
#include "lsp/cli/commands.h"
#include "lsp/cli/show_settings.h"
#include "lsp/server/server.h"
#include "lsp/version.h"

#include <errno.h>
#include <signal.h>
#include <uv.h>

static int run(const Arguments *arguments, Printer *out) {
    if (arguments->shows_settings)
        return gdj_show_settings(arguments, out);
    switch (arguments->command) {
    case COMMAND_CHECK:
        return gdj_run_check(arguments, out);
    case COMMAND_REPORT:
        return gdj_run_report(arguments, out);
    case COMMAND_EXPLAIN:
        return gdj_run_explain(arguments, out);
    case COMMAND_STATUS:
        return gdj_run_status(arguments, out);
    case COMMAND_CLASSIFY:
        return gdj_run_classify(arguments, out);
    case COMMAND_BUILD:
        return gdj_run_build(arguments, out);
    case COMMAND_MIGRATE:
        return gdj_run_migrate(arguments, out);
    case COMMAND_DIFF:
        return gdj_run_diff(arguments, out);
    case COMMAND_RULE:
        return gdj_run_rule(arguments, out);
    case COMMAND_SERVER:
        return gdj_run_server(arguments->options);
    case COMMAND_VERSION:
        fputs("gdjls " GDJ_VERSION "\n", out->stream);
        return 0;
    default:
        fputs(gdj_usage, out->stream);
        return 0;
    }
}

static int run_to_standard_output(const Arguments *arguments) {
    Printer out = gdj_printer(arguments->arena, stdout);
    int status = run(arguments, &out);
    // A reader such as `head` may stop listening, which changes nothing that was found.
    if ((fflush(stdout) == 0 && !ferror(stdout)) || uv_guess_handle(fileno(stdout)) == UV_NAMED_PIPE)
        return status;
    gdj_complain(arguments->arena, "could not write the results");
    return EXIT_TROUBLE;
}

static int run_to_file(const Arguments *arguments) {
    Arena *arena = arguments->arena;
    gdj_make_folders(arena, gdj_path_parent(gdj_path_absolute(arena, arguments->output_file)));
    FILE *file = fopen(arguments->output_file.data, "wb");
    if (file) {
        Printer out = gdj_printer(arena, file);
        int status = run(arguments, &out);
        bool is_written = !ferror(file);
        if (fclose(file) == 0 && is_written)
            return status;
    }
    gdj_complain(arena, "cannot write %s: %s", arguments->output_file.data,
                 uv_strerror(uv_translate_sys_error(errno)));
    return EXIT_TROUBLE;
}

int main(int count, char **words) {
    Arena *arena = gdj_arena_new();
    Arguments arguments;
    signal(SIGPIPE, SIG_IGN);
    int status = !gdj_parse_command_line(arena, count, words, &arguments) ? EXIT_TROUBLE
                 : arguments.output_file.length                           ? run_to_file(&arguments)
                                                : run_to_standard_output(&arguments);
    gdj_arena_free(arena);
    return status;
}
