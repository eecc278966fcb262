#include "lsp/cli/commands.h"
#include "lsp/cli/show_settings.h"
#include "lsp/server/server.h"
#include "lsp/version.h"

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

int main(int count, char **words) {
    Arena *arena = gdj_arena_new();
    Arguments arguments;
    Printer out = gdj_printer(arena, stdout);
    int status =
        gdj_parse_command_line(arena, count, words, &arguments) ? run(&arguments, &out) : EXIT_TROUBLE;
    if (fflush(stdout) != 0 || ferror(stdout)) {
        gdj_complain(arena, "could not write the results");
        status = EXIT_TROUBLE;
    }
    gdj_arena_free(arena);
    return status;
}
