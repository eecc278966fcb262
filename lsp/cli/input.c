#include "lsp/cli/input.h"

#include "analysis/base/utf8.h"
#include "analysis/project/disk.h"
#include "lsp/cli/printer.h"

#include <errno.h>

enum { MEBIBYTE = 1024 * 1024 };

// A pipe has no size to ask for.
static bool read_stream(FILE *stream, size_t most_bytes, StrBuilder *text) {
    char buffer[BUFSIZ];
    for (size_t count; text->length <= most_bytes && (count = fread(buffer, 1, sizeof buffer, stream));)
        gdj_append(text, (Str){buffer, count});
    return !ferror(stream);
}

bool gdj_read_input(Arena *arena, Str path, size_t most_bytes, Str *text) {
    StrBuilder read = {.arena = arena};
    FILE *stream = gdj_str_is(path, "-") ? stdin : fopen(path.data, "rb");
    bool is_large =
        stream && stream != stdin && gdj_file_stamp(arena, gdj_path_absolute(arena, path)).size > most_bytes;
    const char *failure =
        stream && (is_large || read_stream(stream, most_bytes, &read)) ? NULL : strerror(errno);
    if (stream && stream != stdin)
        fclose(stream);
    if (is_large || read.length > most_bytes)
        failure = gdj_str_format(arena, "it is larger than %u MiB", (unsigned)(most_bytes / MEBIBYTE)).data;
    *text = gdj_built(&read);
    if (gdj_str_starts_with(*text, STR("\xFF\xFE")) || gdj_str_starts_with(*text, STR("\xFE\xFF")))
        failure = "it is UTF-16, as `>` writes in Windows PowerShell; save it as UTF-8";
    if (failure)
        gdj_complain(arena, "cannot read %.*s: %.*s", STR_ARG(path),
                     STR_ARG(gdj_decapitalised(arena, gdj_str(failure))));
    return !failure;
}
