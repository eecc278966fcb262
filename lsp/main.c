#include "analysis/project/disk.h"
#include "analysis/project/replacement.h"
#include "analysis/syntax/parser.h"
#include "lsp/cli/commands.h"
#include "lsp/cli/show_settings.h"
#include "lsp/json.h"
#include "lsp/server/server.h"
#include "lsp/system.h"
#include "lsp/version.h"

#include <errno.h>
#include <uv.h>

enum { NEW_FILE_MODE = 0666 };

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
        gdj_print_usage(arguments, out->stream);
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

// Returns 0 or a libuv error.
static int finish_file(FILE *file, bool is_to_be_cut) {
    if (ferror(file))
        fputc('\n', file); // The write that failed may be long past, so another has to tell the cause.
    int failure = fflush(file) == 0 && !ferror(file) ? 0 : errno == ENOSPC ? UV_ENOSPC : UV_EIO;
    if (!failure && is_to_be_cut) {
        uv_fs_t request;
        failure = uv_fs_ftruncate(NULL, &request, fileno(file), ftell(file), NULL);
        uv_fs_req_cleanup(&request);
    }
    return fclose(file) == 0 || failure ? failure : UV_EIO;
}

// What the file held is cut off only afterwards: the command may read it, or fail with nothing to say.
static int run_to_file(const Arguments *arguments) {
    Arena *arena = arguments->arena;
    Str path = arguments->output_file;
    gdj_make_folders(arena, gdj_path_parent(gdj_path_absolute(arena, path)));
    uv_fs_t request;
    int descriptor =
        uv_fs_open(NULL, &request, path.data, UV_FS_O_WRONLY | UV_FS_O_CREAT, NEW_FILE_MODE, NULL);
    uv_fs_req_cleanup(&request);
    FILE *file = descriptor < 0 ? NULL : fdopen(descriptor, "wb");
    int failure = descriptor < 0 ? descriptor : UV_EMFILE;
    if (file) {
        Printer out = gdj_printer(arena, file);
        int status = run(arguments, &out);
        bool has_result = status != EXIT_TROUBLE || ftell(file) > 0;
        failure = finish_file(file, has_result && gdj_disk_kind(arena, path) == DISK_FILE);
        if (!failure)
            return status;
    }
    gdj_complain(arena, "cannot write %s: %s", path.data, uv_strerror(failure));
    return EXIT_TROUBLE;
}

int main(int count, char **words) {
    Arena *arena = gdj_arena_new();
    Arguments arguments;
    gdj_prepare_streams();
    gdj_prepare_json();
    gdj_prepare_parsers();
    int status = !gdj_parse_command_line(arena, count, words, &arguments) ? EXIT_TROUBLE
                 : arguments.output_file.length                           ? run_to_file(&arguments)
                                                : run_to_standard_output(&arguments);
    gdj_arena_free(arena);
    return status;
}
